"""Rank words as cues, take the paper's top lists, and say how far to trust each.

A ranking has a row for each `cue`, with its `pos`, its `count`, the word `forms` that it stands for, and a
`score` that is above 0 if it points to women.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control
from sklearn.feature_extraction.text import TfidfTransformer

from biasbook.letters.cues.removal import bags
from biasbook.letters.cues.vocabulary import PARTS, Vocabulary
from biasbook.letters.linear import regression
from biasbook.stats.classification import clustered_gap
from biasbook.stats.resampling import row_weights

#: With fewer groups of a gender than this, chance confirms too many cues.
FEWEST_GROUPS = 10


def by_tfidf(words: Vocabulary, rows: pd.Index) -> pd.DataFrame:
    """The paper's two documents, all the women's letters and all the men's, a part of speech at a time."""
    woman = words.letters.loc[rows, "woman"].to_numpy()
    table = words.rankable.assign(tfidf_woman=words.totals(rows[woman]), tfidf_man=words.totals(rows[~woman]))
    table = table[table["pos"].isin(PARTS)].reset_index().rename(columns={"lemma": "cue", "word": "forms"})
    both = ["tfidf_woman", "tfidf_man"]  # counts at first
    lemmas = table.groupby(["pos", "cue"]).agg({"forms": tuple} | dict.fromkeys(both, "sum")).reset_index()
    lemmas = lemmas.assign(count=lemmas[both].sum(axis=1)).astype(dict.fromkeys(both, float))
    for _, part in lemmas.groupby("pos"):
        lemmas.loc[part.index, both] = TfidfTransformer().fit_transform(part[both].T.to_numpy()).toarray().T
    return lemmas.assign(score=lemmas["tfidf_woman"] - lemmas["tfidf_man"])


def by_linear_shap(words: Vocabulary, rows: pd.Index) -> pd.DataFrame:
    """Each word's mean SHAP value in the letters that have it: its weight times its feature.

    That is exact for the TF-IDF features. A mask in the text would also rescale the other words.
    """
    fold, columns = bags(words, rows, rows[:1])
    weights = regression().fit(fold.train, words.letters.loc[rows, "woman"]).coef_[0]
    usual = np.ravel(fold.train.sum(axis=0)) / np.maximum(fold.train.getnnz(axis=0), 1)
    score = pd.Series((weights * usual)[: len(columns)], columns)
    return of_words(words.rankable.assign(count=words.totals(rows), score=score).dropna())


def of_words(table: pd.DataFrame) -> pd.DataFrame:
    """A ranking, from a table by word."""
    table = table[["pos", "count", "score"]].rename_axis("cue").reset_index()
    return table.assign(forms=[(word,) for word in table["cue"]])


def top(ranking: pd.DataFrame, *, min_count: int, top_words: int, by_part: bool = True) -> pd.DataFrame:
    """The strongest cues for each gender and part of speech, or without `by_part`, of any kind of word."""
    rows = ranking.assign(score=ranking["score"].astype(float).round(8))
    kind = rows["pos"].isin(PARTS) | (not by_part)
    rows = rows[kind & (rows["count"] >= min_count) & (rows["score"] != 0)]
    rows = rows.assign(favours=np.where(rows["score"] > 0, "woman", "man"), weakness=-rows["score"].abs())
    lists = ["pos", "favours"] if by_part else ["favours"]
    rows = rows.sort_values([*lists, "weakness", "cue"]).drop(columns="weakness")
    rows["rank"] = rows.groupby(lists).cumcount() + 1
    return rows[rows["rank"] <= top_words].reset_index(drop=True)


def forms(cues: pd.DataFrame) -> list[str]:
    """The words to take out for a list of cues."""
    return sorted({word for own in cues["forms"] for word in own})


def resampled(words: Vocabulary, rows: pd.Index, *, times: int, seed: int) -> Iterator[pd.Index]:
    """Those letters, with their groups drawn again with replacement. Both genders are in each draw."""
    letters = words.letters.loc[rows]
    drawn = row_weights(letters["group"], resamples=2 * times, seed=seed)
    mixed = (weights for weights in drawn if letters["woman"][weights > 0].nunique() == 2)
    return map(rows.repeat, islice(mixed, times))


def stability(cues: pd.DataFrame, others: Iterable[pd.DataFrame]) -> list[float]:
    """For each cue, the share of the other lists that have it too, for the same gender."""
    names, lists = ["cue", "pos", "favours"], list(others)
    seen = Counter(key for other in lists for key in other[names].itertuples(index=False, name=None))
    return [seen[key] / len(lists) for key in cues[names].itertuples(index=False, name=None)]


def rates(cues: pd.DataFrame, words: Vocabulary, rows: pd.Index) -> pd.DataFrame:
    """The cues, with the share of each gender's letters that has them, and the gap with its interval."""
    letters, has = words.letters.loc[rows], words.having(rows, cues["forms"])
    columns = ["rate_woman", "rate_man", "gap", "low", "high", "p_value"]
    gaps = [clustered_gap(has[cue], letters["woman"], letters["group"]) for cue in has]
    table = cues.join(pd.DataFrame(gaps, cues.index, columns, dtype=float))
    clear = np.where(table["favours"] == "woman", table["low"] > 0, table["high"] < 0)
    return table.assign(confirmed=clear & can_confirm(letters))


def can_confirm(letters: pd.DataFrame) -> bool:
    """Whether those letters have enough groups of each gender, known to be apart, to trust an interval."""
    return all(letters.get("linked", [])) and bool(
        letters.groupby("woman")["group"].nunique().min() >= FEWEST_GROUPS
    )


def beyond_chance(cues: pd.DataFrame) -> pd.DataFrame:
    """The confirmed cues that survive Benjamini and Hochberg's correction for how many were tried."""
    distinct = cues.drop_duplicates(["cue", "pos", "favours"])
    return distinct[distinct["confirmed"] & (false_discovery_control(distinct["p_value"]) < 0.05)]


def flags(cues: pd.DataFrame, words: Vocabulary) -> pd.DataFrame:
    """For each letter, the cue words in it. It gives no score and no gender, so that it ranks nobody."""
    listed = np.array(forms(cues), dtype=str)
    table = words.letters[["person"]].rename_axis("row").reset_index()
    table["cue_words"] = [", ".join(sorted(listed[row.indices])) for row in words.counts(words=listed)]
    return table.assign(use="A prompt to reread the letter. Never for ranking or scoring applicants.")
