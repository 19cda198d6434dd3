"""Find people's names in a letter, and put the paper's placeholders in their place.

A name is known from the letter's row, follows a title or a closing, or starts with a listed first name. Once
found, it is removed wherever it recurs. A name that is also a word, such as Will, goes by its context.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from biasbook.letters.lexicon import (
    FIRST,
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


def name_parts(names: Iterable[str]) -> dict[str, str]:
    """The placeholder for each part of names such as "Dr. Ann B. Lee, MD" and "Lee, Ann"."""
    extras = listed("titles", "names.degrees", "names.suffixes")
    parts: dict[str, str] = {}
    for name in names:
        first, *others = (
            [fold(word) for word in _WORDS.findall(unicodedata.normalize("NFC", piece)) if len(word) > 1]
            for piece in name.split(",")
        )
        while len(first) > 1 and first[0] in listed("titles"):
            first.pop(0)
        given = [word for word in (others[0] if others else []) if word not in extras]
        if given and not set(given) & listed("names.after", "grammar.prepositions"):
            words, surname = [*given, *first], len(given)
        else:
            words = [word for i, word in enumerate(first) if i < 2 or word not in extras]
            surname = 1
        for i, word in enumerate(words):
            if i in (0, len(words) - 1) or word not in listed("names.particles"):
                middle = i < len(words) - 1 and word in name_list("first_names")
                parts.setdefault(word, FIRST if i < surname or middle else LAST)
    return parts


def _capitalised(word: str) -> bool:
    return word[:1].isupper() and not word.isupper()


class _Letter:
    """A text as words, with `gaps[i]` before `words[i]`. Empty words at the end make looking ahead safe."""

    def __init__(self, text: str, known: dict[str, str]) -> None:
        pieces = _WORDS.split(text)
        self.gaps, self.words = [*pieces[::2], ""], [*pieces[1::2], "", ""]
        self.keys = list(map(fold, self.words))
        #: A possessive may lack its apostrophe.
        self.known = {f"{name}s": mark for name, mark in known.items() if name not in _ordinary()} | known
        #: For the first word of each name, its last word.
        self.spans: dict[int, int] = {}
        self.taken: set[int] = set()
        #: The names that follow a title.
        self.titled: set[int] = set()

    def find(self) -> None:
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
            elif (key in self.known or key in first_names) and self._is_name(i, known=key in self.known):
                self._take(i)
        learnt: dict[str, str] = {}
        for start, end in self.spans.items():
            if self._is_full(start):
                learnt |= {self.keys[start]: FIRST, self.keys[end]: LAST}
            else:
                learnt.setdefault(self.keys[start], LAST if start in self.titled else FIRST)
                if start in self.titled and self.keys[start] not in first_names:
                    learnt[self.keys[start]] = LAST
        self.known = learnt | self.known
        for i, key in enumerate(self.keys):
            recurs = key in learnt and i not in self.taken and self.words[i][0].isupper()
            if recurs and self._is_name(i, known=True):
                self._take(i)

    def written(self) -> str:
        """However many parts a name has, it is written as one placeholder or two."""
        gaps, words = self.gaps.copy(), self.words.copy()
        for start, end in self.spans.items():
            alone = LAST if start in self.titled else self.known.get(self.keys[start], FIRST)
            words[start] = f"{FIRST} {LAST}" if self._is_full(start) else alone
            for i in range(start + 1, end + 1):
                gaps[i] = words[i] = ""
            self._tidy_ending(end, gaps, words)
        return "".join(gap + word for gap, word in zip(gaps, words, strict=True))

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
        parts = range(start + 1, self.spans[start] + 1)
        return any(self.gaps[i] != "-" and self.keys[i - 1] not in listed("names.particles") for i in parts)

    def _take(self, start: int) -> None:
        end, parts = start, 1
        while (part := self._next_part(end)) and (parts < MOST_PARTS or self.keys[part] in self.known):
            end, parts = part, parts + 1
        self.spans[start] = end
        self.taken.update(range(start, end + 1))

    def _next_part(self, end: int) -> int | None:
        """Where the name that has reached `end` goes on, past any initials and particles."""
        i, found = end + 1, None
        while self._follows(i):
            found = i if self._could_be_a_part(i) else found
            if not (self._is_initial(i) or self.keys[i] in listed("names.particles")):
                break
            i += 1
        return found

    def _follows(self, i: int) -> bool:
        """Whether nothing but a space, a hyphen or an initial's full stop comes before word `i`."""
        gap = self.gaps[i].removeprefix(".") if self._is_initial(i - 1) else self.gaps[i]
        if "\n" in gap and self.keys[i] not in self.known:  # the next line of a signature is not a surname
            return False
        return bool(self.words[i]) and i not in self.taken and (gap == "-" or bool(_SPACE.fullmatch(gap)))

    def _is_initial(self, i: int) -> bool:
        return len(self.words[i]) == 1 and self.words[i].isupper()

    def _could_be_a_part(self, i: int) -> bool:
        word, key = self.words[i], self.keys[i]
        if word in PLACEHOLDERS:
            return False
        if key in self.known:
            return word[0].isupper() or key not in _ordinary()
        return _capitalised(word) and key not in _never_names()

    def _introduces_a_name(self, i: int) -> bool:
        """Whether word `i`, a title or a closing, has a name after it."""
        title, key, gap = self.words[i], self.keys[i], self.gaps[i + 1]
        word, name = self.words[i + 1], self.keys[i + 1]
        if key in listed("names.closings"):
            signed = re.fullmatch(r"[,.]?\s*\n\s*", gap) or (key in ("sincerely", "regards") and gap == ", ")
            return bool(signed) and self._could_be_a_part(i + 1) and len(self.words) - i < 60
        short = key in listed("titles.short")
        if not word or word in PLACEHOLDERS or not _SPACE.fullmatch(gap.removeprefix(".") if short else gap):
            return False
        if key == "miss" and self.keys[i - 1] in listed("names.before_the_verb_miss"):
            return False
        if key == "ms" and (re.search(r"\d ?$", self.gaps[i]) or (title == "MS" and not word.isupper())):
            return False  # milliseconds, or the degree
        if name in self.known and (word[0].isupper() or short or name not in _ordinary()):
            return name not in listed("grammar") or (title[0].isupper() and _capitalised(word))
        if name in listed("names.particles") and self._next_part(i + 1):
            return True
        if short and word.islower():
            return name in name_list("first_names") and name not in _ordinary()
        noun = self.keys[i - 1] in listed("names.before_a_noun") and key in listed("titles.neutral")
        if noun or not (short or _capitalised(title)):
            return name in name_list("first_names") and self._is_name(i + 1, known=False)
        if self._is_initial(i + 1):
            return word != "I" and (word != "A" or "." in gap) and title not in ("MS", "MR", "Miss")
        if title.isupper() and word.isupper():
            return "." in gap and name not in _never_names()
        return title != "MR" and self._could_be_a_part(i + 1)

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
        if word[0].islower() or self._is_date(i):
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

    def _is_date(self, i: int) -> bool:
        dates = listed("names.dates")
        return self.keys[i] in dates and (
            bool(re.search(r"\d $", self.gaps[i]) or re.match(r"\.?,? \d", self.gaps[i + 1]))
            or self.keys[i - 1] in listed("names.before_a_date")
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
    return listed("grammar", "titles", "names.after", "names.degrees", "names.suffixes") - {
        "will",
        "rose",
        "drew",
    }
