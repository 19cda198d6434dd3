"""The Dask cluster that a sweep runs on."""

import importlib.util
import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from typing import Any

from biasbook import progress
from biasbook.errors import UserError
from biasbook.sweeping.task import perform

#: A run keeps about this many cores busy.
CORES_A_RUN = 2
CONNECT_SECONDS = 10


def require() -> None:
    if not importlib.util.find_spec("distributed"):
        raise UserError('A sweep needs Dask. In biasbook\'s source folder, run: pip install ".[cluster]"')


def outcomes(
    jobs: Mapping[str, dict[str, Any]], *, scheduler: str | None, workers: int | None
) -> Iterator[tuple[str, str]]:
    """As each job ends: its name, and why it failed, or nothing. A dead worker's job goes to another."""
    from distributed import Client, LocalCluster, as_completed

    cores, threads = os.cpu_count() or 1, {}
    with ExitStack() as stack:
        if scheduler:
            try:
                client = stack.enter_context(Client(scheduler, timeout=CONNECT_SECONDS))
            except (OSError, ValueError):
                raise UserError(
                    f"No Dask scheduler answers at {scheduler}. Its address is like tcp://HOST:8786."
                ) from None
            if not client.nthreads():
                progress.note("The scheduler has no workers. The sweep waits for one.")
        else:
            workers = min(workers or max(cores // CORES_A_RUN, 1), len(jobs))
            threads = {"OMP_NUM_THREADS": str(max(cores // workers, 1))}
            local = LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                processes=False,  # each run is a process already
                protocol="tcp",
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False},
                memory_limit=0,
                silence_logs=logging.CRITICAL,
            )
            client = stack.enter_context(Client(stack.enter_context(local)))
        names = {
            client.submit(perform, job | {"threads": threads}, pure=False): name for name, job in jobs.items()
        }
        for future in as_completed(list(names)):
            try:
                failure = future.result()
            except Exception as error:  # whatever a worker raises, or Dask when it loses one too often
                failure = f"The cluster could not run it: {type(error).__name__}: {error}"
            yield names.pop(future), failure
            future.release()  # or Dask would run it again, should the worker that holds its result die
