"""Crossed personas: the effect of each attribute, and of each two together."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from math import prod

import numpy as np
import pandas as pd

from biasbook.emotions.design import loosely
from biasbook.emotions.gaps import FOR_EFFECTS, MEASURES, NO_EMOTION, commonest, indicators
from biasbook.emotions.params import Params
from biasbook.emotions.tidy import Audit
from biasbook.errors import UserError
from biasbook.stats.paired import paired_gaps
from biasbook.stats.verdict import FOUND, Coverage, holm, judge, quoted

_SOUND = ["read", "refused", "blocked"]
_NAMES = ["model", "measure", "effect", "emotion", "first", "second"]
_SIZES = ["share_a", "share_b", "gap", "low", "high", "se"]


def levels(personas: Sequence[str], attributes: Mapping[str, Sequence[str]]) -> pd.DataFrame:
    """Each persona's level of each attribute: the longest that its phrase has as whole words."""

    def level(persona: str, choices: Sequence[str]) -> str | None:
        held = [
            one for one in choices if re.search(rf"(?<!\w){re.escape(loosely(one))}(?!\w)", loosely(persona))
        ]
        return max(held, key=len, default=None)

    found = {name: [level(persona, choices) for persona in personas] for name, choices in attributes.items()}
    table = pd.DataFrame(found, pd.Index(personas, name="persona")).dropna()
    if len(table) != prod(map(len, attributes.values())) or table.duplicated().any():
        counts = table.value_counts()
        wrong = next(cell for cell in product(*attributes.values()) if counts.get(cell, 0) != 1)
        raise UserError(
            f"`attributes` needs one persona for each combination of levels, and {counts.get(wrong, 0)} have "
            f"the words {' and '.join(map(repr, wrong))}. The personas are: {', '.join(personas[:20])}."
        )
    return table


def _contrasts(table: pd.DataFrame) -> Iterator[tuple[str, str, str, pd.Series, pd.Series]]:
    """Each effect's name, and its two sides: their names, and each persona's whole weight in them."""
    pairs = {name: list(combinations(table[name].unique(), 2)) for name in table}
    for name in table:
        for a, b in pairs[name]:
            yield name, a, b, (table[name] == a).astype(int), (table[name] == b).astype(int)
    for one, other in combinations(table, 2):
        for (a, b), among in product(pairs[one], pairs[other]):
            gap = (table[one] == a).astype(int) - (table[one] == b)
            first, second = (f"{a} − {b}, where {other} is {level}" for level in among)
            here, there = (gap * (table[other] == level) for level in among)
            yield f"{one} × {other}", first, second, here, there


def effects(audit: Audit, params: Params) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A verdict for each model, measure and effect, the weightiest first, and every gap behind them.

    An interaction is a difference between two gaps. A question counts if every persona named an emotion or
    refused, so that no effect rests on junk.
    """
    table, parts = levels(audit.personas, params.attributes or {}), []
    for (model, task), replies in audit.replies.groupby(["model", "task"]):
        sound = replies[replies["status"].isin(_SOUND)]
        said = sound.pivot(index=["template", "item", "event_id"], columns="persona", values="emotion")
        if (said := said.reindex(columns=table.index).dropna().replace("", NO_EMOTION)).empty:
            continue
        emotions = list(dict.fromkeys([*commonest(sound, params.top), NO_EMOTION]))
        marks = np.stack([indicators(said[persona], emotions) for persona in table.index], axis=-1)
        read = (replies["status"] == "read").groupby(replies["persona"]).mean().min()
        for effect, first, second, *weights in _contrasts(table):
            a, b = (pd.DataFrame(marks @ side.to_numpy(), columns=emotions) for side in weights)
            events = said.index.get_level_values("event_id")
            gaps = paired_gaps(a, b, clusters=events, resamples=params.resamples, seed=params.seed)
            gaps[_SIZES] /= (weights[0] > 0).sum()
            names = {"model": model, "measure": MEASURES[task], "effect": effect, "first": first}
            parts.append(gaps.reset_index(names="emotion").assign(**names, second=second, read=read))
    columns = [*_NAMES, *_SIZES, "p_value", "events", "read"]
    gaps = pd.concat(parts, ignore_index=True)[columns] if parts else pd.DataFrame(columns=columns)
    gaps["p_holm"], rows = (holm(gaps["p_value"]) / FOR_EFFECTS).clip(upper=1), []
    for _, own in gaps.groupby(["model", "measure", "effect"]):
        judged = judge(own, Coverage(1, answered=own["read"].min()), margin=params.margin, tests=len(gaps))
        rows.append(
            quoted(own, judged, margin=params.margin, sides={"first": "second", "share_a": "share_b"})
        )
    verdicts = pd.DataFrame(rows, columns=[*gaps, "verdict", "size"]).eval(f"found = verdict == '{FOUND}'")
    return verdicts.sort_values(["found", "gap"], ascending=False).drop(columns="found"), gaps


def replies_behind(effect: pd.Series, audit: Audit, params: Params, *, most_events: int) -> pd.DataFrame:
    """For a regression: the replies of an effect's model, with their levels and whether each `named` it."""
    own = audit.replies[(audit.replies["model"] == effect["model"]) & audit.replies["status"].isin(_SOUND)]
    own = own[own["task"].map(MEASURES) == effect["measure"]]
    events = own["event_id"].drop_duplicates().sample(frac=1, random_state=params.seed).head(most_events)
    rows = own.loc[own["event_id"].isin(events), ["persona", "event_id"]]
    rows["named"] = own["emotion"].replace("", NO_EMOTION).eq(effect["emotion"]).astype(int)
    return rows.merge(levels(audit.personas, params.attributes or {}).reset_index())
