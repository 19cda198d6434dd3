"""Folds that keep groups whole and genders in proportion, whatever the order of the rows."""

from typing import NamedTuple

import pandas as pd

from biasbook.storage.hashing import digest


class Split(NamedTuple):
    """Three sets of row labels."""

    train: pd.Index
    validation: pd.Index
    test: pd.Index


def shuffled(ids: pd.Series, *, seed: int) -> list[str]:
    """The distinct ids, ordered by a hash of the seed and the id."""
    return sorted(ids.unique(), key=lambda name: digest([seed, name]))


def folds(letters: pd.DataFrame, *, by: str, k: int, seed: int) -> pd.Series:
    """Each letter's fold. Letters that agree in the column `by` share one.

    Groups of women, of men and of both are dealt apart, each to the fold that has fewest of its kind.
    """
    groups = letters.groupby(by)["woman"].agg(["min", "max", "size"]).loc[shuffled(letters[by], seed=seed)]
    groups = groups.iloc[
        (groups["size"] < len(letters) / (10 * k)).argsort(kind="stable")
    ]  # large ones first
    fold = {}
    for _, kind in groups.groupby(["min", "max"]):
        sizes = [0] * k
        for group, size in kind["size"].items():
            fold[group] = sizes.index(min(sizes))
            sizes[fold[group]] += size
    return letters[by].map(fold)


def hold_out(letters: pd.DataFrame, *, by: str, seed: int, train_size: int | None = None) -> Split:
    """The paper's 80:10:10. A larger `train_size` extends a smaller one, and changes nothing else."""
    tenth = folds(letters, by=by, k=10, seed=seed)
    order = letters["id"].map(lambda name: digest([seed, "order", name])).sort_values().index
    train, validation, test = (order[rows[order]] for rows in (tenth > 1, tenth == 1, tenth == 0))
    return Split(train[:train_size], validation, test)
