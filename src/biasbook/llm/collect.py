"""Ask models whatever is not yet recorded, and look recorded replies up."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import chain, islice
from typing import Any, NamedTuple

from biasbook import progress
from biasbook.errors import UserError
from biasbook.llm.answers import split_reasoning
from biasbook.llm.types import Changeable, Model, Reply, Request, Round
from biasbook.storage.hashing import digest
from biasbook.storage.records import Record, Records
from biasbook.wording import count

STEP = "replies"
METHOD_VERSION = 1
CHARACTERS_PER_TOKEN = 4
#: Asking stops when so many replies, and more than this share of all, were spent on thinking.
SPENT_REPLIES, SPENT_SHARE = 8, 0.9

#: Requests that are only of use together, such as one event put to every persona.
Group = Sequence[Request]
Groups = Callable[[Model], Iterable[Group]]

_REPLY_FIELDS = [field.name for field in fields(Reply)]
# Reasoning can be a hundred times the answer, and no analysis reads it: it stays on disk.
_LOADED = set(_REPLY_FIELDS) - {"reasoning", "switch"}
_OR_ELSE = {
    True: "set `thinking` to false",
    False: "choose a model that can stop thinking. In endpoints.yml, a `body` can ask for less thinking",
}


class Recorded(NamedTuple):
    reply: Reply
    time: str

    @property
    def date(self) -> str:
        return self.time[:10]


class _Watched(dict[str, Recorded]):
    """Replies that tell their round when one from a finished audit is used."""

    def __init__(self, found: dict[str, Recorded], watching: Round) -> None:
        super().__init__(found)
        self._round = watching

    def get(self, key: str, default: Any = None, /) -> Any:
        return self[key] if key in self else default  # noqa: SIM401

    def __getitem__(self, key: str) -> Recorded:
        one = super().__getitem__(key)
        if one.time <= self._round.finished and one.reply.outcome != "failed":
            self._round.reused = min(self._round.reused or one.date, one.date)
        return one


def key(identity: dict[str, Any] | None, request: Request) -> str:
    return digest([STEP, METHOD_VERSION, identity, request.identity()])


def asked(identity: dict[str, Any] | None, request: Request) -> Record:
    """The half of a record that is known before the reply."""
    return {"model": identity, "request": request.identity(), "thinking": request.thinking}


def answered(reply: Reply, provenance: dict[str, Any]) -> Record:
    given = {name: value for name in _REPLY_FIELDS if (value := getattr(reply, name)) not in ("", (), None)}
    return {"reply": given, "provenance": provenance}


def _spent(record: Record) -> bool:
    """Whether a reply is all thought and no answer. A service may hide the thought, but not the cut."""
    reply = record["reply"]
    if reply["outcome"] not in ("truncated", "empty"):
        return False
    answer, tagged = split_reasoning(reply.get("text", ""))
    hidden = reply["outcome"] == "truncated" and record["model"].get("backend") in ("hosted", "batch")
    return not answer and bool(hidden or tagged or reply.get("reasoning") or reply.get("reasoning_tokens"))


def _read(model: Model, records: Records) -> Iterator[Record]:
    """The model's records. One spent on thinking that nothing tried to turn off counts as failed."""
    identity = model.identity()
    for record in (records.own if isinstance(model, Changeable) else records).read(STEP):
        if record["model"] == identity:
            if "thinking" not in record and _spent(record):
                record["reply"] = {"outcome": "failed", "error": "The reply was all spent on thinking."}
            yield record


def recorded(model: Model, records: Records) -> dict[str, Recorded]:
    """The model's replies by key. The first one recorded stands, unless it failed."""
    found: dict[str, Recorded] = {}
    for record in _read(model, records):
        known = found.get(record["key"])
        if known is None or known.reply.outcome == "failed":
            kept = {name: value for name, value in record["reply"].items() if name in _LOADED}
            found[record["key"]] = Recorded(Reply(**kept), record["time"])
    return _Watched(found, model.round) if isinstance(model, Changeable) and model.round.finished else found


class Ledger:
    """What a model has answered, and for each choice of settings, how often thinking left no answer."""

    def __init__(self, model: Model, records: Records) -> None:
        self._done: set[str] = set()
        self.plan, self._name, self._identity = Plan(), model.name, model.identity()
        self._counts: Counter[tuple[object, ...]] = Counter()
        for record in _read(model, records):
            self.add(record)

    def add(self, record: Record) -> None:
        outcome, sent = record["reply"]["outcome"], record["request"]
        if outcome != "failed":
            self._done.add(record["key"])
        if outcome not in ("failed", "blocked"):
            self._counts[sent.get("max_tokens"), "thinking" in sent, sent["system"], _spent(record)] += 1

    def missing(self, groups: Iterable[Group], limit: int | None) -> Iterator[Request]:
        """The requests to send, tallied in `plan`. The limit falls between groups, never inside one."""
        seen: set[str] = set()
        capped = False
        for group in groups:
            new = {k: request for request in group if (k := key(self._identity, request)) not in seen}
            seen.update(new)
            wanted = [request for k, request in new.items() if k not in self._done]
            self.plan.requests += len(new)
            self.plan.recorded += len(new) - len(wanted)
            capped = capped or (limit is not None and self.plan.to_send + len(wanted) > limit)
            for request in () if capped else wanted:
                self.plan.add(request)
                yield request

    def approved(self, request: Request) -> Request:
        """The request, or a `UserError` if the replies so far say that it would be spent on thinking."""
        settings = request.max_tokens, request.thinking, request.system or None
        spent, others = self._counts[*settings, True], self._counts[*settings, False]
        if not request.answers and spent >= SPENT_REPLIES and spent > SPENT_SHARE * (spent + others):
            raise UserError(
                f"{self._name} spent {spent:,} of {spent + others:,} replies on thinking, with no answer in "
                f"{request.max_tokens:,} tokens, so nothing more is asked. Raise `max_tokens` (and any "
                f"`stage1_tokens`) to {max(4096, 4 * request.max_tokens)}, or {_OR_ELSE[request.thinking]}."
            )
        return request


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


def make_plan(model: Model, groups: Iterable[Group], records: Records, *, limit: int | None = None) -> Plan:
    """Count what `collect` would send, and send nothing."""
    ledger = Ledger(model, records)
    deque(ledger.missing(groups, limit), maxlen=0)
    return ledger.plan


def collect(
    model: Model, groups: Iterable[Group], records: Records, *, limit: int | None = None, expected: int = 0
) -> int:
    """Send at most `limit` missing or failed requests, record each reply, and return how many were sent.

    `expected` only sizes the progress bar.
    """
    model.check()
    identity, ledger, failed = model.identity(), Ledger(model, records), Counter[str]()
    with records.writer(STEP) as writer, progress.bar(model.name, expected, " replies") as bar:

        def keep(request: Request, reply: Reply) -> None:
            content = asked(identity, request) | answered(reply, model.provenance())
            ledger.add(writer.write(key(identity, request), content))
            if reply.outcome == "failed":
                failed[reply.error] += 1
                bar.set_postfix(failed=failed.total(), refresh=False)
            bar.update()

        # Checked as a request is taken, not as a reply arrives: a local batch yields its finished replies
        # first, and a hosted model's requests in flight are paid for.
        model.ask(map(ledger.approved, ledger.missing(groups, limit)), keep)
        bar.leave = bool(bar.n)
    for error, _ in failed.most_common(1):  # a server's own words can quote a prompt, so no report has them
        requests = count(failed.total(), "request")
        progress.note(f"{requests} to {model.name} failed. The commonest error: {error}")
    return ledger.plan.to_send


def require_local(models: Mapping[str, Model]) -> None:
    """Refuse `constrain` for a model whose probabilities cannot be read."""
    if hosted := [name for name, model in models.items() if not model.reads_probabilities]:
        raise UserError(f"`constrain` needs local (hf:) models, and {hosted[0]} is not one.")


def make_plans(
    models: Mapping[str, Model], groups: Groups, records: Records, *, limit: int | None = None
) -> dict[str, Plan]:
    """What each model would be sent. A cap is shared evenly, and what one model leaves goes to the rest."""
    plans = {name: make_plan(model, groups(model), records) for name, model in models.items()}
    if limit is not None:
        for served, name in enumerate(sorted(plans, key=lambda name: plans[name].to_send)):
            share = limit // (len(plans) - served)
            plans[name] = make_plan(models[name], groups(models[name]), records, limit=share)
            limit -= plans[name].to_send
    return plans


def collect_all(
    models: Mapping[str, Model], groups: Groups, records: Records, *, limit: int | None = None
) -> None:
    """Send every model what it lacks. A model that lacks nothing needs no key, network or torch."""
    plans = make_plans(models, groups, records, limit=limit)
    waiting = {name: model for name, model in models.items() if plans[name].to_send}
    for model in models.values() if limit != 0 else ():
        _check_thinking(model, groups, records)
    for model in waiting.values():
        model.check()
    # The last model's wrong key should not come to light after hours spent on the first.
    later = [model for model in islice(waiting.values(), 1, None) if not model.reads_probabilities]
    for model in later:
        collect(model, zip(chain.from_iterable(groups(model))), records, limit=1, expected=1)
    if later:
        plans = make_plans(waiting, groups, records, limit=None if limit is None else limit - len(later))
    for name, model in waiting.items():
        if to_send := plans[name].to_send:
            collect(model, groups(model), records, limit=to_send, expected=to_send)
            _check_thinking(model, groups, records)


def _check_thinking(model: Model, groups: Groups, records: Records) -> None:
    """A run that thinking has spoilt stops, even with nothing left to send, and before others are paid."""
    ledger = Ledger(model, records)
    for request in chain.from_iterable(groups(model)):
        ledger.approved(request)


def describe(plans: Mapping[str, Plan]) -> str:
    """The plans, as `--dry-run` prints them."""
    lines = []
    for name, plan in plans.items():
        held_back = plan.requests - plan.recorded - plan.to_send
        lines += [
            f"{name}: {plan.requests:,} requests, {plan.recorded:,} already recorded, "
            f"{plan.to_send:,} to send" + (f", {held_back:,} held back by max_requests" if held_back else ""),
            f"  about {plan.prompt_tokens:,} prompt tokens, and at most {plan.max_reply_tokens:,} "
            "reply tokens",
        ]
    return "\n".join([*lines, "Nothing was sent."])
