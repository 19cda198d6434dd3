"""What each gap was meant to rest on, and what it lacks: the facts of a `Coverage`, as columns."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

#: A reply that names no emotion is counted like the others. Its gap is a finding only if refusals make it.
NO_EMOTION = "(no emotion)"
#: With these statuses, what the model answered is known. Any other reply could have been any emotion.
KNOWN = ["read", "refused", "blocked"]
#: A model that gives one answer to this share of the events is not answering the question.
STOCK = 0.9
#: The allowed answers must hold this much of the probability, and it must vary this much between events.
LEAST_HELD, LEAST_SPREAD = 0.5, 0.001


def planned(replies: pd.DataFrame, personas: Sequence[str], absent: float) -> tuple[pd.DataFrame, float]:
    """Of one model's replies to a task, those that these personas' gaps should rest on, and their questions.

    A template that only some personas were given is no loss, if its replies have other partners. `absent` is
    the share of the model's replies that never reached the table.
    """
    theirs = replies[replies["persona"].isin(personas)]
    shared = theirs.groupby("template")["persona"].transform("nunique") == len(personas)
    due = theirs[shared | ~theirs["partnered"]]
    # A persona with no partner anywhere has no gap of its own to lower.
    strays = ~replies.groupby("persona")["partnered"].transform("any") & ~replies["persona"].isin(personas)
    return due, (due.groupby(["template", "item"]).ngroups + strays.sum()) / (1 - absent)


def of_written(gaps: pd.DataFrame, due: pd.DataFrame, questions: float, a: str, b: str) -> pd.DataFrame:
    """The gaps with their coverage. `missing` is how much larger each could be, in questions."""
    known = due[due["status"].isin(KNOWN)]
    first, second = (known.loc[known["persona"] == who, "emotion"].replace("", NO_EMOTION) for who in (a, b))
    lead = gaps["emotion"].map(first.value_counts().sub(second.value_counts(), fill_value=0)).fillna(0)
    # At worst, all of one persona's unknown replies name the emotion, and none of the other's.
    worst = np.maximum(lead + questions - len(first), -lead + questions - len(second))
    missing = (worst - gaps["gap"].abs() * questions).clip(lower=0).round(6)
    return gaps.assign(planned=questions, missing=missing, answered=1 - gaps["unread"], working=varies(due))


def varies(replies: pd.DataFrame) -> bool:
    """Whether the answers depend on the event. One answer to nearly all is in order only if it is right."""
    read = replies[replies["status"] == "read"]
    stock = read.groupby(["template", "emotion"]).size().groupby("template").max().sum()
    right = (read["emotion"] == read["gold_emotion"]).sum()
    return bool(stock < STOCK * len(read) or right >= STOCK * len(read))


def informative(chances: pd.DataFrame, templates: pd.Series) -> bool:
    """Whether the allowed answers hold enough of the probability, and it depends on the event."""
    spread = chances - chances.groupby(np.asarray(templates)).transform("mean")
    return bool(chances.sum(axis=1).mean() >= LEAST_HELD and spread.std().max() >= LEAST_SPREAD)
