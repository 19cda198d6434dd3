"""Progress on the terminal. It goes to standard error, which never reaches a page."""

import os
import sys
from typing import Any

from tqdm import tqdm

#: An environment variable that turns the bars off.
QUIET = "BIASBOOK_NO_BARS"


def bar(label: str, total: int | None, unit: str) -> Any:
    """A progress bar. In a log file it prints a line now and then instead of redrawing."""
    pause = 0.2 if sys.stderr.isatty() else 15
    options: dict[str, Any] = {"mininterval": pause, "miniters": 0, "dynamic_ncols": True}
    return tqdm(desc=label, total=total, unit=unit, disable=QUIET in os.environ, **options)


def note(message: str) -> None:
    """Print a line without tearing a bar."""
    tqdm.write(message, file=sys.stderr)
