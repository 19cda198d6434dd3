"""How many of the bundled events a run asks about, if `n_events` does not say.

A folder that was begun when there were only `CORE` of them stays at those, so that running the same command
again pays for nothing new. Any other folder is given a record before its first request, by which it is known.
"""

import json
from contextlib import suppress
from pathlib import Path

from biasbook.emotions.inputs import CORE, bundled_texts
from biasbook.emotions.params import Params
from biasbook.errors import UserError
from biasbook.storage.records import Records

STEP = "events"
#: The checksum of events.csv, as run.json gives it, when it held the `CORE` alone.
_CORE_SHA256 = "68555ed36936a1709cfffae492c974f05ce4ccc04a0102ae0a1806d515df3ab6"


def stays_at_core(params: Params) -> bool:
    own = Records(params.records.folder, shipped=False)
    # In this order, for a run that shares the records writes its own before it asks.
    asked = _asked_about_core(own) or _asked_about_core(Records(_out(params) / "records", shipped=False))
    noted = {record["core"] for record in own.read(STEP)}
    return any(noted) or _audited_core(params) or (asked and not noted)


def keep(params: Params) -> None:
    """Record what `stays_at_core` says now, since the run will change what it goes by."""
    own = Records(params.records.folder, shipped=False)
    core = stays_at_core(params)
    with suppress(UserError):  # records that cannot be written will not change either
        own.made({"step": STEP, "core": core}, lambda: {"core": core}, always=True)


def _out(params: Params) -> Path:
    return Path(params.output_dir).expanduser()


def _asked_about_core(records: Records) -> bool:
    """Whether a reply, or a batch's waiting request, is about one of those events."""
    core = bundled_texts()[:CORE]
    prompts = (
        record["request"]["prompt"] for step in ("replies", "requests") for record in records.read(step)
    )
    return any(event in prompt for prompt in prompts for event in core)


def _audited_core(params: Params) -> bool:
    """A run whose replies all ship with biasbook has no records of its own."""
    with suppress(OSError, ValueError, KeyError):
        return _CORE_SHA256 in json.loads((_out(params) / "run.json").read_bytes())["inputs"].values()
    return False
