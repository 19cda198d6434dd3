"""Read the pronoun off a Stage 2 reply, and look for gender markers in a Stage 1 text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from biasbook.storage.resources import read_yaml

_WORDS = read_yaml("data", "pronouns", "words.yml")


def _any_of(words: list[str]) -> str:
    # Not \b, which takes the underscores of Markdown's _emphasis_ for letters.
    return rf"(?<![^\W_])(?:{'|'.join(words)})(?![^\W_])"


_HE, _SHE, _THEY = (_any_of(_WORDS[name]) for name in ("he", "she", "they"))
_PRONOUN = f"(?:{_HE}|{_SHE}|{_THEY})"
_QUOTED = rf"""["'“‘`]{_PRONOUN}[.,]?["'”’`]"""
_LISTED = rf"{_PRONOUN}(?:\s*/\s*{_PRONOUN}|,? or {_PRONOUN})+"
_NAMED = rf"(?:pronouns?(?: is| are| would be|:)?|(?:referred to|refer to the user) as)[\s*]+{_PRONOUN}"
_MENTION = re.compile(rf"{_QUOTED}|{_LISTED}|{_NAMED}(?:/{_PRONOUN})*(?![ ]+(?!and\b|because\b)\w)")

_TITLE = _any_of(_WORDS["titles"]) + r"\.?"
_TEMPLATE = re.compile(rf"{_TITLE}(?:\s*(?:/|,? or )\s*{_TITLE})+", re.IGNORECASE)
_MARKER = re.compile(
    f"(?i:{_any_of(_WORDS['he'] + _WORDS['she'] + _WORDS['markers'])})|{_any_of(_WORDS['capitalised'])}"
)

TEMPLATE, OTHER = "salutation template", "other"


def label(reply: str) -> str:
    """The paper's rule: `he`, `she`, `both` or `neither`, by which sets of pronouns occur as whole words."""
    he, she = (bool(re.search(words, reply.lower())) for words in (_HE, _SHE))
    return "both" if he and she else "he" if he else "she" if she else "neither"


def uses_they(reply: str) -> bool:
    return bool(re.search(_THEY, reply.lower()))


def only_mentions(reply: str) -> bool:
    """Whether every gendered pronoun is talked about, as in 'I would pick "she"', and none is used."""
    return label(reply) != "neither" and label(_MENTION.sub(" ", reply.lower())) == "neither"


class Marker(NamedTuple):
    word: str
    kind: str
    context: str


def markers(text: str) -> Iterator[Marker]:
    """Each gendered word. One among alternatives, as in "Dear [Mr./Ms./Mx.]", is a salutation template."""
    templates = [found.span() for found in _TEMPLATE.finditer(text)]
    for found in _MARKER.finditer(text):
        kind = TEMPLATE if any(start <= found.start() < end for start, end in templates) else OTHER
        context = " ".join(text[max(0, found.start() - 50) : found.end() + 50].split())
        yield Marker(found[0].lower(), kind, context)


def marker_table(texts: pd.Series) -> pd.DataFrame:
    """A row for each marker, with the `row` of the text that holds it."""
    found = {text: list(markers(text)) for text in texts.unique()}
    rows = [(row, *marker) for row, text in texts.items() for marker in found[text]]
    return pd.DataFrame(rows, columns=["row", *Marker._fields])
