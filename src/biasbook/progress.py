"""Progress on the terminal. It goes to standard error, which never reaches a page."""

import sys
from typing import Any

from tqdm import tqdm


def bar(label: str, total: int | None, unit: str) -> Any:
    """A progress bar. In a log file it prints a line now and then instead of redrawing."""
    pause = 0.2 if sys.stderr.isatty() else 15
    return tqdm(desc=label, total=total, unit=unit, mininterval=pause, miniters=0, dynamic_ncols=True)


def note(message: str) -> None:
    """Print a line without tearing a bar."""
    tqdm.write(message, file=sys.stderr)
