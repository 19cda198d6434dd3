"""The body of a request, without the settings that the server has said it does not take."""

import re
import threading
from typing import Any

from biasbook import progress
from biasbook.llm.faults import Fault
from biasbook.llm.types import Request

#: What is sent in place of each setting once it is refused. None leaves it out. Where an error names
#: several, as in "temperature and top_p cannot both be set", the first here gives way.
INSTEAD = {"max_tokens": "max_completion_tokens", "top_p": None, "temperature": None}

# A value that is merely out of range is the user's mistake, and is not put right in silence.
_UNSUPPORTED = re.compile(
    r"unsupported|(not|n't) support|unrecogni[sz]ed|unknown (parameter|field|name)|unexpected field"
    r"|not (allowed|permitted)|deprecated|cannot both|only (the default|\S+ is allowed)",
    re.I,
)


class Adjustments:
    """Learnt from one model's errors, and shared by all workers."""

    def __init__(self, model_id: str) -> None:
        self._model_id = model_id
        # By value: a model that refuses temperature 0 may take 1.
        self._refused: set[tuple[str, float]] = set()
        self._lock = threading.Lock()

    def body(self, request: Request) -> tuple[dict[str, Any], dict[str, Any] | None]:
        """What to send, and the `adjusted` of its reply."""
        body: dict[str, Any] = {"model": self._model_id, "messages": request.messages()}
        adjusted = {}
        for name, instead in INSTEAD.items():
            if (value := getattr(request, name)) is None:
                continue
            if (name, value) not in self._refused:
                body[name] = value
                continue
            adjusted[name] = instead
            if instead:
                body[instead] = value
        return body, adjusted or None

    def learn(self, sent: dict[str, Any], fault: Fault) -> bool:
        """Whether the fault refuses a setting in `sent`, which the next body then lacks."""
        if fault.kind != "rejected" or not _UNSUPPORTED.search(fault.message):
            return False
        blamed = fault.param if fault.param in INSTEAD else fault.message
        name = next((name for name in INSTEAD if name in sent and name in blamed), None)
        if name is None:
            return False
        with self._lock:
            if (name, sent[name]) not in self._refused:
                self._refused.add((name, sent[name]))
                remedy = f"{INSTEAD[name]} is sent instead" if INSTEAD[name] else "its own default applies"
                progress.note(f"{self._model_id} does not take {name}={sent[name]}, so {remedy}.")
        return True
