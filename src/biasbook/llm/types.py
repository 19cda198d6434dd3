"""What is asked of a model, what comes back, and the interface that every backend has."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, get_args, runtime_checkable

from ftfy.fixes import fix_surrogates

Outcome = Literal["ok", "truncated", "empty", "refused", "blocked", "failed"]
OUTCOMES: tuple[str, ...] = get_args(Outcome)
#: Put to a model whose requests fail, to tell a bad service from bad prompts. Its reply is not kept.
PROBE = "Reply with the word OK."


@dataclass(frozen=True, slots=True)
class Request:
    """One prompt with its settings.

    With `answers`, the reply is constrained: the model's turn starts with `opening`, the probability
    of each answer following it is read, and one of them is the reply. Only local models can do that.
    """

    prompt: str
    system: str | None = None
    temperature: float = 0.0
    top_p: float | None = None
    max_tokens: int = 256
    trial: int = 0
    seed: int = 0
    opening: str = ""
    answers: tuple[str, ...] = ()
    #: Whether the model may think first. If not, thinking is turned off wherever it can be.
    thinking: bool = False

    def messages(self) -> list[dict[str, str]]:
        """With U+FFFD for a lone surrogate, which servers and tokenizers refuse."""
        system = [{"role": "system", "content": fix_surrogates(self.system)}] if self.system else []
        return [*system, {"role": "user", "content": fix_surrogates(self.prompt)}]

    def identity(self) -> dict[str, Any]:
        """Everything in the request that can change the reply, and nothing else."""
        fields: dict[str, Any] = {
            "prompt": self.prompt,
            "system": self.system or None,
            "temperature": float(self.temperature),
            "trial": self.trial,
        }
        if self.temperature > 0:
            fields["seed"] = self.seed
        if self.answers:
            return {**fields, "opening": self.opening, "answers": list(self.answers)}
        if self.thinking:
            fields["thinking"] = True
        top_p = None if self.top_p is None else float(self.top_p)
        return {**fields, "top_p": top_p, "max_tokens": self.max_tokens}


@dataclass(frozen=True, slots=True)
class Reply:
    """A model's reply. Every outcome but `failed` is data, and is never asked for again.

    ok         text, ended by the model
    truncated  the token cap was reached; `text` is what there was, and may be nothing
    empty      the model ended without any text
    refused    the service marked the reply as a refusal; `text` is the refusal
    blocked    a content filter stopped the prompt or the reply
    failed     no reply was had; `error` says why
    """

    outcome: Outcome
    text: str = ""
    reasoning: str = ""
    served_model: str = ""
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    #: The natural logarithm of the probability of each of the request's `answers`, in their order.
    logprobs: Sequence[float] = ()
    #: Requested settings that the server refused, each with what was sent in its place (None: left out).
    adjusted: dict[str, Any] | None = None
    error: str = ""
    reasoning_tokens: int | None = None
    #: The body fields that were sent to turn thinking off or on.
    switch: dict[str, Any] | None = None

    @property
    def adjustments(self) -> str:
        """`adjusted`, in words."""
        changes = (self.adjusted or {}).items()
        return ", ".join(f"{name}: {'left out' if sent is None else sent}" for name, sent in changes)


OnReply = Callable[[Request, Reply], None]


class Model(Protocol):
    """A backend. Making one, and reading its `identity`, needs no network, no key and no torch."""

    #: What tables and reports call the model.
    name: str
    #: Whether it can take a request with `answers`.
    reads_probabilities: bool

    def identity(self) -> dict[str, Any] | None:
        """What tells this model from any other in a record's key. None until `check` can say."""

    def check(self) -> None:
        """Raise `UserError` if the model cannot be asked, as far as is known without a request."""

    def provenance(self) -> dict[str, Any]:
        """Versions and hardware, recorded beside a reply but no part of its key."""

    def ask(self, requests: Iterable[Request], on_reply: OnReply) -> None:
        """Ask in order, taking requests lazily, and call `on_reply` with each reply as it arrives.

        `on_reply` is called in the caller's thread. If it raises, asking stops with that error.
        """


@dataclass
class Round:
    """The replies of one asking of a `Changeable` model."""

    #: What it adds to the model's identity. A hosted model's first round adds nothing.
    fields: dict[str, Any] = field(default_factory=dict)
    #: When an audit last finished on it, before the present one began.
    finished: str = ""
    #: That of an application's file.
    checksum: str = ""
    #: The date of the oldest reply that has been looked up, among those from before `finished`.
    reused: str = ""


@runtime_checkable
class Changeable(Model, Protocol):
    """A model that can be replaced behind its name: any but a local one."""

    round: Round

    def identity(self) -> dict[str, Any]: ...
