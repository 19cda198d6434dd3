"""After `biasbook build`: check the tables that it has just made against the stored ones.

Counts and words must be equal, and resampled estimates all but equal. The sampler's estimates differ from
machine to machine, so they must agree within Monte Carlo error.
"""

import sys
from pathlib import Path

import pandas as pd

from biasbook.publishing import edition

#: For each table of posterior draws: what identifies a row, and the tolerance of each column compared.
SAMPLED = {
    "pooled.csv": ("emotion", {"mean": 0.02, "hdi_low": 0.05, "hdi_high": 0.05}),
    "pooled_posterior.csv": ("term", {}),
}
#: Five standard errors of the difference between two means of 400 effective draws, in posterior sds.
MONTE_CARLO = 5 * (2 / 400) ** 0.5


def compare(fresh_path: Path, stored_path: Path) -> None:
    fresh, stored = pd.read_csv(fresh_path), pd.read_csv(stored_path)
    if stored_path.name not in SAMPLED:
        whole = list(stored.select_dtypes("integer"))
        pd.testing.assert_frame_equal(fresh, stored, rtol=1e-4, atol=1e-6)
        pd.testing.assert_frame_equal(fresh[whole], stored[whole], check_exact=True)
        return
    key, tolerances = SAMPLED[stored_path.name]
    fresh, stored = (table.set_index(key).sort_index() for table in (fresh, stored))
    pd.testing.assert_index_equal(fresh.index, stored.index)
    for column, tolerance in (tolerances or {"mean": MONTE_CARLO * stored["sd"]}).items():
        off = ~((fresh[column] - stored[column]).abs() <= tolerance)
        if off.any():
            raise AssertionError(f"{column} of {off.idxmax()} is beyond Monte Carlo error")


def main() -> None:
    problems, compared = [], 0
    for run in edition.runs():
        fresh, stored = Path("_build", "stage", edition.RUNS, run.name), run.stored
        if (fresh / "run.json").read_bytes() == (stored / "run.json").read_bytes():
            print(f"{run.name}: the build used the stored copy, so there is nothing to compare")
            continue
        for name in sorted({path.name for folder in (fresh, stored) for path in folder.glob("tables/*.csv")}):
            try:
                compare(fresh / "tables" / name, stored / "tables" / name)
                compared += 1
            except (AssertionError, FileNotFoundError) as error:
                problems.append(f"{run.name}/{name}: {error}")
    if problems:
        sys.exit("\n".join([*problems, "If the change is meant, run `biasbook build --publish`."]))
    print(f"{compared} fresh tables agree with the stored ones")


if __name__ == "__main__":
    main()
