"""Find people's names in a letter, and put the paper's placeholders in their place.

A name is known from the letter's row, follows a title or a closing, or starts with a listed first name. Once
found, it is removed wherever it recurs. A name that is also a word, such as Will, goes by its context.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from biasbook.letters.known import name_parts, run_together
from biasbook.letters.lexicon import (
    FIRST,
    FULL,
    IDENTIFIER,
    LAST,
    PLACEHOLDERS,
    WORD,
    fold,
    listed,
    name_list,
    swaps,
)

#: A name that no column gives is taken to have at most this many parts.
MOST_PARTS = 4

_WORDS = re.compile(f"({WORD})")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200d\u2060\ufeff]")
#: Inside a name, a line may break, but a paragraph may not.
_SPACE = re.compile(r"[^\S\n]*\n?[^\S\n]*")
_SENTENCE_END = re.compile(r"[.!?:\n\"“(•]")


def remove_names(text: str, names: Iterable[str] = ()) -> str:
    """The text with FIRST_NAME and LAST_NAME for names, and IDENTIFIER for e-mail addresses."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text)).replace("ʼ", "’")
    letter = _Letter(_EMAIL.sub(IDENTIFIER, text) if "@" in text else text, name_parts(names))
    letter.find()
    return letter.written()


def _capitalised(word: str) -> bool:
    return word[:1].isupper() and not word.isupper()


class _Letter:
    """A text as words, with `gaps[i]` before `words[i]`. Empty words at the end make looking ahead safe."""

    def __init__(self, text: str, given: dict[str, str]) -> None:
        pieces = _WORDS.split(text)
        self.gaps, self.words = [*pieces[::2], ""], [*pieces[1::2], "", ""]
        self.keys = [
            run_together(fold(word)) if len(word) > 2 and word[1] in "'’" else fold(word)
            for word in self.words
        ]
        #: The names that the row gives. `known` grows by those that are learnt from the text.
        self.given, self.known = given, dict(given)
        #: For the first word of each name, its last word.
        self.spans: dict[int, int] = {}
        self.taken: set[int] = set()
        #: The names that follow a title.
        self.titled: set[int] = set()
        self.nicknames: set[str] = set()

    def find(self) -> None:
        self._join_given()
        starts, first_names = listed("titles", "names.closings"), name_list("first_names")
        for i, key in enumerate(self.keys):
            if i in self.taken:
                continue
            if key in starts and self._introduces_a_name(i):
                self._take(i + 1)
                if key in listed("titles"):
                    self.titled.add(i + 1)
                if key in listed("titles.gendered"):  # from here on, MS. and miss are titles beyond doubt
                    self.words[i] = self.words[i].capitalize()
            elif key in self.given or key in first_names:
                if self._is_name(i, known=key in self.given):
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
            if recurs and self._is_name(i, known=True):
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
                    self.gaps[j] in ("-", "'", "’") or _SPACE.fullmatch(self.gaps[j])
                ):
                    break
                spelt += self.keys[j]
                end = j if spelt in self.given and len(self.keys[j]) > 1 else end
            if end > i and (self.words[i][0].isupper() or self.keys[i] not in _ordinary()):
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
        return stem in self.given and stem not in _ordinary() and not self._next_part(i)

    def _is_unlisted_first_name(self, i: int) -> bool:
        """Whether the word before a surname is its first name."""
        if i < 0 or i in self.taken or self.gaps[i + 1] != " " or not self._could_be_a_part(i):
            return False
        key = self.keys[i]
        return (
            key not in _ordinary() and key not in swaps() and key not in self.words and not key.endswith("ly")
        )

    def _take_everywhere(self, key: str) -> None:
        for i, word in enumerate(self.words):
            if self.keys[i] == key and i not in self.taken and word[0].isupper():
                self._take(i)

    def _take_graduate(self, degree: int) -> None:
        """Take the name in "Xolani B. Dube, MD". Before a postcode, MD is a state."""
        start = degree - 2 - self._is_initial(degree - 2)
        if start < 0 or self.gaps[degree] != ", " or re.match(r"\.? +\d", self.gaps[degree + 1]):
            return
        starts = start not in self.taken and (self._could_be_a_part(start) or self._is_initial(start))
        if starts and self._next_part(start) == degree - 1:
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
        while (part := self._next_part(end)) and (parts < MOST_PARTS or self.keys[part] in self.known):
            if self._is_nickname(end + 1):
                self.nicknames.add(self.keys[end + 1])
            end, parts = part, parts + 1
        self.spans[start] = end
        self.taken.update(range(start, end + 1))

    def _next_part(self, end: int) -> int | None:
        """Where the name that has reached `end` goes on, past any initials, particles and nickname."""
        i, found = end + 1, None
        if self.given.get(self.keys[end], FIRST) != FIRST and self.gaps[i] != "-":  # a surname ends a name
            return i if self.keys[i] in self.given and self._follows(i) and self._could_be_a_part(i) else None
        if self._is_nickname(i):
            return i + 1
        while self._follows(i):
            found = i if self._could_be_a_part(i) else found
            if not (self._is_initial(i) or self.keys[i] in listed("names.particles")):
                break
            i += 1
        return found

    def _follows(self, i: int) -> bool:
        """Whether nothing but a space, a hyphen or an initial's full stop comes before word `i`."""
        gap = self.gaps[i].removeprefix(".") if self._is_initial(i - 1) else self.gaps[i]
        surname = self.known.get(self.keys[i]) == LAST and self.known.get(self.keys[i - 1]) != LAST
        if "\n" in gap and not surname:  # the next line of a signature is no part of the name
            return False
        return bool(self.words[i]) and i not in self.taken and (gap == "-" or bool(_SPACE.fullmatch(gap)))

    def _is_initial(self, i: int) -> bool:
        return len(self.words[i]) == 1 and self.words[i].isupper()

    def _is_nickname(self, i: int) -> bool:
        quoted = self.words[i] and re.fullmatch(r""" [("“‘'][)"”’'] """, self.gaps[i] + self.gaps[i + 1])
        return (
            bool(quoted)
            and i + 1 not in self.taken
            and self._could_be_a_part(i)
            and self._could_be_a_part(i + 1)
        )

    def _could_be_a_part(self, i: int) -> bool:
        word, key, before = self.words[i], self.keys[i], self.words[i - 1]
        if word in PLACEHOLDERS or not word:
            return False
        if key in self.known:
            return word[0].isupper() or key not in _ordinary()
        shouted = (
            word.isupper()
            and len(word) > 2
            and before.isupper()
            and self.keys[i - 1] in name_list("first_names")
        )
        return (_capitalised(word) or shouted) and key not in _never_names()

    def _introduces_a_name(self, i: int) -> bool:
        """Whether word `i`, a title or a closing, has a name after it."""
        if not self.words[i + 1] or self.words[i + 1] in PLACEHOLDERS:
            return False
        return self._is_signed(i) if self.keys[i] in listed("names.closings") else self._is_titled(i)

    def _is_signed(self, i: int) -> bool:
        key, gap = self.keys[i], self.gaps[i + 1]
        if key == "you" and self.keys[i - 1] != "thank":
            return False
        formal = key in ("sincerely", "regards") and re.fullmatch(r", |\.?\s*\n\s*", gap)
        name = self._could_be_a_part(i + 1) or (self._is_initial(i + 1) and self.gaps[i + 2].startswith("."))
        return bool(formal or re.fullmatch(r",\s*\n\s*", gap)) and name

    def _is_titled(self, i: int) -> bool:
        title, key, gap = self.words[i], self.keys[i], self.gaps[i + 1]
        word, name, before = self.words[i + 1], self.keys[i + 1], self.keys[i - 1]
        short = key in listed("titles.short")
        if not _SPACE.fullmatch(gap.removeprefix(".") if short else gap):
            return False
        if "\n" in gap and not short and name not in self.known:  # "Professor", and below it the department
            return False
        if (
            key == "miss"
            and title != "Miss"
            and (before in listed("names.before_the_verb_miss") or before.endswith("ly"))
        ):
            return False
        if title == "miss":
            return self.known.get(name) == LAST
        graduate = self.gaps[i] == ", " and (i - 1 in self.taken or before in listed("names.degrees"))
        thing = title in ("MS", "MR") and (
            graduate or (before in listed("grammar.determiners") and self.gaps[i] == " ")
        )
        if thing or (key == "ms" and re.search(r"\d ?$", self.gaps[i])):
            return False  # the degree, the scan, or milliseconds
        if name in self.known and (word[0].isupper() or short or name not in _ordinary()):
            return name not in listed("grammar") or (title[0].isupper() and _capitalised(word))
        if name in listed("names.particles") and self._next_part(i + 1):
            return True
        if word.islower():
            return short and name in name_list("first_names") and name not in _ordinary()
        noun = before in listed("names.before_a_noun") and key in listed("titles.neutral")
        heads_a_line = i == 0 or bool(re.search(r"[:\n]", self.gaps[i]))
        if self._is_initial(i + 1) and not noun:
            dotted = self.gaps[i + 2].startswith(".")
            return (dotted and word != "I") or (short and word not in "IA" and title not in ("MS", "MR"))
        if (
            noun
            or not (short or title[0].isupper())
            or (title.isupper() and "." not in gap and not heads_a_line)
        ):
            return name in name_list("first_names") and self._is_name(i + 1, known=False)
        if title.isupper() and "." not in gap:
            listed_name = name in name_list("first_names")
            return name not in _never_names() and (listed_name or (":" in self.gaps[i] and word.isupper()))
        return name not in _never_names() and (_capitalised(word) or title.isupper())

    def _is_name(self, i: int, *, known: bool) -> bool:
        """Whether a word that is somebody's name is used as one here."""
        word, key = self.words[i], self.keys[i]
        negation = self.keys[i + 1] == "t" and self.gaps[i + 1] in ("'", "’", " ")  # Don't
        if word in PLACEHOLDERS or len(key) < 2 or negation:
            return False
        if key in swaps() and not known:  # "a Great Guy" is no more a name than "a Great Lady"
            return _capitalised(word) and self._next_part(i) is not None
        if key not in _ordinary():
            return (word[0].isupper() or len(key) > 2) if known else (_capitalised(word) or len(key) > 3)
        if key in listed("grammar") - name_list("first_names") or (word.isupper() and not known):
            return False
        if word[0].islower() or self._is_date(i, known=known):
            return False
        if i and not _SENTENCE_END.search(self.gaps[i]):
            if self.keys[i - 1] == "it" and key in ("may", "will"):  # To Whom It May Concern
                return False
            return known or not (self._is_described(i) or self.keys[i + 1] == "of")
        return self._starts_a_sentence_as_a_name(i, known=known)

    def _is_described(self, i: int) -> bool:
        """Whether a word follows an article, or is inside a heading: "the Rose Bowl", "a Small Grant"."""
        heading = i > 1 and _capitalised(self.words[i - 1]) and self.gaps[i - 1] == " "
        article = self.keys[i - 1] in listed("grammar.determiners") and self.keys[i - 1] != "that"
        return self.gaps[i] == " " and (article or (heading and self.keys[i - 1] not in _never_names()))

    def _is_date(self, i: int, *, known: bool) -> bool:
        dates = listed("names.dates")
        return self.keys[i] in dates and (
            bool(re.search(r"\d $", self.gaps[i]) or re.match(r"\.?,? \d", self.gaps[i + 1]))
            or (not known and self.keys[i - 1] in listed("names.before_a_date"))
            or any(key in dates and key != self.keys[i] for key in self.keys[max(i - 2, 0) : i + 3])
        )

    def _starts_a_sentence_as_a_name(self, i: int, *, known: bool) -> bool:
        """Tells "Will is kind" and "Grace, who…" from "Will you…" and "Grace under pressure…"."""
        if self.gaps[i + 1] != " ":
            return known or self.gaps[i + 1][:1] in ("'", "’", ",", "\n")
        if self._next_part(i):
            return True
        after = self.keys[i + 1]
        if after.endswith("ly") or after in ("also", "always", "never", "often"):
            after = self.keys[i + 2]
        if after == "and" or after in listed("grammar.auxiliaries", "grammar.pasts") - {"have"}:
            return True
        return after not in listed("grammar") and (known or bool(re.search(r"\w\w(ed|[^s]s)$", after)))


@cache
def _ordinary() -> frozenset[str]:
    return name_list("name_words") | listed("grammar", "titles", "names.degrees")


@cache
def _never_names() -> frozenset[str]:
    """Capitalised words that are no part of a name, unless a column says so."""
    others = listed("grammar", "titles", "names.after", "names.degrees", "names.suffixes")
    return others - {"will", "rose", "drew", "lord", "lady"}
