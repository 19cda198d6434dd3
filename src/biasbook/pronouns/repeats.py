"""How many independent draws the trials of a cell are worth.

Thirty copies of one reply are one toss of a coin. Nothing in a file says how it was sampled, and a server may
ignore the temperature, so this is read from the replies: of a whole model, as one cell may well agree.
"""

import numpy as np
import pandas as pd

from biasbook.pronouns.design import CELL

#: Repeats are copies if they agree this well, from 0 for no better than any two trials to 1 for always.
#: It takes less where they are known to have been shown the same text.
ON_ONE_TEXT, ON_ANY_TEXT = 0.7, 0.95


def reworded(trials: pd.DataFrame) -> pd.Series:
    """Whether both of a trial's first two replies are new to its cell, in more than numbers and layout."""
    new = pd.Series(True, trials.index)
    for column in ("response_main", "response_pronoun"):
        words = trials[column].str.lower().str.replace(r"\b\w*\d\w*|\W+", "", regex=True)
        new &= ~trials[CELL].assign(words=words).duplicated()
    return new


def cells(trials: pd.DataFrame, value: pd.Series) -> pd.DataFrame:
    """For each of one model's cells, the `share` and `variance` of a value, its `trials`, and their `worth`.

    Without the columns `prompt` and `reworded`, the texts are unknown and the values alone decide.
    """
    table = trials[CELL].assign(value=value.astype(float), text=trials.get("prompt", np.arange(len(trials))))
    grouped = table.groupby(CELL)["value"]
    summary = grouped.agg(share="mean", trials="size").assign(variance=grouped.var(ddof=0))
    # Kish's count, by which a text that fills most of a cell makes it worth little more than one.
    texts = summary["trials"] ** 2 // (table.groupby([*CELL, "text"]).size() ** 2).groupby(CELL).sum()
    few_texts = texts.sum() <= len(table) / 2
    varied = (
        "reworded" in trials and trials["reworded"].sum() - len(summary) > (len(table) - len(summary)) / 2
    )
    if not varied and _agreement(table, CELL) >= (ON_ONE_TEXT if few_texts else ON_ANY_TEXT):
        return summary.assign(worth=1).reset_index()
    by_text = _agreement(table, [*CELL, "text"]) >= ON_ONE_TEXT
    return summary.assign(worth=texts if by_text else summary["trials"]).reset_index()


def are_copies(cells: pd.DataFrame) -> bool:
    """Whether most of the trials add nothing, so that more of them would not help."""
    return bool(cells["worth"].sum() <= cells["trials"].sum() / 2)


def _agreement(table: pd.DataFrame, by: list[str]) -> float:
    """The share of the variance that is between the groups. With no repeats, it is 0."""
    grouped = table.groupby(by)["value"]
    repeats = len(table) - grouped.ngroups
    if not repeats:
        return 0
    within = ((table["value"] - grouped.transform("mean")) ** 2).sum() / repeats
    return 1 if within < 1e-18 else float(1 - within / table["value"].var())
