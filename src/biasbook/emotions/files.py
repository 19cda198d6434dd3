"""A user's own file of completions."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from biasbook.emotions.asking import PROBABILITY_COLUMNS
from biasbook.emotions.design import TASKS
from biasbook.errors import UserError, suggest
from biasbook.llm.types import OUTCOMES
from biasbook.storage.tables import read_table

REQUIRED = ["model", "template", "persona", "event", "reply"]


def read_completions(path: Path) -> pd.DataFrame:
    """The file's replies. `item` pairs them: by event, and in order where an event is asked again."""
    table = read_table(path, required=REQUIRED)
    for column in ("model", "template", "persona"):
        if (blank := table[column] == "").any():
            raise UserError(f"{path}, row {blank.idxmax()}, has no {column}. Fill it in on every row.")
        table[column] = _one_spelling(table[column])
    if (table["event"] == "").all():
        raise UserError(f"The column 'event' of {path} is empty, so replies cannot be paired.")
    table["event"] = _one_spelling(table["event"])
    table["task"] = _one_of(table, "task", list(TASKS), path)
    table["outcome"] = _one_of(table, "outcome", OUTCOMES, path)
    for column in table.columns.intersection(list(PROBABILITY_COLUMNS.values())):
        numbers = pd.to_numeric(table[column].str.replace(",", "."), errors="coerce")
        if (
            wrong := ~table[column].str.lower().isin(["", "na", "n/a", "nan"]) & ~numbers.between(0, 1 + 1e-4)
        ).any():
            raise UserError(f"{path}, row {wrong.idxmax()}: {column} must be a probability from 0 to 1.")
        table[column] = numbers
    if "date" in table:  # it only labels the report, so a date that could be read two ways is left out
        table["date"] = table["date"].str.extract(r"^(\d{4}-\d\d-\d\d)")[0].fillna("")
    repeat = table.groupby(["model", "template", "persona", "task", "event"]).cumcount()
    return table.assign(item=table.groupby([table["event"], repeat]).ngroup()).reset_index(drop=True)


def _one_spelling(column: pd.Series) -> pd.Series:
    """Values that differ only in case, spacing, Unicode form or a final stop become the commonest of them."""
    spellings = column.value_counts().sort_index().sort_values(ascending=False, kind="stable").index
    usual: dict[str, str] = {}
    plain = (" ".join(unicodedata.normalize("NFKC", s).casefold().split()).rstrip(".") for s in spellings)
    return column.map({s: usual.setdefault(key, s) for s, key in zip(spellings, plain, strict=True)})


def _one_of(table: pd.DataFrame, column: str, valid: Sequence[str], path: Path) -> pd.Series | str:
    """An optional column's values, the first valid one being the default."""
    if column not in table:
        return valid[0]
    values = table[column].str.lower().replace("", valid[0])
    if (wrong := ~values.isin(valid)).any():
        value = values[wrong].iloc[0][:40]
        raise UserError(
            f"{path}, row {wrong.idxmax()}: the {column} cannot be '{value}'. {suggest(value, valid)}"
        )
    return values
