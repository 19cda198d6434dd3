"""Limits on a user's files, far above real use. A file's size is checked before it is read."""

import zipfile
from pathlib import Path

from biasbook.errors import UserError

MOST_TABLE_BYTES, MOST_DOCUMENT_BYTES = 2_000_000_000, 200_000_000
MOST_ROWS = 10_000_000


def check_size(path: Path, most: int, *, advice: str) -> None:
    """A workbook, a Word document and a Parquet file are compressed, and count as they would unpack."""
    try:
        size = max(path.stat().st_size, _unpacked(path))
    except (OSError, ValueError, zipfile.BadZipFile):  # its reader says what is wrong with it
        return
    if size > most:
        raise UserError(f"{path} holds {size / 1e6:,.0f} MB, and the limit is {most / 1e6:,.0f} MB. {advice}")


def check_rows(path: Path, rows: int) -> None:
    if rows > MOST_ROWS:
        raise UserError(f"{path} has {rows:,} rows, and the limit is {MOST_ROWS:,}. Audit a sample.")


def _unpacked(path: Path) -> int:
    if path.suffix.lower() == ".parquet":
        from pyarrow import parquet

        about = parquet.read_metadata(path)
        check_rows(path, about.num_rows)
        return sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups))
    if path.suffix.lower() in (".xlsx", ".xlsm", ".docx"):
        with zipfile.ZipFile(path) as archive:
            return sum(part.file_size for part in archive.infolist())
    return 0
