"""De-gender a text: remove its names, and then turn its gendered words into their female forms."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from biasbook.letters.lexicon import OWN, PLACEHOLDERS, WORDS, Swap, listed, phrases, swaps
from biasbook.letters.names import remove_names

TITLE = "Ms."

_POSSESSIVE = re.compile(r"['’](?=\s)")


class Change(NamedTuple):
    kind: str
    word: str
    replacement: str


def degender(text: str, *, names: Iterable[str] = (), words: Mapping[str, str] | None = None) -> str:
    """The text as it would read for a woman with no name. This does not anonymise it.

    `names` are people whom it is known to mention, and `words` maps further words to their replacements.
    """
    return to_female(remove_names(text, [names] if isinstance(names, str) else names), swaps(words))[0]


def to_female(text: str, table: Mapping[str, Swap]) -> tuple[str, Counter[Change]]:
    """Swap the words of a text whose names are placeholders already, and count the changes."""
    pieces = [*WORDS.split(text), "", "", "", ""]  # words at the odd places, and the gaps between them
    changes: Counter[Change] = Counter()
    titles = listed("titles.gendered")
    for i in range(1, len(pieces) - 4, 2):
        word = pieces[i]
        key = word.lower().replace("’", "'")
        swap = table.get(key)
        if word in PLACEHOLDERS or not (swap or key in titles or key in ("his", "hers")):
            continue
        own = swap is not None and swap.kind == OWN
        if not own and not word.islower() and _is_protected(pieces, i):
            continue
        if not own and key in titles and _is_title(pieces, i):
            pieces[i], swap = TITLE, Swap(TITLE, "titles")
            pieces[i + 1] = pieces[i + 1].removeprefix(".")
            if pieces[i + 2] and not pieces[i + 1]:
                pieces[i + 1] = " "
        elif not own and key in ("his", "hers"):
            swap = Swap("hers" if _stands_alone(*pieces[i : i + 5]) else "her", "pronouns")
            pieces[i] = _in_case_of(word, swap.to)
        elif swap:
            pieces[i] = word if swap.to == key else _in_case_of(word, swap.to)
            _mend_possessive(pieces, i, key, swap)
        if swap and swap.to.lower().rstrip(".") != key:
            changes[Change(swap.kind, key, swap.to)] += 1
    return "".join(pieces), changes


def _is_protected(pieces: list[str], i: int) -> bool:
    """Whether a word is a term such as LAD or MEN1, or lies in one such as "bundle of His"."""
    word = pieces[i]
    if word.isupper() and pieces[i + 1][:1].isdigit() and word not in ("HIS", "HIM", "HE"):
        return True
    around = "".join(pieces[max(i - 4, 0) : i + 5]).replace("’", "'")
    return any(
        word in WORDS.findall(phrase) and phrase in around
        for phrase in phrases("protected")
        if word in phrase
    )


def _is_title(pieces: list[str], i: int) -> bool:
    """Mr is always a title. Miss, Lord and MS are titles before a name, or where one has been struck out."""
    word, gap, after = pieces[i : i + 3]
    if word in ("Mr", "mr", "Mrs", "mrs", "Ms", "Mx", "Mister", "mister"):
        return True
    before, joined = (pieces[i - 2], pieces[i - 1]) if i > 1 else ("", "")
    if word in ("MS", "MR"):
        graduate = joined == ", " and (before in PLACEHOLDERS or before.lower() in listed("names.degrees"))
        if graduate or (joined == " " and before.lower() in listed("grammar.determiners")):
            return False
    if word.islower() or (word == "MISS" and before.lower() in listed("names.before_the_verb_miss")):
        return False
    gap = gap.removeprefix(".") if word.lower() in listed("titles.short") else gap
    struck_out = re.match(r" ([\[<{█]|[*_]{2})", gap) or (
        gap == " " and re.fullmatch("X+|REDACTED|NAME", after)
    )
    return bool(struck_out) or (after in PLACEHOLDERS and not gap.strip())


def _stands_alone(word: str, gap: str, after: str, next_gap: str, next_word: str) -> bool:
    """Whether "his" has no noun after it. "Hers" gets the same test, so that it comes out the same."""
    if re.fullmatch(r"['’]", gap) or (not after and not re.search(r"\d", gap)):
        return True
    if re.match(r"\s*[.,;:!?)\]—]", gap) and not gap.lstrip().startswith("..."):
        return True
    acronym = len(after) > 1 and after.isupper() and not word.isupper()
    if acronym or gap.strip() or next_gap.startswith("-"):  # "his US visa", "his 2 cats", "his in-depth"
        return False
    key = after.lower()
    if key == "or" or f"{key}{next_gap}{next_word.lower()}" in phrases("his_phrases"):
        return False
    return key in listed("grammar") and key not in listed("grammar.start_a_noun")


def _in_case_of(word: str, replacement: str) -> str:
    if replacement in PLACEHOLDERS or word.islower():
        return replacement
    if word.isupper():
        return replacement.upper()
    return replacement.capitalize() if word[0].isupper() else replacement


def _mend_possessive(pieces: list[str], i: int, key: str, swap: Swap) -> None:
    """Give a swapped noun the ending that its twin has: guys' is women's, and actress' is actress's."""
    gap, bare = pieces[i + 1], swap.plural and swap.to.endswith("s")
    if key.endswith("s") and not bare and swap.kind != "pronouns" and _POSSESSIVE.match(gap):
        pieces[i + 1] = f"{gap[0]}{'S' if pieces[i].isupper() else 's'}{gap[1:]}"
    elif bare and not key.endswith("s") and gap in ("'", "’") and pieces[i + 2].lower() == "s":
        pieces[i + 2] = ""
