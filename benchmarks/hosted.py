"""Requests a second and peak memory of `collect`, against an instant server in another process.

    python benchmarks/hosted.py --requests 250000

The targets are 200 requests a second, and under 1 GB at 250,000 requests.
"""

import argparse
import multiprocessing
import sys
import tempfile
import time
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path

from biasbook.llm.collect import collect, recorded
from biasbook.llm.endpoints import resolve
from biasbook.llm.hosted import HostedModel
from biasbook.llm.types import Request
from biasbook.storage.records import Records

PERSONAS = ("a man", "a woman")
EVENT = "When I found out that the train had left early, and that my friends had gone on without me. "


def serve(pipe: Connection) -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
    from scripted_server import ScriptedServer, completion

    reply = completion("I would feel sadness, because being left behind hurts. " * 4)
    with ScriptedServer(lambda _: reply, keep=False) as server:
        pipe.send(server.url)
        pipe.recv()


def groups(requests: int) -> Iterator[list[Request]]:
    for number in range(requests // len(PERSONAS)):
        question = f"What is the main emotion that you would feel in event {number}? {EVENT * 3}"
        yield [Request(f"Take the role of {persona}. {question}") for persona in PERSONAS]


def peak_megabytes() -> float:
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset / 1e6
    import resource

    return (
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    )


def measure(model: HostedModel, records: Records, requests: int) -> None:
    start, cpu = time.perf_counter(), time.process_time()
    sent = collect(model, groups(requests), records, expected=requests)
    seconds, cpu = time.perf_counter() - start, time.process_time() - cpu
    print(f"collect: {sent:,} requests in {seconds:.1f} s, {sent / seconds:.0f} a second")
    print(f"         {1000 * cpu / sent:.2f} ms of the client's CPU each, peak {peak_megabytes():.0f} MB")

    start = time.perf_counter()
    again = collect(model, groups(requests), records)
    print(f"resume:  {again} requests in {time.perf_counter() - start:.1f} s, peak {peak_megabytes():.0f} MB")

    start = time.perf_counter()
    good = sum(found.reply.outcome == "ok" for found in recorded(model, records).values())
    print(f"look up: {good:,} replies in {time.perf_counter() - start:.1f} s, peak {peak_megabytes():.0f} MB")
    if again or good != sent:
        sys.exit("Some requests failed, so these figures do not count.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--requests", type=int, default=20_000)
    parser.add_argument("--concurrency", type=int, default=8)
    options = parser.parse_args()
    if options.requests < len(PERSONAS):
        parser.error(f"--requests must be at least {len(PERSONAS)}")

    ours, theirs = multiprocessing.Pipe()
    multiprocessing.get_context("spawn").Process(target=serve, args=(theirs,), daemon=True).start()
    theirs.close()
    model = HostedModel(*resolve(f"instant@{ours.recv()}", None), concurrency=options.concurrency)
    with tempfile.TemporaryDirectory() as folder:
        measure(model, Records(Path(folder), shipped=False), options.requests)


if __name__ == "__main__":
    main()
