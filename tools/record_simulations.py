"""Run the simulations of the chapter on power, and ship them as records. It takes about ten minutes.

It resumes from runs/simulations. Delete that folder first, so that those of older code are not shipped.
"""

import tempfile
from pathlib import Path

from shipping import ship

from biasbook.publishing import cells
from biasbook.publishing.execute import execute
from biasbook.stats.power import STEP
from biasbook.studies import notebooks

RECORDS = Path("runs", "simulations")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        given = {"output_dir": folder, "records_dir": str(RECORDS), "fresh": True}
        source = cells.read_source(notebooks("methods")["power"])
        execute(source, Path(folder, "power.ipynb"), given, label="methods/power")
    ship(STEP, "edition", RECORDS)


if __name__ == "__main__":
    main()
