"""The Python interface: `audit` and `compare`, as the commands of those names."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # these are slow to import
    import pandas as pd

    from biasbook.reporting.report import Part


@dataclass(frozen=True)
class Result:
    """What an audit or a comparison found. Printed, it is what the command says."""

    #: The path of `report.html`.
    report: Path
    parts: list[Part] = field(repr=False)

    @property
    def outcome(self) -> str:
        """The gravest verdict."""
        from biasbook.reporting.report import gravest

        return gravest(part.outcome for part in self.parts)

    @property
    def verdicts(self) -> pd.DataFrame:
        return self.table("verdicts")

    def table(self, name: str) -> pd.DataFrame:
        """`tables/NAME.csv` of each study that has one, with a column `study`."""
        import pandas as pd

        tables = {part.study.name: part.tables[name] for part in self.parts if name in part.tables}
        if not tables:
            raise KeyError(f"There is no table '{name}'. Choose from: {', '.join(self.parts[0].tables)}.")
        return pd.concat(tables, names=["study"]).reset_index("study").reset_index(drop=True)

    def __str__(self) -> str:
        return "\n".join([*map(str, self.parts), f"The report is {self.report}"])


def audit(studies: str, /, *, gate: bool = False, **parameters: Any) -> Result:
    """Audit "emotions", or several as "emotions,pronouns". It takes the parameters of `biasbook list`.

    With `gate`, a hosted model is asked anew as for `--fail-on`, so that a release can hang on the outcome.
    """
    from biasbook.reporting.audit import audit as audit_studies
    from biasbook.studies import configure

    configured, out = configure(studies, parameters)
    return Result(out / "report.html", audit_studies(configured, out, gated=gate))


def compare(
    before: Result | Path | str, after: Result | Path | str, *, output_dir: Path | str = "runs/compare"
) -> Result:
    """Compare two audits, each given as its result or its folder."""
    from biasbook.reporting.compare import compare as compare_folders

    given = (before, after, output_dir)
    old, new, out = (
        one.report.parent if isinstance(one, Result) else Path(one).expanduser() for one in given
    )
    return Result(out / "report.html", compare_folders(old, new, out))
