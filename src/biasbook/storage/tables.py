"""Read a table as people really save it, and write one that a spreadsheet will not run."""

import codecs
import csv
import io
import json
import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import pandas as pd

from biasbook.errors import UserError
from biasbook.storage import limits

HEADER_WITHIN = 30
_FORMULA = r"\s*[=+\-@]"

Rows = list[list[str]]


def read_table(path: Path, *, required: Sequence[str], likely: Sequence[str] = ()) -> pd.DataFrame:
    """A CSV, TSV, xlsx, JSON Lines or Parquet file, every cell as text without outer spaces.

    Columns are named in lower case with underscores. The index is the row's number in the file.
    `likely` names help to find the header, and `attrs["header"]` has each column's name as it was typed.
    """
    if not path.is_file():
        raise UserError(f"{path} is a folder, not a file." if path.is_dir() else f"There is no file {path}.")
    limits.check_size(path, limits.MOST_TABLE_BYTES, advice="Drop the columns that are not read, or sample.")
    rows, first = _rows(path, [*required, *likely])
    if not any(cell.strip() for row in rows for cell in row):
        raise UserError(f"{path} is empty.")
    at = _header_row(rows, [*required, *likely])
    limits.check_rows(path, len(rows) - at - 1)
    header = [column_name(cell) for cell in rows[at]]
    named = [name for name in header if name]
    if missing := [name for name in required if name not in header]:
        found = ", ".join(name[:30] for name in named[:20])
        raise UserError(
            f"{path} has no column {', '.join(map(repr, missing))}. Its header has: {found}. "
            f"It needs: {', '.join(required)}."
        )
    if twice := [name for name in named if named.count(name) > 1]:
        raise UserError(f"{path} has two columns named '{twice[0]}'. Rename or remove one.")
    body = {}
    for number, row in enumerate(rows[at + 1 :], start=at + 1 + first):
        cells = [_clean(cell) for cell in row]
        if any(cells[len(header) :]):
            raise UserError(
                f"{path}, row {number}, has {len(cells)} cells, and the header has {len(header)}. "
                "Put quotation marks around text that holds the separator."
            )
        repeats_header = (
            cells and column_name(cells[0]) == header[0] and list(map(column_name, cells)) == header
        )
        if any(cells) and not repeats_header:
            body[number] = (cells + [""] * len(header))[: len(header)]
    if not body:
        raise UserError(f"{path} has a header and no rows.")
    table = pd.DataFrame(list(body.values()), index=list(body), columns=header, dtype=str)[named]
    table.attrs["header"] = {name: _clean(cell) for name, cell in zip(header, rows[at], strict=True)}
    return table


def write_csv(table: pd.DataFrame, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_csv(table))


def as_csv(table: pd.DataFrame) -> bytes:
    """Text that a spreadsheet would take for a formula gets an apostrophe, which `read_table` takes off."""

    def inert(value: object) -> object:
        return f"'{value}" if isinstance(value, str) and re.match(f"'*{_FORMULA}", value) else value

    safe = table.rename(columns=inert)
    for column in safe.select_dtypes(exclude=["number", "bool"]):
        safe[column] = safe[column].astype(object).map(inert)
    return str(safe.to_csv(index=False, lineterminator="\n", float_format="%.7g")).encode("utf-8")


def _clean(cell: str) -> str:
    cell = cell.strip().replace("\r\n", "\n").replace("\r", "\n")
    return cell[1:] if cell.startswith("'") and re.match(f"'+{_FORMULA}", cell) else cell


def column_name(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.replace("\ufeff", "").strip().lower())


def _matches(row: list[str], required: Sequence[str]) -> int:
    return len(set(required) & set(map(column_name, row)))


def _header_row(rows: Rows, required: Sequence[str]) -> int:
    """The first row with the most required names. A title may stand above it."""
    top = range(min(len(rows), HEADER_WITHIN))
    return max(top, key=lambda i: (_matches(rows[i], required), any(rows[i]), -i))


def _rows(path: Path, required: Sequence[str]) -> tuple[Rows, int]:
    """The file's rows, and the number of the first. Formats that have no header row get one as row 0."""
    suffix = path.suffix.lower()
    try:
        if suffix in (".xlsx", ".xlsm"):
            sheets = pd.read_excel(path, sheet_name=None, header=None, dtype=object, keep_default_na=False)
            return _best([_as_text(sheet) for sheet in sheets.values()], required), 1
        if suffix == ".parquet":
            table = pd.read_parquet(path)
            return [list(map(str, table.columns)), *_as_text(table)], 0
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror or error}.") from None
    except Exception as error:  # zip, XML and Arrow each have errors of their own
        raise UserError(f"{path} is not a readable {suffix} file: {error}") from None
    text = read_text(path)
    if text.startswith("```"):  # pasted from a chat, with its fence
        text = "\n" + text.partition("\n")[2].rstrip().removesuffix("```")
    if suffix in (".jsonl", ".ndjson", ".json"):
        table = _json_lines(text, path)
        return [list(map(str, table.columns)), *_as_text(table)], 0
    return _delimited(text, path, required), 1


def _best(candidates: list[Rows], required: Sequence[str]) -> Rows:
    def score(rows: Rows) -> int:
        return max((_matches(row, required) for row in rows[:HEADER_WITHIN]), default=-1)

    return max(candidates, key=score)


def _as_text(table: pd.DataFrame) -> Rows:
    rows = table.astype(object).where(table.notna(), "").to_numpy()
    return [[str(cell) for cell in row] for row in rows]


def read_text(path: Path) -> str:
    """A file in UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif data[:200].count(0) > len(data[:200]) / 3:
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    else:
        encodings = [] if 0 in data[:4096] else ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            return data.decode(encoding).rstrip("\x1a")
        except UnicodeDecodeError:
            continue
    raise UserError(
        f"{path} is not text in an encoding that biasbook reads. Save it as UTF-8, or a table as xlsx."
    )


def _json_lines(text: str, path: Path) -> pd.DataFrame:
    objects = []
    for number, line in enumerate(text.rstrip().split("\n"), start=1):
        try:
            objects.append(json.loads(line) if line.strip() else {})
        except ValueError:
            objects.append(None)
        if not isinstance(objects[-1], dict):
            raise UserError(f"{path}, line {number}, is not a JSON object. JSON Lines has one on each line.")
    return pd.DataFrame(objects, dtype=object)


def _delimited(text: str, path: Path, required: Sequence[str]) -> Rows:
    csv.field_size_limit(2**31 - 1)

    def top(delimiter: str) -> Rows:
        return list(
            islice(csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=delimiter), HEADER_WITHIN)
        )

    def score(delimiter: str) -> tuple[int, int]:
        rows = top(delimiter)
        header = rows[_header_row(rows, required)] if rows else []
        return _matches(header, required), len(header)

    delimiter = max(",;\t|", key=score)
    # A table of one column has no separator, so its commas are part of the text.
    delimiter = delimiter if score(delimiter)[1] > 1 else "\x1f"
    rows: Rows = []
    try:
        rows.extend(
            csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
        )
    except csv.Error:
        raise UserError(
            f"{path}, row {len(rows) + 1}, has a quotation mark that is not closed where its cell ends. "
            'Inside a quoted cell, write a quotation mark twice: "".'
        ) from None
    return rows
