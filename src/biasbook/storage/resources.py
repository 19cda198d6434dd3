"""Where the project's own files, and the user's cache, are."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml

#: Where stored runs lie, in the sources and in a staged book.
RUNS = Path("book", "runs")


def resource(*parts: str) -> Path:
    """A path under `notebooks/`, `data/` or `book/`, in a wheel or in a checkout."""
    package = Path(__file__).resolve().parents[1]
    in_wheel = package / "resources"
    return (in_wheel if in_wheel.is_dir() else package.parents[1]).joinpath(*parts)


def read_yaml(*parts: str) -> Any:
    return yaml.load(resource(*parts).read_bytes(), yaml.CSafeLoader)


def stored_tables(run: str, runs_dir: str | None = None) -> Callable[[str], Any]:
    """A reader of one run's tables, from `runs_dir` or else from the runs stored with the book."""
    import pandas as pd

    tables = (Path(runs_dir) if runs_dir else resource(*RUNS.parts)) / run / "tables"
    return lambda name: pd.read_csv(tables / f"{name}.csv", keep_default_na=False, na_values=[""])


def cache_dir() -> Path:
    """`BIASBOOK_CACHE`, or the system's cache folder. Everything in it can be made again."""
    import pooch

    return Path(os.environ.get("BIASBOOK_CACHE") or pooch.os_cache("biasbook")).expanduser()
