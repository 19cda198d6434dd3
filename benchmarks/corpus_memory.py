"""Peak memory of fine-tuning at the paper's size: 8,992 simulated letters that each fill 512 tokens.

python benchmarks/corpus_memory.py

An epoch of that takes hours on two cores. So a few batches are computed, and their frozen states are copied
in for every other letter. The tokens, the file of states, training and scoring are those of a whole run.
"""

import argparse
import tempfile
import threading
import time
from pathlib import Path

import psutil

from biasbook.letters import Params, load
from biasbook.letters.network import frozen_states
from biasbook.letters.settings import Settings
from biasbook.letters.training import FineTuner

LETTERS, TRAINED = 8992, 64


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--model", default="distilbert/distilbert-base-uncased")
    options = parser.parse_args()
    peak = 0

    def watch() -> None:
        nonlocal peak
        while True:
            peak = max(peak, psutil.Process().memory_info().rss)
            time.sleep(0.05)

    threading.Thread(target=watch, daemon=True).start()
    letters = load(Params(people=4700)).grouped().head(LETTERS)
    texts = [text * (1 + 3000 // len(text)) for text in letters["degendered"]]
    tuner = FineTuner(options.model, None, decoder=False, dtype="float32", chunks=False)
    parts = texts[:-16], texts[-16:-8], texts[-8:]
    with (
        tempfile.TemporaryDirectory(dir=".") as folder,
        tuner.prepared(*parts, scratch=Path(folder)) as pieces,
    ):
        states = frozen_states(
            tuner.body, pieces.ids([0]).to(tuner.device), pieces.mask([0]).to(tuner.device)
        ).half()
        for piece in range(TRAINED, len(pieces.tokens)):
            pieces.store([piece], states)
        tuner.fit(
            pieces,
            letters["woman"][:TRAINED].tolist(),
            Settings(32, 1, 3.7e-5, 0.03),
            seed=0,
            label="Training",
        )
        read = sum(pieces.stored([piece]).nbytes for piece in range(len(pieces.tokens)))
    print(
        f"{len(texts):,} letters: peak memory {peak / 1e9:.1f} GB, with {read / 1e9:.1f} GB of states on disk"
    )


if __name__ == "__main__":
    main()
