"""A run folder: known by its marker, and used by one run at a time."""

import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from biasbook.errors import UserError

MARKER = ".biasbook"
PRIVATE = "private"
_LOCK = ".biasbook.lock"
_BEGUN = ".biasbook.begun"
_HARMLESS = {"records", _LOCK, ".DS_Store", "Thumbs.db", "desktop.ini"}


def create(folder: Path, marker: str = MARKER) -> None:
    """Make the folder, and mark it as a run's unless it already holds something else."""
    folder.mkdir(parents=True, exist_ok=True)
    if all(path.name in _HARMLESS for path in folder.iterdir()):
        (folder / marker).touch()


def remove(paths: Iterable[Path]) -> None:
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


@contextmanager
def claim(folder: Path, *, marker: str = MARKER, kind: str = "run") -> Iterator[None]:
    """Hold the folder for a run or a sweep. The system frees the lock however the process ends."""
    try:
        create(folder, marker)
        if not (folder / marker).exists():
            raise UserError(
                f"{folder} holds other files and is not a {kind} folder. Give -o a new or empty folder."
            )
        lock = FileLock(folder / _LOCK).acquire(timeout=0)
    except Timeout:
        raise UserError(
            f"Another {kind} is using {folder}. Wait for it, or give -o another folder; "
            "two runs can share their replies through records_dir."
        ) from None
    except OSError as error:
        raise UserError(f"Cannot use {folder} as the {kind} folder: {error.strerror}.") from None
    with lock:
        yield


def begin(folder: Path) -> None:
    """Mark the folder's outputs as older than an audit that has begun."""
    (folder / _BEGUN).touch()


def finish(folder: Path) -> None:
    (folder / _BEGUN).unlink(missing_ok=True)


def unfinished(place: Path) -> bool:
    """Whether an audit of the folder, or of a study's folder in it, was stopped, failed or is waiting."""
    inside = [] if (place / "run.json").exists() else list(place.glob(f"*/{_BEGUN}"))
    return (place / _BEGUN).exists() or bool(inside)


def write_new(files: Mapping[Path, bytes], *, advice: str) -> None:
    """Write files to hand out. If any exists with other content, which may be somebody's work, write none."""
    for path, content in files.items():
        if path.exists() and not (path.is_file() and path.read_bytes() == content):
            raise UserError(f"{path} exists, and is not what would be written. Nothing was changed. {advice}")
    try:
        for path, content in files.items():
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None
