"""A week's page, and its downloads: a deck that can be edited, and the labs."""

import posixpath
import re
from functools import cache
from pathlib import Path
from typing import Any

from sphinx.util.docutils import SphinxDirective

from biasbook.course import labs
from biasbook.publishing import cells, edition
from biasbook.storage.resources import read_yaml

from . import citing, decks, stored
from .decks import Slide

FOLDER = "book/course/files"


@cache
def plans() -> dict[int, dict[str, Any]]:
    return dict(read_yaml("book", "course", "weeks.yml"))


def slide(root: Path, entry: dict[str, Any]) -> Slide:
    """An entry of `weeks.yml`, with what it takes from the executed chapter that it is `from`."""
    made = Slide(entry["title"], entry["minutes"], entry.get("notes", ""), list(entry.get("points", [])))
    if "from" not in entry:
        return made
    page, name = stored.executed(root, entry["from"]), entry["from"]
    outputs = [output for cell in page for output in cell.get("outputs", []) if "data" in output]
    if "figure" in entry:
        at = [stored.figure_name(output) for output in outputs].index(entry["figure"])
        made.picture = (root / stored.chapters()[name].page).parent / "figures" / f"{entry['figure']}.png"
        made.points, made.alt = [outputs[at].data["text/plain"]], cells.about(outputs[at - 1])["alt"]
    elif "says" in entry:
        said = [output.data.get("text/plain", "") for output in outputs]
        made.points = [next(text for text in said if text.startswith(start)) for start in entry["says"]]
    elif "question" in entry:
        asked = citing.questions(name)[entry["question"] - 1]
        made.points = [asked["ask"]]
        for letter, choice in zip("ABCD", asked["choices"], strict=False):
            made.points.append(f"{letter}. {choice['text']}")
            made.notes += f"\n{letter} is {'right' if choice['right'] else 'wrong'}. {choice['why']}"
    else:
        sources = [cell.source for cell in cells.read(stored.chapters()[name].source).cells]
        at = next(n for n, source in enumerate(sources) if entry["part"] in source)
        text = sources[at].partition(entry["part"])[2].lstrip("*")
        made.points = [_plain(line.removeprefix("- ")) for line in text.splitlines() if line.strip()]
        if (after := "".join(sources[at + 1 : at + 2])).startswith("<details>"):
            made.notes += f"\nAn answer: {_plain(after.splitlines()[2])}"
        elif after.startswith("def "):
            made.notes += f"\nA solution:\n{after}"
    made.notes += f"\nFrom chapter {stored.number_of(stored.chapters()[name].page)} of the book."
    return made


def _plain(markdown: str) -> str:
    return re.sub(r"[*`$]", "", re.sub(r"\[([^]]+)\]\([^)]*\)", r"\1", markdown)).strip()


def lab_files(week: dict[str, Any]) -> dict[str, str]:
    """The file and the title of each of a week's labs."""
    wanted = [stored.chapters()[name].page for name in week["read"]]
    found = {name: one for name, one in labs.labs().items() if one.page in wanted}
    return {name: cells.title(cells.read(one.source)) for name, one in found.items()}


def write_files(root: Path, html: Path) -> None:
    (out := html / FOLDER).mkdir(parents=True, exist_ok=True)
    for name, lab in labs.notebooks({run.name: run.given for run in edition.runs()}).items():
        (out / name).write_bytes(cells.as_file(lab))
    for number, week in plans().items():
        classes = {name: [slide(root, entry) for entry in own] for name, own in week["classes"].items()}
        decks.write(out / f"week{number}.pptx", f"Week {number}: {week['question']}", classes)


class Week(SphinxDirective):
    """`{week} N`: what to read, the downloads, and the plan of each class."""

    required_arguments = 1

    def run(self) -> Any:
        number = int(self.arguments[0])
        week, here = plans()[number], posixpath.dirname(self.env.docname)

        def download(file: str, label: str) -> str:
            return f'- <a href="{posixpath.relpath(FOLDER, here)}/{file}" download>{label}</a>'

        reading = (f"[](/{stored.chapters()[name].page}.ipynb)" for name in week["read"])
        lines = [
            f"**To read beforehand:** {'; '.join(reading)}",
            "",
            f"**To hand in:** {week['hand_in']}",
            "",
        ]
        lines += ["**Downloads.** The slides can be edited, and each has its timing and notes.", ""]
        lines.append(download(f"week{number}.pptx", f"The slides for week {number} (.pptx)"))
        lines += [
            download(file, f"Lab {file[:2]}: {title} (.ipynb)") for file, title in lab_files(week).items()
        ]
        for name, entries in week["classes"].items():
            lines += ["", f"**{name}**", "", "| Minutes | Slide | What to do |", "|---|---|---|"]
            lines += [f"| {one['minutes']} | {one['title']} | {one.get('notes', '')} |" for one in entries]
        return self.parse_text_to_nodes("\n".join(lines))
