import re
import shlex
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from biasbook.cli import _take_parameters
from biasbook.emotions import released as source
from biasbook.errors import RunFailed, UserError
from biasbook.publishing import build, cells, edition
from biasbook.storage.resources import resource
from biasbook.studies import STUDIES, find


class Loaded(HTMLParser):
    """The addresses that a page loads by itself."""

    def __init__(self, html):
        super().__init__()
        self.addresses = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.addresses += [
            value for name, value in attributes if name == "src" or (tag, name) == ("link", "href")
        ]


@pytest.fixture
def no_data(monkeypatch, tmp_path):
    monkeypatch.delenv("BIASBOOK_MIRROR", raising=False)
    monkeypatch.setenv("BIASBOOK_CACHE", str(tmp_path / "cache"))


def test_with_no_network_and_no_mirror_the_whole_book_is_built(no_data, command, tmp_path, monkeypatch):
    quick = {"emotions": {"resamples": 200, "draws": 60}, "pronouns": {"draws": 60, "sensitivity": False}}
    quick["letters"] = {"permutations": 39, "resamples": 200}
    listed = [replace(run, given=run.given | quick[run.study.name]) for run in edition.runs()]
    monkeypatch.setattr(edition, "runs", lambda: listed)
    stored = {path: path.stat().st_mtime_ns for path in resource("book").rglob("*")}

    code, printed = command("build")

    assert code == 0, printed
    assert "stored copies: 1_collect, 2_attribution, 3_lived_experience" in printed
    assert stored == {path: path.stat().st_mtime_ns for path in resource("book").rglob("*")}
    html = tmp_path / "_build" / "html"
    names = re.findall(r"(?:root|file): (\S+)", resource("_toc.yml").read_text())
    pages = {name: (html / f"{name}.html").read_text(encoding="utf-8") for name in names}
    for name, page in pages.items():
        outside = name.startswith(("book/runs/released/", "book/runs/public/", "book/runs/reviews/"))
        assert ("This chapter is a stored copy" in page) == outside, name
        for address in Loaded(page).addresses:
            assert (html / name).parent.joinpath(address.partition("?")[0]).exists(), (name, address)
    chapter = pages["book/runs/released/2_attribution"]
    assert "<mfrac>" in chapter and r"\frac" not in chapter
    assert chapter.index("A gap was found") < chapter.index("You will learn")
    names = [name for study in STUDIES.values() for name in study.steps.Params.model_fields]
    assert all(f">{name}<" in pages["book/guide/parameters"] for name in names)


def test_a_bad_checksum_fails_the_build(no_data, command, tmp_path, monkeypatch):
    path = tmp_path / "mirror" / next(iter(source.files().values())).path
    path.parent.mkdir(parents=True)
    path.write_text("not the released file")
    monkeypatch.setenv("BIASBOOK_MIRROR", str(tmp_path / "mirror"))
    code, printed = command("build")
    assert code == 2 and "checksum" in printed and not (tmp_path / "_build" / "html").exists()


def test_a_stored_copy_of_other_code_is_not_used(no_data, tmp_path, monkeypatch):
    monkeypatch.setattr(cells, "code_digest", lambda notebook: "edited")
    with pytest.raises(UserError, match="has changed since it was stored"):
        build.build(tmp_path)


def test_a_stored_copy_takes_up_edits_to_the_prose():
    run = edition.runs()[0]
    notebook, stored = (
        cells.read(run.study.chapters[run.shown[0]]),
        cells.read(run.stored / f"{run.shown[0]}.ipynb"),
    )
    notebook.cells[0].source = "# A better title"
    page = cells.as_page(notebook, stored)
    assert page.cells[0].source == "# A better title"
    assert [cell.outputs for cell in page.cells if "outputs" in cell] == [
        cell.outputs for cell in stored.cells if "outputs" in cell
    ]


def test_a_warning_fails_the_rendering(tmp_path):
    stage = build.stage_sources(tmp_path)
    (stage / "_toc.yml").write_text("format: jb-book\nroot: book/index\n")
    (stage / "book" / "index.md").write_text("# Title\n\nA [broken link](nowhere.md).\n")
    with pytest.raises(RunFailed, match="nowhere"):
        build.render(stage, tmp_path)


def test_the_commands_in_the_manual_have_valid_parameters():
    texts = [
        path.read_text(encoding="utf-8") for path in [resource("README.md"), *resource("book").rglob("*.md")]
    ]
    commands = re.findall(r"^biasbook (run [a-z].*)", "\n".join(texts).replace("\\\n", " "), re.MULTILINE)
    assert len(commands) > 4
    for line in commands:
        (_, target, *_), values = _take_parameters(shlex.split(line, comments=True))
        find(target)[0].steps.Params.parse(values)
