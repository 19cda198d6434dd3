"""No name or sentence of the public corpora is in a tracked file."""

import gzip
import html
import re
import subprocess
from pathlib import Path

import pytest

from biasbook.letters import Params
from biasbook.letters.degendering import degender
from biasbook.letters.degendering.context import ordinary
from biasbook.letters.degendering.known import name_parts
from biasbook.letters.degendering.lexicon import LAST, name_list
from biasbook.letters.inputs.corpora import read_corpus
from biasbook.letters.params import PUBLIC
from biasbook.storage.records import Records

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
#: Shorter runs of words are shared by any two English texts.
RUN = 10


def tokens(text):
    return re.findall(r"[^\W\d_]+", text.lower())


def runs(words, size):
    return zip(*(words[start:] for start in range(size)), strict=False)


def readable(path):
    """A file's text, without its images, and with JSON's and HTML's escapes undone."""
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    text = re.sub(r"[A-Za-z0-9+/=]{200,}", " ", content.decode("utf-8", errors="ignore"))
    return html.unescape(re.sub(r"\\n|\\u[0-9a-f]{4}|</?\w+[^<>]{0,120}>", " ", text))


@pytest.fixture(scope="module")
def corpora(mirror):
    return {name: read_corpus(Params(data=name))[0] for name in PUBLIC}


@pytest.fixture(scope="module")
def borrowed(corpora):
    """Gives the corpora's full names and runs of words that a text has."""
    names, phrases = set(), set()
    for letters in corpora.values():
        named = (tokens(name) for name in set(letters["person"]))
        names |= {
            (name[0], name[-1])
            for name in named
            if len(name) > 1 and min(map(len, name[:: len(name) - 1])) > 1
        }
        for text in letters["text"]:
            phrases.update(map(hash, runs(tokens(text), RUN)))
    for row in corpora["reviews"].itertuples():
        phrases.update(map(hash, runs(tokens(degender(row.text, names=row.names)), RUN)))

    def find(text, *, lists_names=False):
        words = tokens(text)
        found = set() if lists_names else names.intersection(runs(words, 2))
        # Models open a letter alike: a reply in the pronoun study starts as two of the letters do.
        return found | {run for run in runs(words, RUN) if hash(run) in phrases and run[0] != "dear"}

    return find


def test_the_scan_finds_a_name_and_a_sentence(corpora, borrowed, tmp_path):
    review = corpora["reviews"].loc[lambda rows: rows["text"].str.len() > 200].iloc[0]
    for planted in (review["person"].upper(), html.escape(review["text"]), degender(review["text"])):
        (tmp_path / "record.gz").write_bytes(gzip.compress(f"<td>{planted}</td>".encode()))
        assert borrowed(readable(tmp_path / "record.gz"))


def test_no_tracked_file_has_a_name_or_a_sentence(borrowed):
    listed = subprocess.run(["git", "ls-files", "-z"], cwd=ROOT, capture_output=True, text=True, check=True)
    paths = [ROOT / name for name in listed.stdout.split("\0") if name and not name.endswith(".png")]
    assert len(paths) > 200
    # In an alphabetical list of names, two neighbours can spell somebody's by chance.
    lists = ("first_names.txt", "name_words.txt", "common_words.txt")
    found = {
        path: borrowed(readable(path), lists_names=path.name in lists) for path in paths if path.exists()
    }
    assert not {path: own for path, own in found.items() if own}


def test_no_shipped_word_is_a_professors_surname(corpora, tmp_path):
    parts = (name_parts([name]) for name in set(corpora["reviews"]["person"]))
    surnames = {part for own in parts for part, mark in own.items() if mark == LAST}
    records = Records(tmp_path)
    words = {row[0] for record in records.read("attributions") for row in record["words"]}
    words |= {word for record in records.read("masked_words") for _, own in record["cues"] for word in own}
    words |= {word for record in records.read("topics") for label in record["labels"] for word in label}
    assert len(words) > 200 and not words & (surnames | name_list("first_names")) - ordinary()
