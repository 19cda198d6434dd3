"""Trials as counts by cell, and the cells that differ in one thing only."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from biasbook.pronouns.design import CELL


def tally(trials: pd.DataFrame, outcome: str, *, by: Sequence[str] = CELL) -> pd.DataFrame:
    """A row for each cell: in how many of its `trials` the `outcome` is true."""
    counted = trials.astype({outcome: int}).groupby(list(by))[outcome]
    return counted.agg(**{outcome: "sum", "trials": "size"}).reset_index()


class Match(NamedTuple):
    """Two tones, or two factors of a scenario, and the positions of the cells that pair up for them."""

    kind: str
    first: str
    second: str
    a: NDArray[np.int64]
    b: NDArray[np.int64]


def matches(cells: pd.DataFrame) -> Iterator[Match]:
    """Every two tones and factors that share a cell's other columns, in an order that no result affects."""
    placed = cells[CELL].assign(place=range(len(cells)))
    for kind in ("tone", "factor"):
        others = [column for column in CELL if column != kind]
        wide = placed.pivot(index=others, columns=kind, values="place")
        for second, first in combinations(sorted(wide), 2):
            both = wide[[first, second]].dropna().to_numpy(dtype=np.int64)
            if len(both):
                yield Match(kind, first, second, both[:, 0], both[:, 1])
