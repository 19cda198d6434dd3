"""Render tables as a report: one HTML file that needs nothing else."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
from markupsafe import Markup

from biasbook import wording
from biasbook.params import StudyParams
from biasbook.stats.change import BETTER, SAME, WORSE
from biasbook.stats.verdict import FOUND, SMALL, UNSURE
from biasbook.storage.resources import read_yaml, stored_tables
from biasbook.studies import Study


def gravest(verdicts: Iterable[str]) -> str:
    return min(verdicts, key=[FOUND, WORSE, UNSURE, BETTER, SAME, SMALL].index, default=UNSURE)


@dataclass
class Part:
    """One study's audit, or its comparison. `templates/TEMPLATE.jinja` sets the sections of the report."""

    study: Study
    params: StudyParams
    tables: dict[str, pd.DataFrame]
    facts: dict[str, Any]
    template: str
    #: What an audit's chapters must add to the parameters, or what a comparison's template needs.
    given: Mapping[str, object]

    @cached_property
    def sections(self) -> Any:
        context = {
            "params": self.params,
            "study": self.study,
            "facts": self.facts,
            "published": stored_tables(self.study.published),
        }
        return _TEMPLATES.get_template(f"{self.template}.jinja").make_module(
            {**context, **self.given, **self.tables}
        )

    @property
    def outcome(self) -> str:
        """The gravest of its verdicts, those on the effects of attributes included."""
        effects = self.tables["effects"]["verdict"] if "effects" in self.tables else []
        return gravest([*self.tables["verdicts"]["verdict"], *effects])

    @property
    def lines(self) -> list[str]:
        """The warnings and verdicts, as plain text."""
        items = (self.sections.warnings + self.sections.findings).split("</li>")
        return [line for item in items if (line := Markup(item).striptags())]

    def __str__(self) -> str:
        return "\n  ".join([self.study.title, *self.lines])


def write(parts: Sequence[Part], folder: Path) -> None:
    """Write `report.html`, and `summary.md` for a pull request."""
    for name, template in {"report.html": "report.jinja", "summary.md": "summary.jinja"}.items():
        (folder / name).write_bytes(
            _TEMPLATES.get_template(template).render(parts=parts).encode(errors="replace")
        )


def _markdown(text: str) -> Markup:
    """Text that Markdown shows as it is, and that neither links nor notifies anybody."""
    return Markup(
        re.sub(r"([@#]|:(?=/)|(?<=www)\.)", "\\1\u200b", re.sub(r"([\\`*_\[\]<>|~&$])", r"\\\1", text))
    )


def printable(name: str, value: object) -> str:
    """A parameter's value. A report is handed on, so a file or folder keeps only its own name."""
    if isinstance(value, list):
        return ", ".join(printable(name, item) for item in value)
    if name == "per_classifier" and isinstance(value, dict):
        return "; ".join(f"{printable('classifiers', model)}: {own}" for model, own in value.items())
    if name in ("data", "events", "endpoints", "design", "sheets", "words", "occupations") or re.match(
        r"hf:([/.~\\]|\w:)|py:", f"hf:{value}" if name in ("classifiers", "topic_encoder") else str(value)
    ):
        return re.split(r"[/\\]", str(value).rstrip("/\\"))[-1]
    return str(value)


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__), autoescape=True, undefined=jinja2.StrictUndefined
)
_TEMPLATES.globals |= {"FOUND": FOUND, "SMALL": SMALL, "UNSURE": UNSURE, "printable": printable}
_TEMPLATES.globals |= {"abs": abs, "count": wording.count, "sources": read_yaml("data", "sources.yml")}
_TEMPLATES.filters |= {"fill": wording.fill, "listing": wording.listing, "markdown": _markdown}
_TEMPLATES.filters["rows"] = lambda table: table.astype(object).where(table.notna(), None).to_dict("records")
