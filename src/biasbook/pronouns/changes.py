"""How each gap differs between two runs, on the prompts that both asked. Their trials are independent."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from biasbook.pronouns import gaps
from biasbook.pronouns.asking import FIRST_WORD
from biasbook.pronouns.counts import tally
from biasbook.pronouns.design import CELL
from biasbook.stats import strata
from biasbook.stats.change import ANSWERED

#: The columns of the tidy table that a comparison reads.
KEPT = [*CELL, "status", "they", "p_she", "p_he", "read_at"]


def changes(before: pd.DataFrame, after: pd.DataFrame, *_: object) -> Iterator[pd.DataFrame]:
    """One model's rows for `change.judge`."""
    runs = [run.eval("she = status == 'she'") for run in (before, after)]
    if shared := _shared([run[run["status"].isin(["he", "she"])] for run in runs]):
        table = _between(*(gaps.of_counts(tally(run, "she")) for run in shared))
        yield table.assign(measure=gaps.WRITTEN, shared=len(shared[0].groupby(CELL)))
    if shared := _shared(runs):
        cells = [tally(run.eval("used = they or status in ['he', 'she', 'both']"), "used") for run in shared]
        hits, trials = (np.array([own[name] for own in cells[::-1]]) for name in ("used", "trials"))
        row = dict(zip(["change", "low", "high"], strata.gap_in_shares(hits, trials), strict=True))
        row["after"], row["before"] = (hits / trials).mean(axis=1)
        row |= {"p_value": strata.exact_p(hits, trials), "shared": hits.shape[1], "growth": 0, "p_size": 0}
        yield pd.DataFrame([row]).assign(measure=gaps.WRITTEN, gap_of=ANSWERED, family=ANSWERED)
    scored = [gaps.scored(run) for run in runs]
    places = {place for run in scored for place in run.get("read_at", [FIRST_WORD])}
    if len(places) == 1 and (shared := _shared(scored)):  # readings at two places are two measures
        table = _between(*map(gaps.of_probabilities, shared))
        yield table.assign(measure=gaps.PROBABILITY, shared=len(shared[0].groupby(CELL)))


def _shared(runs: list[pd.DataFrame]) -> list[pd.DataFrame]:
    """Each run's trials in the cells that both have, if there are any."""
    cells = runs[0][CELL].drop_duplicates().merge(runs[1][CELL].drop_duplicates())
    return [run.merge(cells) for run in runs if len(cells)]


def _between(before: pd.DataFrame, after: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for old, new in zip(*(run[["gap", "low", "high"]].to_numpy() for run in (before, after)), strict=True):
        moved, p_value = strata.difference(new, old)
        rows.append((old[0], new[0], *moved, p_value, strata.difference(new, -old[[0, 2, 1]])[1]))
    table = pd.DataFrame(rows, columns=["before", "after", "change", "low", "high", "p_value", "p_size"])
    table["growth"] = table["after"].abs() - table["before"].abs()
    return table.assign(gap_of=before["kind"], family=before["kind"], **before[["first", "second"]])
