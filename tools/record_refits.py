"""Make the sensitivity refits that the published edition needs, and ship their summaries as records.

It resumes from runs/refits. Delete that folder first, so that summaries of older models are not shipped.
With --only, it makes what those runs lack, and keeps what is shipped.
"""

import argparse
import tempfile
from pathlib import Path

from shipping import ship, unpack

from biasbook.publishing import edition
from biasbook.publishing.run import run as run_study
from biasbook.stats.refits import STEP

RECORDS = Path("runs", "refits")


def main() -> None:
    runs = {run.name: run for run in edition.runs() if "sensitivity" in run.study.steps.Params.model_fields}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=runs)
    if only := parser.parse_args().only:
        unpack(STEP, "edition", RECORDS)
    for run in map(runs.get, only or runs):
        with tempfile.TemporaryDirectory() as folder:
            where = {"output_dir": folder, "records_dir": RECORDS, "fresh": True}
            run_study(run.study, list(run.chapters), run.study.steps.Params.parse(run.given | where))
    ship(STEP, "edition", RECORDS)


if __name__ == "__main__":
    main()
