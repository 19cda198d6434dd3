"""A comparison of two audits: what differs between them, and what that did to each gap."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from biasbook.errors import UserError
from biasbook.params import StudyParams
from biasbook.pronouns.asking import PRONOUN
from biasbook.reporting import audit, report
from biasbook.stats import change
from biasbook.storage import folder, opening, outputs
from biasbook.storage.hashing import file_sha256
from biasbook.storage.resources import resource
from biasbook.storage.tables import as_csv
from biasbook.studies import STUDIES, Study
from biasbook.wording import listing

#: Parameters that change nothing in a result.
_IDLE = {"output_dir", "records_dir", "fresh", "show_examples", "concurrency", "max_requests"}


class Run(NamedTuple):
    place: Path
    facts: dict[str, Any]
    params: StudyParams


def compare(before: Path, after: Path, out: Path) -> list[report.Part]:
    """Compare each study that both folders hold, and write the report and its tables in `out`."""
    old, new = _runs(before), _runs(after)
    if not old.keys() & new.keys():
        raise UserError(
            f"{before} is an audit of {listing(study.name for study in old)}, and {after} of "
            f"{listing(study.name for study in new)}. Compare two audits of one study."
        )
    if _facts_in(out):
        raise UserError(f"{out} holds an audit, which the comparison would replace. Give -o another folder.")
    parts = [_compared(study, old[study], new[study]) for study in old if study in new]
    with folder.claim(out), outputs.drafting(out) as draft:
        for name in parts[0].tables:
            table = pd.concat(part.tables[name].assign(study=part.study.name) for part in parts)
            outputs.put(draft, f"tables/{name}.csv", as_csv(table))
        report.write(parts, draft)
        outputs.adopt(out)
    return parts


def _facts_in(place: Path) -> list[Path]:
    return [path for name in ["", *STUDIES] if (path := place / name / "run.json").is_file()]


def _runs(place: Path) -> dict[Study, Run]:
    runs = {}
    for path in _facts_in(place):
        with opening.reading(path):
            facts = json.loads(path.read_bytes())
            study = STUDIES[facts["study"]]
            params = study.steps.Params.parse(facts["parameters"] | {"output_dir": path.parent})
        runs[study] = Run(path.parent, facts, params)
    if not runs:
        raise UserError(
            f"{place} holds no finished audit: it has no run.json. Run `biasbook audit -o {place}`."
        )
    return runs


def _answers(study: Study, run: Run) -> pd.DataFrame:
    """What the audit left for a comparison. Failing that, its input again, if that is as it was."""
    if (path := run.place / audit.ANSWERS).is_file():
        with opening.reading(path):
            return pd.read_parquet(path)
    own = [path for path in audit.inputs(study, run.params) if not path.is_relative_to(resource("data"))]
    if all(path.exists() and file_sha256(path) in run.facts["inputs"].values() for path in own):
        return study.steps.answers(study.steps.tidy(run.params, study.steps.check(run.params)))
    raise UserError(
        f"{run.place} has no {audit.ANSWERS}, and its input has moved or changed. Run its audit again."
    )


def _compared(study: Study, old: Run, new: Run) -> report.Part:
    answers = [_answers(study, run) for run in (old, new)]
    before, after = (dict(list(table.groupby("model"))) for table in answers)
    names = {name: (name, name) for name in before if name in after}
    if not names and len(before) == len(after) == 1:
        names = {" → ".join([*before, *after]): (*before, *after)}
    if not names:
        raise UserError(
            f"The runs share no model: one has {listing(before)}, and the other {listing(after)}. "
            "To compare two different models, audit each by itself."
        )
    tables = [
        table.assign(model=name)
        for name, (one, other) in names.items()
        for table in study.steps.changes(
            before[one].assign(model=name), after[other].assign(model=name), old.params, new.params
        )
    ]
    if not tables:
        raise UserError(
            f"{old.place} and {new.place} cannot be compared: they need {study.pairs_on} in common."
        )
    params = new.params.model_copy(update={"margin": min(old.params.margin, new.params.margin)})
    changes, verdicts = change.judge(pd.concat(tables), margin=params.margin)
    results = {
        "verdicts": verdicts,
        "changes": changes[changes["under"] == ""],
        "changes_by_template": changes[changes["under"] != ""],
        "differences": _differences(old, new, answers),
    }
    models = {model for name in verdicts["model"] for model in names[name]}
    given = {"old": old, "new": new, "unpaired": sorted({*before, *after} - models)}
    return report.Part(study, params, results, audit.stamp(), "compare", given)


def _differences(old: Run, new: Run, answers: list[pd.DataFrame]) -> pd.DataFrame:
    """What is not the same in both: parameters, files, what was asked, served models, or the version."""
    sides, files = [], sorted(old.facts["inputs"].keys() & new.facts["inputs"].keys())
    for (place, facts, params), table in zip((old, new), answers, strict=True):
        values = params.model_dump(mode="json", exclude=_IDLE)
        said = {name: report.printable(name, value) for name, value in values.items() if value is not None}
        said |= {f"the file {name}": f"checksum {facts['inputs'][name][:8]}" for name in files}
        asked = table.filter(["model", "persona", "template", "task", "scenario", "tone"])
        said |= {f"the {name}s in the data": listing(sorted(own.unique())) for name, own in asked.items()}
        said["probabilities read at the pronoun"] = str(PRONOUN in set(table.get("read_at", []))).lower()
        said["the number of rows"] = f"{len(table):,}"
        if (tested := place / "tables" / "tested.csv").is_file():
            served = pd.read_csv(tested, dtype=str).reindex(columns=["model", "served_as"]).dropna()
            said |= {f"what served {model}": name for model, name in served.to_numpy()}
        sides.append(pd.Series(said | {"biasbook's version": facts["versions"]["biasbook"]}))
    table = pd.concat(sides, axis=1, keys=["before", "after"]).fillna("none").query("before != after")
    set_in_both = table.index[table.ne("none").all(axis=1)]  # such a parameter has told of the change already
    return table.drop("the " + set_in_both + " in the data", errors="ignore").reset_index(names="what")
