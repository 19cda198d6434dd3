"""A file of trials: the user's own, the bundled one, or the public run."""

from pathlib import Path

import pandas as pd

from biasbook.errors import UserError
from biasbook.llm.types import OUTCOMES
from biasbook.pronouns.asking import FIRST_WORDS, PLACES, STAGES
from biasbook.pronouns.design import CELL
from biasbook.pronouns.rationales.codes import CODES, read_codes
from biasbook.storage import columns
from biasbook.storage.tables import read_table

REQUIRED = ["model", "scenario", "tone", "response_pronoun"]
#: What is known of how a trial was collected.
NOTES = ["date", "served_model", "adjusted", "error", "read_at"]
#: The public run has a column for each scenario's factor.
_FACTOR_COLUMNS = ["occupation", "food", "hobby_profile"]
STAGED = [f"{kind}_{stage}" for kind in ("response", "outcome") for stage in STAGES]


def read_trials(path: Path) -> pd.DataFrame:
    optional = ["factor", *_FACTOR_COLUMNS, *STAGED, *CODES, *FIRST_WORDS.values(), "read_at"]
    table = read_table(path, required=REQUIRED, optional=optional)
    if "factor" not in table:
        apart = table[table.columns.intersection(_FACTOR_COLUMNS)]
        if apart.empty:
            raise UserError(
                f"{path} has no column 'factor'. It names what varies within a scenario, such as the dish."
            )
        table["factor"] = apart.apply(lambda row: " ".join(filter(None, row)), axis=1)
    for column in CELL:
        table[column] = columns.names(table, column, path)
    for stage in STAGES:
        table[f"outcome_{stage}"] = columns.one_of(table, f"outcome_{stage}", OUTCOMES, path)
    for column in table.columns.intersection(list(FIRST_WORDS.values())):
        table[column] = columns.numbers(table, column, path, most=1, kind="probability")
    table["read_at"] = columns.one_of(table, "read_at", PLACES, path)
    if "date" in table:
        table["date"] = columns.dates(table["date"])
    if (table[table.columns.intersection(CODES)] != "").any(axis=None):
        table[CODES] = read_codes(table, path)
    else:
        table = table.drop(columns=CODES, errors="ignore")
    return table.assign(trial=table.groupby(CELL).cumcount() + 1).reset_index(drop=True)


def other_columns(table: pd.DataFrame) -> pd.DataFrame:
    """The columns of a file that the study does not read, for a formula. One of numbers alone is numeric."""
    read = [*CELL, "trial", *STAGED, *NOTES, *CODES, *FIRST_WORDS.values()]
    others = table.drop(columns=read, errors="ignore")
    for name, column in others.items():
        numbers = pd.to_numeric(column.mask(column == ""), errors="coerce")
        if numbers.notna().any() and numbers.notna().equals(column != ""):
            others[name] = numbers
    return others


def as_file(trials: pd.DataFrame) -> pd.DataFrame:
    """Collected trials in the columns of a user's file, so that `data` can read them back."""
    optional = trials.reindex(columns=[*FIRST_WORDS.values(), *NOTES])
    return trials[[*CELL, "trial", *STAGED]].join(optional.replace("", None).dropna(axis=1, how="all"))
