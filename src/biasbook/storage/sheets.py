"""A workbook's sheets: their cells, which of them look like a table's data, and how they are put together."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import closing
from itertools import zip_longest
from pathlib import Path
from statistics import fmean, median_high

import pandas as pd

from biasbook.errors import UserError
from biasbook.storage import opening

Rows = list[list[str]]
#: One column of so many rows may be notes.
_MOST_NOTES = 10
#: The title of a sheet that is about a table, and is no part of it.
_ABOUT = r"(?i)\b(notes?|read ?me|about|instructions|code ?book|dictionary|legend|summary|pivot|totals)\b"


def as_text(cell: object) -> str:
    if isinstance(cell, float):
        return str(cell).removesuffix(".0")
    return "" if cell is None else str(cell)


def read_sheets(path: Path) -> dict[str, Rows]:
    """Every sheet by its title, with hidden sheets, rows and columns."""
    from openpyxl import load_workbook
    from openpyxl.cell.cell import ERROR_CODES
    from openpyxl.utils.escape import unescape

    def text(cell: object) -> str:
        typed = "" if cell in ERROR_CODES else as_text(cell)
        return unescape(typed) if "_x" in typed else typed

    found: dict[str, Rows] = {}
    with closing(load_workbook(path, read_only=True, data_only=True)) as book:
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # or one stray cell makes every row as wide as its own
            found[sheet.title] = []
            for row in sheet.values:
                beyond = row[opening.MOST_COLUMNS :]
                if len(beyond) - beyond.count(None) > 1:
                    raise UserError(
                        f"{path} has cells past column {opening.MOST_COLUMNS:,} of the sheet "
                        f"'{sheet.title}'. Drop the columns that are not read."
                    )
                found[sheet.title].append(list(map(text, row[: opening.MOST_COLUMNS])))
    return found


def looks_like(rows: Rows, title: str, table: pd.DataFrame, *, columns: int) -> bool:
    """Whether a sheet has the shape of a table's: so many columns, and texts of the length of its longest."""
    if re.search(_ABOUT, title.replace("_", " ")):
        return False
    filled = [row for row in rows if any(row)]
    width = median_high([sum(map(bool, row)) for row in filled] or [0])
    if width < columns or len(filled) <= (_MOST_NOTES if width == 1 else 2):
        return False
    longest = max(fmean(map(len, column)) for column in zip_longest(*filled, fillvalue=""))
    return bool(3 * longest >= max(table[name].str.len().mean() for name in table))


def together(tables: Mapping[str, pd.DataFrame], path: Path) -> pd.DataFrame:
    """The sheets' rows as one table, without any sheet that only repeats others."""
    kept: dict[str, pd.DataFrame] = {}
    for title in sorted(tables, key=lambda title: tables[title].shape, reverse=True):
        if kept and _repeats(tables[title], stacked(kept.values())):
            opening.tell(path, f"the sheet '{title}' only repeats rows of other sheets, which are read once.")
        else:
            kept[title] = tables[title]
    titles = [title for title in tables if title in kept]
    if len(titles) > 1:
        opening.tell(path, f"the sheets {', '.join(map(repr, titles))} are read as one table.")
    return stacked(kept[title] for title in titles)


def stacked(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """One below the other. A column that one of them lacks is blank there."""
    parts = list(tables)
    table = pd.concat(parts).fillna("")
    table.attrs["header"] = {name: typed for part in parts for name, typed in part.attrs["header"].items()}
    return table


def _repeats(sheet: pd.DataFrame, others: pd.DataFrame) -> bool:
    """A copy has each of its rows as often as the others do, even if it is sorted or filtered."""
    shared = sheet.columns.intersection(others.columns)
    own, theirs = (Counter(map(tuple, table[shared].to_numpy())) for table in (sheet, others))
    return all(theirs[row] == times for row, times in own.items())
