"""A text under edit, which knows where each character came from and which places are in doubt."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import groupby

#: A language model: given the text before a gap, some words and the text after it, each word's log-chance.
Chooser = Callable[[str, Sequence[str], str], list[float]]
Edit = tuple[int, int, str]


class Doubt(StrEnum):
    GENDER = "May state a gender"
    MERGED = "May be taken for somebody else's pronoun"
    NAME = "May be a name"
    NOT_A_NAME = "May not have been a name"
    WHO = "May be the wrong person"
    GRAMMAR = "May be the wrong word"
    LANGUAGE = "May be another language"
    LAYOUT = "May lack something that the letter shows"


def places_of(pattern: re.Pattern[str], text: str) -> set[int]:
    """The place of every character that a pattern matches."""
    return {place for found in pattern.finditer(text) for place in range(*found.span())}


class Draft:
    def __init__(self, text: str) -> None:
        self.first = text
        self.text = text
        #: For each character, its place in the first text, and why it is in doubt.
        self.origins = list(range(len(text)))
        self.reasons: list[Doubt | None] = [None] * len(text)

    def replace(self, edits: Iterable[Edit]) -> None:
        """Each edit is a start, an end and the new words. These take on any doubt about the old."""
        for start, end, new in sorted(edits, reverse=True):
            self.text = self.text[:start] + new + self.text[end:]
            self.origins[start:end] = [self.origins[start]] * len(new)
            self.reasons[start:end] = [next(filter(None, self.reasons[start:end]), None)] * len(new)

    def sub(self, pattern: str | re.Pattern[str], new: str) -> None:
        self.replace((*found.span(), found.expand(new)) for found in re.finditer(pattern, self.text))

    def doubt(self, start: int, end: int, why: Doubt) -> None:
        """A gender outranks any other doubt."""
        self.reasons[start:end] = [
            why if why is Doubt.GENDER else old or why for old in self.reasons[start:end]
        ]

    def doubts(self) -> Iterator[tuple[int, int, Doubt]]:
        start = 0
        for why, run in groupby(self.reasons):
            end = start + len(list(run))
            if why:
                yield start, end, why
            start = end
