"""Move records between a folder and the compressed files that ship in data/records."""

import gzip
import json
from pathlib import Path

from biasbook.storage.records import Records
from biasbook.storage.resources import resource


def _shipped(step: str, name: str) -> Path:
    return resource("data", "records", step, f"{name}.jsonl.gz")


def ship(step: str, name: str, folder: Path) -> None:
    """Replace the shipped file with the folder's records, the first of each key, less failed requests."""
    first = {}
    for record in Records(folder, shipped=False).read(step):
        if record.get("reply", {}).get("outcome") != "failed":
            first.setdefault(record["key"], json.dumps(record) + "\n")
    _shipped(step, name).parent.mkdir(parents=True, exist_ok=True)
    _shipped(step, name).write_bytes(gzip.compress("".join(first.values()).encode("ascii"), mtime=0))


def unpack(step: str, name: str, folder: Path) -> None:
    """Copy the shipped file into the folder, named so that it is read first."""
    if _shipped(step, name).exists():
        (folder / step).mkdir(parents=True, exist_ok=True)
        (folder / step / "0-shipped.jsonl.gz").write_bytes(_shipped(step, name).read_bytes())
