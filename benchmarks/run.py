"""The time and peak memory of a whole run, the command and its kernel together.

python benchmarks/run.py emotions -p data released
"""

import contextlib
import sys
import tempfile
import time

import psutil


def measure(command: list[str], cwd: str | None = None) -> str:
    start, peak = time.perf_counter(), 0
    run = psutil.Popen(command, cwd=cwd)
    while run.poll() is None:
        with contextlib.suppress(psutil.Error):  # a kernel may end while it is being read
            peak = max(
                peak, sum(process.memory_info().rss for process in [run, *run.children(recursive=True)])
            )
        time.sleep(0.1)
    if run.returncode:
        sys.exit(run.returncode)
    return f"{time.perf_counter() - start:.0f} s, peak memory {peak / 1e6:.0f} MB"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print(measure([sys.executable, "-m", "biasbook", "run", *sys.argv[1:], "-o", folder]))


if __name__ == "__main__":
    main()
