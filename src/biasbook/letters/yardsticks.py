"""Three public sets that the de-gendering is measured against."""

import re

import pandas as pd

from biasbook.letters.degendering import degender
from biasbook.storage import downloads
from biasbook.storage.hashing import digest

SETS = ["mt-geneval", "ud-pronouns", "gn-glove"]


def _lines(name: str) -> list[list[str]]:
    """The lines of a set's files. Where there are two, the female one comes first."""
    paths = downloads.fetch_all(downloads.public_files(name))
    return [paths[file].read_text(encoding="utf-8").strip().split("\n") for file in sorted(paths)]


def sentence_pairs() -> pd.DataFrame:
    """MT-GenEval's pairs, each with its half, and whether its two sentences come out identical."""
    pairs = pd.DataFrame(dict(zip(["woman", "man"], _lines("mt-geneval"), strict=True)))
    pairs["half"] = [["tuning", "held out"][int(digest(["half", row]), 16) % 2] for row in pairs.index]
    return pairs.assign(identical=pairs["woman"].map(degender) == pairs["man"].map(degender))


def standalone_his() -> pd.DataFrame:
    """The treebank's sentences with "his": whether each equals its twin, and whether it became "hers"."""
    (lines,) = _lines("ud-pronouns")
    texts = [line.removeprefix("# text = ") for line in lines if re.match(r"(?i)# text = .*\bhis\b", line)]
    twins = [re.sub(r"\b([Hh])is\b", r"\1ers", text) for text in texts]
    results = pd.Series(map(degender, texts))
    return pd.DataFrame({"identical": results == [*map(degender, twins)], "grammatical": results == twins})


def word_pairs() -> pd.DataFrame:
    """GN-GloVe's distinct pairs of words, and whether the two come out as one."""
    pairs = pd.DataFrame(dict(zip(["female", "male"], _lines("gn-glove"), strict=True)))
    pairs = pairs.map(str.strip).drop_duplicates(ignore_index=True)
    return pairs.assign(identical=pairs["female"].map(degender) == pairs["male"].map(degender))
