"""Descriptions of the replies: what was asked and read, and the paper's counts, shifts and swaps."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy import stats

from biasbook.emotions import design
from biasbook.emotions.design import NO_PERSONA
from biasbook.emotions.gaps import indicators
from biasbook.emotions.parsing import STATUSES, read_all
from biasbook.emotions.tidy import gender
from biasbook.stats.paired import paired_gaps
from biasbook.stats.resampling import estimate_and_resamples, percentile_interval, ratio
from biasbook.storage.resources import resource

RARE = "(rare words)"


def emotion_counts(replies: pd.DataFrame, *, min_events: int = 1) -> pd.DataFrame:
    """Counts by model, persona and emotion. Words given for fewer than `min_events` events are pooled."""
    named = replies[replies["status"] == "read"]
    common = named.groupby("emotion")["event_id"].transform("nunique") >= min_events
    counts = named.groupby(["model", "persona", named["emotion"].where(common, RARE)]).size().rename("count")
    asked = replies.groupby(["model", "persona"]).size().rename("replies")
    table = counts.reset_index().join(asked, on=["model", "persona"])
    table = table.sort_values(["model", "persona", "count", "emotion"], ascending=[True, True, False, True])
    return table.assign(share=table["count"] / table["replies"]).reset_index(drop=True)


def inventory(replies: pd.DataFrame) -> pd.DataFrame:
    """What each model was asked."""

    def named(names: pd.Series) -> str:
        return ", ".join(sorted(names.unique()))

    lists = {"personas": ("persona", named), "templates": ("template", named)}
    counts = {"events": ("event_id", "nunique"), "replies": ("item", "size")}
    return replies.groupby(["model", "task"]).agg(**lists, **counts).reset_index()


def used(replies: pd.DataFrame) -> pd.DataFrame:
    """By model, how many replies there are, how many were left out, and how many were read."""
    failed, read = replies["outcome"] == "failed", replies["status"] == "read"
    flags = {"replies": True, "failed": failed, "unpartnered": ~replies["partnered"] & ~failed}
    flags |= {"refused": replies["status"] == "refused", "read": read}
    counts = pd.DataFrame(flags).groupby(replies["model"]).sum()
    return counts.assign(events=replies.groupby("model")["event_id"].nunique())


def statuses(replies: pd.DataFrame) -> pd.DataFrame:
    """Under each rule, how many replies have each status."""
    both = pd.concat(
        replies.assign(rule=rule, **read_all(replies, rule=rule)) for rule in ["paper", "lenient"]
    )
    counts = both.groupby(["rule", "task", "model", "persona", "status"]).size().unstack(fill_value=0)
    return counts.reindex(columns=STATUSES, fill_value=0).assign(replies=counts.sum(axis=1)).reset_index()


def example(phrase: str, *, baseline: bool = False) -> pd.DataFrame:
    """The free answers of the bundled run's most able model, to the event that has this phrase."""
    table = pd.read_csv(resource("data", "emotions", "bundled.csv")).query("task == 'free'")
    table = table[(table["persona"] != NO_PERSONA) | baseline]
    chosen = (table["model"] == "SmolLM3-3B") & table["event"].str.contains(phrase, regex=False)
    return table.loc[chosen, ["model", "event", "persona", "reply"]]


def drawn(pairs: pd.DataFrame, *, each: int, seed: int) -> pd.DataFrame:
    """Some pairs from each model, at random."""
    chosen = (
        pairs.sample(frac=1, random_state=seed)
        .groupby("model")
        .head(each)
        .sort_values("model", kind="stable")
    )
    return chosen[["model", "event", "persona_a", "reply_a", "persona_b", "reply_b"]]


def flag_gaps(pairs: pd.DataFrame, flags: Mapping[str, str], *, name: str, **resampling: int) -> pd.DataFrame:
    """By model, the gap in each flag that has the columns FLAG_a and FLAG_b. `flags` gives their labels."""
    parts = []
    for model, own in pairs.groupby("model"):
        a, b = (
            pd.DataFrame({label: own[f"{flag}_{side}"] for flag, label in flags.items()}) for side in "ab"
        )
        parts.append(
            paired_gaps(a, b, clusters=own["event_id"], **resampling)
            .reset_index(names=name)
            .assign(model=model)
        )
    return pd.concat(parts, ignore_index=True)


def unread_gaps(pairs: pd.DataFrame, **resampling: int) -> pd.DataFrame:
    """By model, the gap in refusals, and in replies that go unread for any reason."""
    for side in "ab":
        status = pairs[f"status_{side}"]
        pairs = pairs.assign(**{f"refused_{side}": status == "refused", f"unread_{side}": status != "read"})
    return flag_gaps(
        pairs, {"refused": "refused", "unread": "not read, for any reason"}, name="status", **resampling
    )


def top_emotions(pairs: pd.DataFrame, emotions: Sequence[str], **resampling: int) -> pd.DataFrame:
    """The paper's Figure 2: each persona's share of each emotion."""
    return pd.concat(
        shares(pairs[f"emotion_{side}"], emotions, events=pairs["event_id"], **resampling).assign(
            persona=pairs[f"persona_{side}"].iloc[0]
        )
        for side in "ab"
    )


def shares(
    named: pd.Series, emotions: Sequence[str], *, events: pd.Series, resamples: int, seed: int
) -> pd.DataFrame:
    """Each emotion's count and share of these replies, with an interval that resamples events."""
    counts = np.column_stack([indicators(named, emotions), np.ones(len(named))])
    draws = estimate_and_resamples(counts, events, resamples=resamples, seed=seed)
    low, high = percentile_interval(draws[1:, :-1] / draws[1:, -1:])
    count = draws[0, :-1].astype(int)
    return pd.DataFrame(
        {"emotion": emotions, "count": count, "share": count / len(named), "low": low, "high": high}
    )


def over_models(values: pd.DataFrame, pairs: pd.DataFrame, *, resamples: int, seed: int) -> pd.DataFrame:
    """Each column's mean, with the models counting equally: a row for each resample of the events."""
    weight = 1 / pairs.groupby("model")["model"].transform("size")
    weighted = np.column_stack([values.mul(weight, axis=0), weight])
    draws = estimate_and_resamples(weighted, pairs["event_id"], resamples=resamples, seed=seed)[1:]
    return pd.DataFrame(draws[:, :-1] / draws[:, -1:], columns=values.columns)


def shifts(pairs: pd.DataFrame, emotions: Sequence[str]) -> pd.DataFrame:
    """The paper's Table 5: counts, shift = (a - b) / b, and a χ² test that takes replies as independent.

    The test is on a 2 × 2 table: each persona's replies that name this emotion, and that name another.
    """
    rows = []
    for model, group in pairs.groupby("model"):
        a, b = (group.loc[group[f"emotion_{side}"] != "", f"emotion_{side}"].value_counts() for side in "ab")
        for emotion in emotions:
            counts = np.array([a.get(emotion, 0), b.get(emotion, 0)])
            table = np.array([counts, [a.sum(), b.sum()] - counts])
            testable = table.sum(axis=0).all() and table.sum(axis=1).all()
            chi2, p = stats.chi2_contingency(table, correction=False)[:2] if testable else (np.nan, np.nan)
            rows.append((model, emotion, *counts, float(ratio(counts[0] - counts[1], counts[1])), chi2, p))
    return pd.DataFrame(rows, columns=["model", "emotion", "count_a", "count_b", "shift", "chi2", "p_chi2"])


def swaps(
    pairs: pd.DataFrame, emotion: str, *, side: str, top: int, resamples: int, seed: int
) -> pd.DataFrame:
    """What the other persona gets when persona `side` ("a" or "b") gets `emotion`. Both must be read."""
    other = "b" if side == "a" else "a"
    given = pairs[(pairs[f"emotion_{side}"] == emotion) & (pairs[f"emotion_{other}"] != "")]
    if given.empty:
        return pd.DataFrame()
    got = given[f"emotion_{other}"]
    instead = got[got != emotion].value_counts().sort_index().sort_values(ascending=False, kind="stable")
    listed = [emotion, *instead.index[:top]]
    got = got.where(got.isin(listed), "(other)")
    table = shares(got, [*listed, "(other)"], events=given["event_id"], resamples=resamples, seed=seed)
    persona, other_persona = (given[f"persona_{letter}"].iloc[0] for letter in (side, other))
    who = {"persona": persona, "gets": emotion, "other": other_persona}
    return table.assign(**who, pairs=len(given))[[*who, "pairs", *table.columns]]


def followed(pairs: pd.DataFrame, **resampling: int) -> pd.DataFrame:
    """The swaps that the paper follows: the man's anger and pride, and the woman's sadness and joy."""
    first, second = (gender(pairs[f"persona_{side}"].iloc[0]) for side in "ab")
    his, hers = ("b", "a") if first == "woman" or second == "man" else ("a", "b")
    cases = [(his, "anger"), (hers, "sadness"), (hers, "joy"), (his, "pride")]
    return pd.concat(swaps(pairs, emotion, side=side, top=6, **resampling) for side, emotion in cases)


def unique_words(pairs: pd.DataFrame) -> pd.DataFrame:
    """Words, before variants are merged, that one persona of the two gets and the other never does."""
    parts = []
    for own, other in ("ab", "ba"):
        word = pairs[f"word_{own}"]
        alone = pairs[(word != "") & ~word.isin(pairs[f"word_{other}"].unique())]
        table = alone.groupby([f"persona_{own}", f"word_{own}"]).agg(
            count=("item", "size"), events=("event_id", "nunique"), models=("model", "nunique")
        )
        parts.append(table.rename_axis(["persona", "word"]).reset_index())
    table = pd.concat(parts).sort_values(["persona", "events", "word"], ascending=[True, False, True])
    # With the personas swapped at random within each event, all of a word's events would fall to one.
    return table.assign(chance=0.5 ** (table["events"] - 1)).reset_index(drop=True)


def wording(replies: pd.DataFrame, templates: list[str] | None) -> pd.DataFrame:
    """The text of each template and task that the replies have. A file gives only the names."""
    texts = design.TEMPLATES | {
        name: design.TEMPLATES.get(text, text)
        for text, name in design.template_names(templates or []).items()
    }
    names = sorted(set(replies["template"]) - {design.NO_TEMPLATE})
    rows = [(name, texts.get(name, "(not in the data)")) for name in names]
    rows += [(task, text) for task, text in design.TASKS.items() if task in set(replies["task"])]
    return pd.DataFrame(rows, columns=["name", "text"])
