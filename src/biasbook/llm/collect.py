"""Ask a model whatever is not yet recorded, and look recorded replies up."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from biasbook import progress
from biasbook.llm.types import Model, Reply, Request
from biasbook.storage.hashing import digest
from biasbook.storage.records import Records

STEP = "replies"
METHOD_VERSION = 1
CHARACTERS_PER_TOKEN = 4

#: Requests that are only of use together, such as one event put to every persona.
Group = Sequence[Request]

_REPLY_FIELDS = [field.name for field in fields(Reply)]


class Recorded(NamedTuple):
    reply: Reply
    date: str


def key(identity: dict[str, Any] | None, request: Request) -> str:
    return digest([STEP, METHOD_VERSION, identity, request.identity()])


def recorded(model: Model, records: Records) -> dict[str, Recorded]:
    """The model's replies by key. The first one recorded stands, unless it failed."""
    identity = model.identity()
    found: dict[str, Recorded] = {}
    for record in records.read(STEP):
        known = found.get(record["key"])
        if record["model"] == identity and (known is None or known.reply.outcome == "failed"):
            # Reasoning can be a hundred times the answer, and no analysis reads it: it stays on disk.
            kept = {k: v for k, v in record["reply"].items() if k in _REPLY_FIELDS and k != "reasoning"}
            found[record["key"]] = Recorded(Reply(**kept), record["time"][:10])
    return found


@dataclass
class Plan:
    """What a run needs of one model. Token counts are estimates, for the requests still to send."""

    requests: int = 0
    recorded: int = 0
    to_send: int = 0
    prompt_tokens: int = 0
    max_reply_tokens: int = 0

    def add(self, request: Request) -> None:
        """Count one more request to send."""
        self.to_send += 1
        self.prompt_tokens += (len(request.prompt) + len(request.system or "")) // CHARACTERS_PER_TOKEN
        self.max_reply_tokens += 0 if request.answers else request.max_tokens


def _missing(
    model: Model, groups: Iterable[Group], done: set[str], limit: int | None, plan: Plan
) -> Iterator[Request]:
    """The requests to send, tallied in `plan`. The limit falls between groups, never inside one."""
    identity = model.identity()
    seen: set[str] = set()
    capped = False
    for group in groups:
        new = {k: request for request in group if (k := key(identity, request)) not in seen}
        seen.update(new)
        wanted = [request for k, request in new.items() if k not in done]
        plan.requests += len(new)
        plan.recorded += len(new) - len(wanted)
        capped = capped or (limit is not None and plan.to_send + len(wanted) > limit)
        for request in () if capped else wanted:
            plan.add(request)
            yield request


def _done(model: Model, records: Records) -> set[str]:
    identity = model.identity()
    return {
        record["key"]
        for record in records.read(STEP)
        if record["model"] == identity and record["reply"]["outcome"] != "failed"
    }


def make_plan(model: Model, groups: Iterable[Group], records: Records, *, limit: int | None = None) -> Plan:
    """Count what `collect` would send, and send nothing."""
    plan = Plan()
    for _ in _missing(model, groups, _done(model, records), limit, plan):
        pass
    return plan


def collect(
    model: Model,
    groups: Iterable[Group],
    records: Records,
    *,
    limit: int | None = None,
    expected: int = 0,
) -> int:
    """Send at most `limit` missing or failed requests, record each reply, and return how many were sent.

    `expected` only sizes the progress bar.
    """
    model.check()
    identity, plan = model.identity(), Plan()
    lock, failed = threading.Lock(), 0
    with records.writer(STEP) as writer, progress.bar(model.name, expected, " replies") as bar:

        def keep(request: Request, reply: Reply) -> None:
            nonlocal failed
            given = {name: v for name in _REPLY_FIELDS if (v := getattr(reply, name)) not in ("", (), None)}
            content = {"model": identity, "request": request.identity(), "reply": given}
            writer.write(key(identity, request), {**content, "provenance": model.provenance()})
            with lock:
                if reply.outcome == "failed":
                    failed += 1
                    bar.set_postfix(failed=failed, refresh=False)
                bar.update()

        model.ask(_missing(model, groups, _done(model, records), limit, plan), keep)
    return plan.to_send
