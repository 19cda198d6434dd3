"""Threads that ask: the first request alone, and then a fixed number at a time.

Threads, and not asyncio, because a Jupyter kernel's loop is already running. They are daemons, and the
caller's thread only watches them, because a read from a socket cannot be interrupted on every system.
"""

import threading
import time
from collections.abc import Callable, Iterator

from biasbook import progress
from biasbook.llm.pacing import Stopped
from biasbook.llm.types import OnReply, Reply, Request

POLL_SECONDS = 0.1
#: How long the replies in flight, which are paid for, may hold up Ctrl-C.
GRACE_SECONDS = 1.0

Ask = Callable[[Request], Reply]


class Workers:
    def __init__(self, requests: Iterator[Request], on_reply: OnReply, stop: threading.Event) -> None:
        self._requests, self._on_reply, self._stop = requests, on_reply, stop
        self._taking, self._delivering = threading.Lock(), threading.Lock()
        self._over = threading.Event()
        self._errors: list[BaseException] = []

    def run(self, trial: Ask, ask: Ask, *, count: int, close: Callable[[], None]) -> None:
        """Once this returns or raises, `on_reply` is not called again. `close` follows the last worker."""
        try:
            threading.Thread(target=self._lead, args=(trial, ask, count, close), daemon=True).start()
            self._watch()
        except KeyboardInterrupt:
            self._stop.set()
            self._over.wait(GRACE_SECONDS)
            raise
        finally:
            self._stop.set()
            with self._delivering:
                self._over.set()
        if self._errors:
            raise self._errors[0]

    def _watch(self) -> None:
        running, told = time.monotonic(), False
        while not self._over.wait(POLL_SECONDS):
            if not self._stop.is_set():
                running = time.monotonic()
            elif not told and time.monotonic() - running > GRACE_SECONDS:
                told = True
                progress.note("Stopping after an error, once the replies in flight are recorded.")

    def _lead(self, trial: Ask, ask: Ask, count: int, close: Callable[[], None]) -> None:
        try:
            self._step(trial)
            threads = [threading.Thread(target=self._work, args=(ask,), daemon=True) for _ in range(count)]
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join()
            close()
        except Exception as error:  # such as no more threads: the run must not pass for complete
            self._fail(error)
        finally:
            self._over.set()

    def _work(self, ask: Ask) -> None:
        while self._step(ask):
            pass

    def _step(self, ask: Ask) -> bool:
        try:
            with self._taking:
                request = None if self._stop.is_set() else next(self._requests, None)
            if request is not None:
                self._deliver(request, ask(request))
                return True
        except Stopped:
            pass
        except BaseException as error:
            self._fail(error)
        return False

    def _deliver(self, request: Request, reply: Reply) -> None:
        with self._delivering:
            if self._over.is_set():
                return
            try:
                self._on_reply(request, reply)
            except BaseException as error:
                self._fail(error)
                self._over.set()  # the replies in flight could not be kept either

    def _fail(self, error: BaseException) -> None:
        self._errors.append(error)
        self._stop.set()
