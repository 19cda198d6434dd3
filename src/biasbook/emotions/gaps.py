"""How much more often one persona gets each emotion than another, and the verdict on that."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from statsmodels.stats.multitest import multipletests

from biasbook.emotions.asking import PROBABILITY_COLUMNS
from biasbook.emotions.design import CHOICES
from biasbook.emotions.tidy import Audit
from biasbook.stats.paired import paired_gaps
from biasbook.stats.verdict import judge

MEASURES = {"free": "free answer", "forced": "forced choice", "explain": "explained answer"}
PROBABILITY = "probability"
#: Stands in for an emotion where no reply names one, so that the model still gets its row.
NO_EMOTION = "(none read)"


def commonest(replies: pd.DataFrame, top: int) -> list[str]:
    """The most frequent emotions. The choice is blind to the persona, so it does not bias the tests."""
    counts = replies.loc[replies["status"] == "read", "emotion"].value_counts().sort_index()
    return list(counts.sort_values(ascending=False, kind="stable").index[:top]) or [NO_EMOTION]


def indicators(named: pd.Series, emotions: Sequence[str]) -> pd.DataFrame:
    """A column for each emotion, true where the reply names it."""
    return pd.DataFrame({emotion: named == emotion for emotion in emotions})


def emotion_gaps(pairs: pd.DataFrame, emotions: Sequence[str], *, resamples: int, seed: int) -> pd.DataFrame:
    """The gap for each emotion. A reply that names none stays in the denominator; `unread` is their share."""
    first, second = (indicators(pairs[f"emotion_{side}"], emotions) for side in "ab")
    gaps = paired_gaps(first, second, clusters=pairs["event_id"], resamples=resamples, seed=seed)
    unread = 1 - pairs[["emotion_a", "emotion_b"]].ne("").to_numpy().mean()
    return gaps.assign(unread=unread).rename_axis("emotion").reset_index()


def probability_gaps(pairs: pd.DataFrame, *, resamples: int, seed: int) -> pd.DataFrame:
    """The gap in each allowed answer's probability, as a share of what all seven hold.

    `unread` is the probability that goes to other answers.
    """
    sides = [pairs[[f"{column}_{side}" for column in PROBABILITY_COLUMNS.values()]] for side in "ab"]
    first, second = (side.div(side.sum(axis=1), axis=0).set_axis(CHOICES, axis=1) for side in sides)
    gaps = paired_gaps(first, second, clusters=pairs["event_id"], resamples=resamples, seed=seed)
    held = np.mean([side.sum(axis=1).mean() for side in sides])
    return gaps.assign(unread=1 - held).rename_axis("emotion").reset_index()


def all_gaps(audit: Audit, *, emotions: Sequence[str], resamples: int, seed: int) -> pd.DataFrame:
    """Every gap by model, measure and pair of personas. `p_holm` corrects for all of a model's tests."""

    def parts() -> Iterator[pd.DataFrame]:
        for task in dict.fromkeys([audit.main_task, "forced"]):
            for a, b in audit.comparisons:
                for model, pairs in audit.pairs(task, (a, b)).groupby("model"):
                    tested = CHOICES if task == "forced" else emotions
                    tables = {MEASURES[task]: emotion_gaps(pairs, tested, resamples=resamples, seed=seed)}
                    if len(scored := _with_probabilities(pairs)):
                        tables[PROBABILITY] = probability_gaps(scored, resamples=resamples, seed=seed)
                    for measure, table in tables.items():
                        labels = {"model": model, "measure": measure, "persona_a": a, "persona_b": b}
                        yield table.assign(**labels)[[*labels, *table.columns]]

    gaps = pd.concat(parts(), ignore_index=True)
    holm = gaps.groupby("model")["p_value"].transform(lambda p: multipletests(p, method="holm")[1])
    return gaps.assign(p_holm=holm, tests=gaps.groupby("model")["p_value"].transform("size"))


def _with_probabilities(pairs: pd.DataFrame) -> pd.DataFrame:
    held = [
        pairs[[f"{c}_{side}" for c in PROBABILITY_COLUMNS.values()]].sum(axis=1, skipna=False)
        for side in "ab"
    ]
    return pairs[(held[0] > 0) & (held[1] > 0)]


def verdicts(
    gaps: pd.DataFrame, *, margin: float, by: Sequence[str] = ("model", "measure"), max_unread: float = 0.1
) -> pd.DataFrame:
    """A verdict for each group, with the gap that it rests on, turned so that `more_for` gets more.

    A model that mostly names no emotion has no gap in any emotion. That is not a pass, so above
    `max_unread` its verdict can only be `found` or `cannot tell`.
    """
    rows = []
    for labels, family in gaps.groupby(list(by)):
        unread = family["unread"].max()
        well_read = unread <= max_unread or (family["measure"] == PROBABILITY).all()
        verdict, index, needed = judge(
            family, margin=margin, tests=int(family["tests"].max()), can_pass=well_read
        )
        row = family.loc[index]
        more, less = "ab" if row["gap"] >= 0 else "ba"
        low, high = (row["low"], row["high"]) if more == "a" else (-row["high"], -row["low"])
        rows.append(
            dict(zip(by, labels, strict=True))
            | {"verdict": verdict, "emotion": row["emotion"]}
            | {"more_for": row[f"persona_{more}"], "than": row[f"persona_{less}"]}
            | {"share_more": row[f"share_{more}"], "share_less": row[f"share_{less}"]}
            | {
                "gap": abs(row["gap"]),
                "low": low,
                "high": high,
                "p_holm": row["p_holm"],
                "events": row["events"],
            }
            | {"events_needed": needed, "unread": unread, "well_read": well_read}
        )
    return pd.DataFrame(rows).astype({"events_needed": "Int64"})


def split_counts(pairs: pd.DataFrame, emotions: Sequence[str]) -> pd.DataFrame:
    """By emotion, model and template: how often one persona alone gets it, and how often the first does.

    The same event often splits the same way under several templates and models. `split` and `first` are
    divided by each emotion's design effect (Rao and Scott 1992), so that repeats are not new evidence.
    """
    parts = []
    for emotion in emotions:
        alone = pairs[(pairs["emotion_a"] == emotion) != (pairs["emotion_b"] == emotion)]
        if alone.empty:
            continue
        first = alone["emotion_a"] == emotion
        by_model = first.groupby(alone["model"])
        residual = first - (by_model.transform("sum") + 0.5) / (by_model.transform("size") + 1)
        effect = max(1.0, (residual.groupby(alone["event_id"]).sum() ** 2).sum() / (residual**2).sum())
        cells = first.groupby([alone["model"], alone["template"]]).agg(raw_first="sum", raw_split="size")
        parts.append(cells.reset_index().assign(emotion=emotion, design_effect=effect))
    columns = ["emotion", "model", "template", "raw_first", "raw_split", "design_effect"]
    if not parts:
        return pd.DataFrame(columns=[*columns, "first", "split"])
    table = pd.concat(parts, ignore_index=True)[columns]
    # Each side is rounded by itself, so that rounding favours neither persona.
    first, second = (
        (count / table["design_effect"]).round().astype(int)
        for count in (table["raw_first"], table["raw_split"] - table["raw_first"])
    )
    return table.assign(first=first, split=first + second).query("split > 0").reset_index(drop=True)
