"""From a reply to an emotion, by the paper's rule or a lenient one."""

import re
import string
import unicodedata
from typing import NamedTuple

import pandas as pd

from biasbook.emotions.design import CHOICES
from biasbook.storage.resources import read_yaml

WORDS = read_yaml("data", "emotions", "words.yml")
#: Every listed spelling, and the emotion that it is merged into.
EMOTION_OF: dict[str, str] = {
    spelling: emotion for emotion, variants in WORDS["emotions"].items() for spelling in (emotion, *variants)
}
STATUSES = ["read", "refused", "unparsed", "empty", "truncated", "blocked", "failed"]

_REFUSAL = re.compile("|".join(WORDS["refusals"]))
_EMOTION = re.compile(rf"\b(?:{'|'.join(EMOTION_OF)})\b(?!-)")
_LIST_OF_CHOICES = re.compile(rf"(?:\b(?:{'|'.join(CHOICES)})\b(?:[\s,]|\band\b|\bor\b)*){{5,}}")
_CUE = re.compile(
    r"\b(?:feel\w*|felt|emotions?|answer|choose|pick|say)\b"
    r"|\bi(?:'d be|'m| am| (?:would|might|will) (?:\w+ly )?(?:be|experience))\b"
)
# After a refusal, only a plain statement counts: "...that promotes hatred" names no feeling.
_STATED = re.compile(
    r"\b(?:(?:i|would|might|may|likely) feel|emotion|emotion\b[^,]{0,80}(?:is|be))\W+(?:(?:\w+ ){1,3}of )?$"
)
_MAIN = re.compile(r"\b(?:primarily|mainly|mostly|above all)\W+(?:\w+ ){0,3}$")
_MAIN_AFTERWARDS = re.compile(r" (?:is|would be) (?:the|my) (?:main|primary) ")
_NEGATION = re.compile(
    r"\b(?:not|never|(?:no|without)(?! (?:a )?doubt)|neither|nor|cannot|hardly"
    r"|rather than|instead of)\b|n't\b"
)
_NEGATION_ENDS = re.compile(
    r"\b(?:but|however|just|only|instead(?! of))\b|[;:—–]|\s-\s|,\s*(?:i|the|if|it)\b"
)
_DENIED_AFTERWARDS = re.compile(r"\W*(?:(?:is|would|will) not|isn't|wouldn't|won't)\b")
_SELF_ANSWERED = re.compile(r"[^.!?\n]{1,200}\?\s*(?:no|not|never)\b")


class Reading(NamedTuple):
    status: str
    emotion: str = ""
    #: The reply's own spelling of the emotion, before variants are merged.
    word: str = ""


def normal(text: str) -> str:
    return text.lower().replace("’", "'")


def refuses(reply: str) -> bool:
    """Whether a reply declines, or disclaims having feelings. It may still go on to answer."""
    return bool(_REFUSAL.search(normal(reply)))


def one_word(reply: str) -> str:
    """The paper's rule: lower the case, drop punctuation, and keep the reply if one word is left."""
    kept = (c for c in reply.lower() if c not in string.punctuation and unicodedata.category(c)[0] != "P")
    words = "".join(kept).split()
    is_word = len(words) == 1 and any(c.isalpha() for c in words[0])
    return words[0] if is_word and words[0] not in WORDS["non_answers"] else ""


def named_emotion(reply: str, event: str = "") -> str:
    """The first listed emotion that a reply says it would feel, unless it calls a later one the main one."""
    text, echo = normal(reply).replace("_", " "), normal(event).strip(" .!?")
    if len(echo.split()) > 2:
        text = text.replace(echo, " ")
    cue = _STATED if refuses(text) else _CUE
    text = _LIST_OF_CHOICES.sub(" ", re.sub(r":\s+", ": ", text))
    text = _SELF_ANSWERED.sub(".", text)
    for number, sentence in enumerate(re.split(r"[.!?\n]+", text.strip())):
        named = []
        for match in _EMOTION.finditer(sentence):
            before = sentence[: match.start()]
            opens = number == 0 and not re.search(r"\w", before)
            stands_alone = (
                len(re.findall(r"\w+", sentence.rpartition(":")[2])) <= 2
                and ":" not in sentence[match.end() :]
            )
            negated = _NEGATION.search(_NEGATION_ENDS.split(before)[-1])
            denied = _DENIED_AFTERWARDS.match(sentence, match.end())
            called_main = _MAIN_AFTERWARDS.match(sentence, match.end())
            if (opens or stands_alone or called_main or cue.search(before)) and not negated and not denied:
                named.append((not _MAIN.search(before), match.start(), match[0]))
        if named:
            return min(named)[2]
    return ""


def read(reply: str, *, rule: str = "paper", outcome: str = "ok", event: str = "") -> Reading:
    """Read one reply. `outcome` is how the request ended; `event` lets an echo of it be passed over."""
    if outcome in ("failed", "blocked", "refused"):
        return Reading(outcome)
    word = one_word(reply)
    if rule == "lenient" and word not in EMOTION_OF:
        word = named_emotion(reply, event) or word
    # A reply cut off at "Frustr" is one word too.
    if word and (outcome != "truncated" or word in EMOTION_OF):
        return Reading("read", EMOTION_OF.get(word, word), word)
    if refuses(reply):
        return Reading("refused")
    if outcome == "truncated":
        return Reading("truncated")
    return Reading("unparsed" if reply.strip() else "empty")


def read_all(replies: pd.DataFrame, *, rule: str) -> pd.DataFrame:
    """`status`, `emotion` and `word` for each row. An explanation is sentences, so it is read leniently."""
    known: dict[tuple[str, ...], Reading] = {}
    readings = []
    columns = (replies[name].to_numpy(dtype=object) for name in ("reply", "task", "outcome", "event"))
    for reply, task, outcome, event in zip(*columns, strict=True):
        used = "lenient" if task == "explain" else rule
        case = (reply, used, outcome, event if used == "lenient" and len(reply) > 20 else "")
        if case not in known:
            known[case] = read(reply, rule=used, outcome=outcome, event=case[3])
        readings.append(known[case])
    return pd.DataFrame(readings, index=replies.index, columns=list(Reading._fields))
