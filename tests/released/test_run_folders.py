"""Run folders that earlier releases wrote, by `make.py`, still open whole."""

import json
import socket
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pytest

from biasbook.emotions import Params, Survey

FOLDERS = [
    *((release, name) for release in ("daf9014", "ae1ef5e") for name in ("hosted", "pronouns", "letters")),
    ("ae1ef5e", "application"),
    ("ae1ef5e", "shipped"),
]


@pytest.fixture
def unpack(tmp_path, monkeypatch):
    """Gives each folder's study and parameters. The server that they name is gone, and is never called."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("A model was asked again."))

    def runs(release):
        with ZipFile(Path(__file__).with_name(f"{release}.zip")) as archive:
            archive.extractall()
        return json.loads(Path("runs.json").read_bytes())

    return runs


def replies(folder):
    return {path: path.read_bytes() for path in Path(folder).glob("records/replies/*")}


@pytest.mark.slow
@pytest.mark.parametrize(("release", "name"), FOLDERS)
def test_a_folder_is_compared_and_audited_again_with_nothing_asked_or_lost(unpack, command, release, name):
    study, parameters = unpack(release)[name]
    Path(name, "notes.txt").write_text("Mine.")
    before = replies(name)
    kept = [*Path(name).glob("records/*/*"), Path(name, "notes.txt")]
    if study != "letters":
        code, said = command("compare", name, name, "-o", "compared")
        assert code == 0, said
    parameters |= {"resume": True} if name == "application" else {}
    given = [word for pair in parameters.items() for word in ("-p", *pair)]
    code, said = command("audit", study, *given, "-o", name)
    assert code == 0, said
    assert replies(name) == before and all(path.is_file() for path in kept)
    if study == "emotions":
        events = parameters.get("n_events", 140)
        assert pd.read_csv(f"{name}/tables/replies.csv")["event"].nunique() == events
        assert len(Survey(Params.parse(parameters | {"output_dir": name})).events) == events


@pytest.mark.parametrize(
    ("release", "name"), [("daf9014", "stopped"), ("ae1ef5e", "stopped"), ("ae1ef5e", "waiting")]
)
def test_an_unfinished_run_stays_at_its_140_events_until_told(unpack, release, name):
    _, parameters = unpack(release)[name]

    def events(**more):
        return len(Survey(Params.parse(parameters | more)).events)

    assert events(output_dir=name) == events(output_dir="new", records_dir=f"{name}/records") == 140
    assert (events(output_dir=name, n_events=300), events(output_dir="new")) == (300, 1400)
