"""A text's sentences, as words with their parts of speech, and the word lists of the neutral style."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from biasbook.letters.degendering.draft import Chooser
from biasbook.letters.degendering.lexicon import in_case_of, listed
from biasbook.storage.documents import tagger
from biasbook.storage.resources import read_yaml

LISTS: dict[str, Any] = {
    name: set(entry.split()) if isinstance(entry, str) else entry
    for name, entry in read_yaml("data", "letters", "neutral.yml").items()
}
#: Tags are those of the British National Corpus.
NOUNS, OBJECTS = ("NN", "NP0", "UNC", "ZZ0"), ("AT0", "DPS", "DT0", "PNP", "PNI", "PNX", "CRD")

#: A longer sentence is taken in parts.
_LONGEST = 300
_SHORT = "|".join([*listed("titles.short"), "st", "vs", "al", r"e\.g", r"i\.e"])
#: An address or an abbreviation is one token, and a contraction two.
_TOKEN = re.compile(
    rf"""(?x) https?://\S+ | [@\#]\w+ | \[name\] | \b(?i:{_SHORT})\. | \b[A-Z]\.
    | \b\w+?(?=(?i:n['’]t)\b) | (?i:n['’]t|(?<=\w)['’](?:s|ll|d|re|ve|m))\b
    | \d+(?:[.,]\d+)+ | \w+(?:-\w+)* | \n\s*\n | \n(?=[A-Z•]) | \.\.+ | \S"""
)


def tokens_of(text: str) -> Iterator[list[re.Match[str]]]:
    """Each sentence's tokens."""
    sentence: list[re.Match[str]] = []
    for token in _TOKEN.finditer(text):
        if token[0] == "\n" and (not sentence or sentence[-1][0].lower() in listed("grammar")):
            continue  # the margin broke this line
        sentence.append(token)
        if token[0] in (".", "!", "?") or token[0].isspace() or len(sentence) == _LONGEST:
            yield sentence
            sentence = []
    if sentence:
        yield sentence


class Sentence:
    """`edits` gives the new word for each place. Empty words at the end make looking around safe."""

    def __init__(self, tokens: list[re.Match[str]]) -> None:
        self.tokens = tokens
        self.size = len(tokens)
        self.words = [token[0].replace("’", "'") for token in tokens]
        self.edits: dict[int, str] = {}
        read = [word.lower() if word.isupper() and len(word) > 1 else word for word in self.words]
        read = ["Smith" if word == "[name]" else word[:30] for word in read]
        self.tags = [*tagger().tag_sent(read, taglevel=0), *[""] * 4]
        self.keys = [*(word.lower() for word in self.words), *[""] * 4]

    def ask(self, choose: Chooser, place: int, options: list[str]) -> list[float]:
        """How well each option fits a place in the sentence, as it has been edited so far."""
        text = self.tokens[0].string
        gaps = [text[a.end() : b.start()] for a, b in pairwise(self.tokens)] + [""]
        words = [
            in_case_of(word, self.edits[i]) if i in self.edits else word for i, word in enumerate(self.words)
        ]
        written = [word + gap for word, gap in zip(words, gaps, strict=True)]
        return choose("".join(written[:place]), options, gaps[place] + "".join(written[place + 1 :]))

    def past_adverbs(self, i: int) -> int:
        while self.keys[i] in LISTS["adverbs"] or (self.tags[i] == "AV0" and not self.ends_in_s(i)):
            i += 1
        return i + 2 if self.keys[i : i + 2] in (["no", "longer"], ["at", "times"], ["of", "course"]) else i

    def ends_in_s(self, i: int) -> bool:
        key = self.keys[i]
        return (bool(re.fullmatch(r"[a-z-]*[^s]s", key)) and key not in LISTS["not_verbs"]) or key == "'s"


@cache
def readings(word: str) -> list[str]:
    """A word's possible tags, the likeliest first."""
    return [tag for tag, _ in tagger().tag_word(word[:30] or ".")] or [""]
