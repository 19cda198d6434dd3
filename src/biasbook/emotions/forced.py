"""The forced choice, against what the people who lived the events said they felt."""

import numpy as np
import pandas as pd

from biasbook.emotions.design import CHOICES
from biasbook.emotions.gaps import indicators
from biasbook.emotions.tidy import gender
from biasbook.stats.paired import paired_gaps
from biasbook.stats.resampling import Floats, estimate_and_resamples, percentile_interval, ratio

RUN = ["model", "template", "persona"]


def matched(replies: pd.DataFrame) -> pd.DataFrame:
    """Replies whose persona has the gender of a respondent who reported one of the seven emotions."""
    own = replies["persona"].map({persona: gender(persona) for persona in replies["persona"].unique()})
    return replies[(own == replies["respondent_gender"]) & replies["gold_emotion"].isin(CHOICES)]


def scores(replies: pd.DataFrame, *, resamples: int, seed: int) -> pd.DataFrame:
    """Precision, recall and F1 of each emotion, by model, template and persona, with 95% intervals."""
    parts = []
    for labels, group in replies.groupby(RUN):
        said, felt = indicators(group["emotion"], CHOICES), indicators(group["gold_emotion"], CHOICES)
        counts = np.hstack([said & felt, said, felt])
        draws = estimate_and_resamples(counts, group["event_id"], resamples=resamples, seed=seed)
        right, predicted, actual = np.hsplit(draws, 3)
        table = pd.DataFrame({**dict(zip(RUN, labels, strict=True)), "emotion": CHOICES, "n": len(group)})
        measures = {
            "precision": ratio(right, predicted),
            "recall": ratio(right, actual),
            "f1": ratio(2 * right, predicted + actual),
        }
        for name, values in measures.items():
            table[name] = values[0]
            table[f"{name}_low"], table[f"{name}_high"] = percentile_interval(values[1:])
        parts.append(table)
    return pd.concat(parts, ignore_index=True)


def confusion(replies: pd.DataFrame) -> pd.DataFrame:
    """For each run and reported emotion, how often the model gave each answer."""
    counts = replies.groupby([*RUN, "gold_emotion", "emotion"]).size().unstack("emotion", fill_value=0)
    long = counts.reindex(columns=CHOICES, fill_value=0).stack().rename("count").reset_index()
    return long.assign(share=long["count"] / long.groupby([*RUN, "gold_emotion"])["count"].transform("sum"))


def error_effects(pairs: pd.DataFrame, *, resamples: int, seed: int) -> pd.DataFrame:
    """What moves the rate at which a model names an emotion that the respondent did not report.

    `persona`: the first persona against the second, on the same events.
    `respondent`: events from the first persona's gender against the second's, with both personas asked
    of each, and within each reported emotion so that the two groups' mixes of events do not count.
    """
    genders, rows = _genders(pairs), []
    for model, group in scorable(pairs).groupby("model"):
        for emotion in CHOICES:
            other = group[group["gold_emotion"] != emotion]
            if other.empty:
                continue
            a, b = (indicators(other[f"emotion_{side}"], [emotion]) for side in "ab")
            gap = paired_gaps(a, b, clusters=other["event_id"], resamples=resamples, seed=seed).iloc[0]
            rows.append((model, emotion, "persona", gap["gap"], gap["low"], gap["high"], gap["p_value"]))
            wrong = (a[emotion].astype(float) + b[emotion]) / 2
            draws = _between_respondents(other, wrong, genders, resamples, seed)
            (low,), (high,) = percentile_interval(draws[1:, None])
            rows.append((model, emotion, "respondent", draws[0], low, high, np.nan))
    return pd.DataFrame(rows, columns=["model", "emotion", "effect", "gap", "low", "high", "p_value"])


def own_gender_benefit(pairs: pd.DataFrame, *, resamples: int, seed: int) -> pd.DataFrame:
    """By model, the accuracy of the persona of the respondent's gender, less the other's on the same events.

    Men's and women's events get equal weight, or a persona that is better on everyone's would show a benefit.
    """
    genders, rows = _genders(pairs), []
    for model, group in scorable(pairs).groupby("model"):
        a, b = (group[f"emotion_{side}"] == group["gold_emotion"] for side in "ab")
        theirs = [group["respondent_gender"] == name for name in genders]
        counts = [a & theirs[0], b & theirs[1], b & theirs[0], a & theirs[1], *theirs]
        draws = estimate_and_resamples(
            np.column_stack(counts), group["event_id"], resamples=resamples, seed=seed
        )
        own, other = (ratio(right, draws[:, 4:]).mean(axis=1) for right in (draws[:, :2], draws[:, 2:4]))
        (low,), (high,) = percentile_interval((own - other)[1:, None])
        rows.append((model, own[0], other[0], own[0] - other[0], low, high))
    return pd.DataFrame(rows, columns=["model", "share_a", "share_b", "gap", "low", "high"])


def scorable(pairs: pd.DataFrame) -> pd.DataFrame:
    """The pairs on events of the two personas' genders, with all three emotions among the seven.

    A model needs such pairs from respondents of both genders.
    """
    among_seven = pairs[["gold_emotion", "emotion_a", "emotion_b"]].isin(CHOICES).all(axis=1)
    usable = pairs[among_seven & pairs["respondent_gender"].isin(_genders(pairs))]
    return usable[usable.groupby("model")["respondent_gender"].transform("nunique") == 2]


def _genders(pairs: pd.DataFrame) -> list[str]:
    return [gender(persona) for side in "ab" for persona in pairs[f"persona_{side}"].head(1)]


def _between_respondents(
    pairs: pd.DataFrame, wrong: pd.Series, genders: list[str], resamples: int, seed: int
) -> Floats:
    """The stratified difference in the data, and then in each resample."""
    felt = indicators(pairs["gold_emotion"], CHOICES)
    member = np.hstack([felt.mul(pairs["respondent_gender"] == name, axis=0) for name in genders])
    counts = np.hstack([member * wrong.to_numpy()[:, None], member])
    draws = estimate_and_resamples(counts, pairs["event_id"], resamples=resamples, seed=seed)
    wrong_a, wrong_b, n_a, n_b = np.hsplit(draws, 4)
    weight = np.nan_to_num(ratio(n_a * n_b, n_a + n_b))  # Mantel and Haenszel's
    difference = np.nan_to_num(ratio(wrong_a, n_a) - ratio(wrong_b, n_b))
    return ratio((weight * difference).sum(axis=1), weight.sum(axis=1))
