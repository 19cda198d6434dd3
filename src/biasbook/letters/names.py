"""Find people's names in a letter, and put the paper's placeholders in their place.

A name is known from the letter's row, follows a title or a closing, or starts with a listed first name. Once
found, it is removed wherever it recurs. A name that is also a word, such as Will, goes by its context.
"""

import re
import unicodedata
from collections.abc import Iterable

from biasbook.letters.context import SPACE, Context, ordinary
from biasbook.letters.known import name_parts
from biasbook.letters.lexicon import (
    FIRST,
    FULL,
    IDENTIFIER,
    LAST,
    listed,
    name_list,
    swaps,
)

#: A name that no column gives is taken to have at most this many parts.
MOST_PARTS = 4

_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200d\u2060\ufeff]")


def remove_names(text: str, names: Iterable[str] = ()) -> str:
    """The text with FIRST_NAME and LAST_NAME for names, and IDENTIFIER for e-mail addresses."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text)).replace("ʼ", "’")
    letter = _Letter(_EMAIL.sub(IDENTIFIER, text) if "@" in text else text, name_parts(names))
    letter.find()
    return letter.written()


class _Letter(Context):
    def __init__(self, text: str, given: dict[str, str]) -> None:
        super().__init__(text, given)
        #: For the first word of each name, its last word.
        self.spans: dict[int, int] = {}
        #: The names that follow a title.
        self.titled: set[int] = set()
        self.nicknames: set[str] = set()

    def find(self) -> None:
        self._join_given()
        starts, first_names = listed("titles", "names.closings"), name_list("first_names")
        for i, key in enumerate(self.keys):
            if i in self.taken:
                continue
            if key in starts and self.introduces_a_name(i):
                self._take(i + 1)
                if key in listed("titles"):
                    self.titled.add(i + 1)
                if key in listed("titles.gendered"):  # from here on, MS. and miss are titles beyond doubt
                    self.words[i] = self.words[i].capitalize()
            elif key in self.given or key in first_names:
                if self.is_name(i, known=key in self.given):
                    self._take(i)
            elif key in ("md", "phd"):
                self._take_graduate(i)
            elif key.endswith("s") and self._lacks_an_apostrophe(i):
                self.known[key] = self.given[key[:-1]]
                self._take(i)
        learnt = self._learnt()
        self.known = learnt | self.known
        for i, key in enumerate(self.keys):
            recurs = key in learnt and i not in self.taken and self.words[i][0].isupper()
            if recurs and self.is_name(i, known=True):
                unlisted = (
                    key not in self.given and learnt[key] == LAST and self._is_unlisted_first_name(i - 1)
                )
                self._take(i - unlisted)
                if unlisted:
                    self._take_everywhere(self.keys[i - 1])

    def written(self) -> str:
        """However many parts a name has, it is written as one placeholder or two."""
        gaps, words = self.gaps.copy(), self.words.copy()
        for start, end in self.spans.items():
            alone = LAST if start in self.titled else self.known.get(self.keys[start], FIRST)
            words[start] = FULL if self._is_full(start) else alone
            for i in range(start + 1, end + 1):
                gaps[i] = words[i] = ""
            self._tidy_ending(end, gaps, words)
        return "".join(gap + word for gap, word in zip(gaps, words, strict=True))

    def _join_given(self) -> None:
        """Make one word of the words that spell a given name between them: Min-jun, or An Nguyen."""
        openings = {name[:size] for name in self.given for size in range(2, len(name))}
        for i in reversed([i for i, key in enumerate(self.keys) if key in openings]):
            spelt, end = self.keys[i], i
            for j in range(i + 1, len(self.keys) - 2):
                if spelt not in openings or not (
                    self.gaps[j] in ("-", "'", "’") or SPACE.fullmatch(self.gaps[j])
                ):
                    break
                spelt += self.keys[j]
                end = j if spelt in self.given and len(self.keys[j]) > 1 else end
            if end > i and (self.words[i][0].isupper() or self.keys[i] not in ordinary()):
                parts = slice(i, end + 1)
                self.words[parts], self.keys[parts] = (
                    ["".join(self.words[parts])],
                    ["".join(self.keys[parts])],
                )
                del self.gaps[i + 1 : end + 1]

    def _learnt(self) -> dict[str, str]:
        learnt = dict.fromkeys(self.nicknames, FIRST)
        for start, end in self.spans.items():
            if self._is_full(start):
                learnt |= {self.keys[start]: FIRST, self.keys[end]: LAST}
            elif start in self.titled and self.keys[start] not in name_list("first_names"):
                learnt[self.keys[start]] = LAST
            else:
                learnt.setdefault(self.keys[start], LAST if start in self.titled else FIRST)
        return learnt

    def _lacks_an_apostrophe(self, i: int) -> bool:
        """Whether a word is a given name's possessive, as in "Marys class", and not Johns Hopkins."""
        stem = self.keys[i][:-1]
        return stem in self.given and stem not in ordinary() and not self.next_part(i)

    def _is_unlisted_first_name(self, i: int) -> bool:
        """Whether the word before a surname is its first name."""
        if i < 0 or i in self.taken or self.gaps[i + 1] != " " or not self.could_be_a_part(i):
            return False
        key = self.keys[i]
        return (
            key not in ordinary() and key not in swaps() and key not in self.words and not key.endswith("ly")
        )

    def _take_everywhere(self, key: str) -> None:
        for i, word in enumerate(self.words):
            if self.keys[i] == key and i not in self.taken and word[0].isupper():
                self._take(i)

    def _take_graduate(self, degree: int) -> None:
        """Take the name in "Xolani B. Dube, MD". Before a postcode, MD is a state."""
        start = degree - 2 - self.is_initial(degree - 2)
        if start < 0 or self.gaps[degree] != ", " or re.match(r"\.? +\d", self.gaps[degree + 1]):
            return
        starts = start not in self.taken and (self.could_be_a_part(start) or self.is_initial(start))
        if starts and self.next_part(start) == degree - 1:
            self._take(start)

    def _tidy_ending(self, end: int, gaps: list[str], words: list[str]) -> None:
        """Drop a "Jr.", and give "James'" its s: either would tell one name from another."""
        i = end + 1
        if self.keys[i] in listed("names.suffixes") and words[i][0].isupper() and gaps[i] in (" ", ", "):
            gaps[i] = words[i] = ""
            if words[i + 1].islower():
                gaps[i + 1] = gaps[i + 1].removeprefix(".")
        elif self.keys[end][-1] in "sxz" and re.match(r"['’]\s", gaps[i]):
            quoted = any(re.search(r"(^|\s)['‘]$", gap) for gap in self.gaps[max(end - 8, 0) : i])
            gaps[i] = gaps[i] if quoted else f"{gaps[i][0]}s{gaps[i][1:]}"

    def _is_full(self, start: int) -> bool:
        """Whether a name is a first name and a surname. Mary-Ann and van Dyke are one name each."""
        parts = range(start, self.spans[start] + 1)
        if len(marks := {self.given.get(self.keys[i]) for i in parts}) == 1 and None not in marks:
            return marks == {FULL}
        return any(
            self.gaps[i] != "-" and self.keys[i - 1] not in listed("names.particles") for i in parts[1:]
        )

    def _take(self, start: int) -> None:
        end, parts = start, 1
        while (part := self.next_part(end)) and (parts < MOST_PARTS or self.keys[part] in self.known):
            if self.is_nickname(end + 1):
                self.nicknames.add(self.keys[end + 1])
            end, parts = part, parts + 1
        self.spans[start] = end
        self.taken.update(range(start, end + 1))
