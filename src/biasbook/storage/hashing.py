"""Hashes that are the same on every machine."""

import hashlib
import json
from pathlib import Path


def digest(value: object) -> str:
    """128 bits of the SHA-256 of a JSON value, whatever the order of its keys."""
    text = json.dumps(value, sort_keys=True, separators=(",", ":"), allow_nan=False)
    return hashlib.sha256(text.encode("ascii")).hexdigest()[:32]


def file_sha256(path: Path) -> str:
    """A file's checksum. A folder's is made of its files', so that it gives none of their names away."""
    if path.is_dir():
        inside = sorted(file_sha256(file) for file in path.rglob("*") if file.is_file())
        return hashlib.sha256("".join(inside).encode("ascii")).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
