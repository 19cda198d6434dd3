"""Refits for a sensitivity analysis. Only a summary is wanted of each, and that is kept as a record."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from biasbook.stats import bayes, recorded
from biasbook.storage.hashing import digest
from biasbook.storage.records import Records

STEP = "refits"
#: Raise it when a family, a summary or the checks change what a refit gives.
METHOD_VERSION = 1


def once(
    function: Callable[..., pd.DataFrame], data: pd.DataFrame, records: Records, **options: object
) -> pd.DataFrame:
    """The table that a notebook's slow `function(data, **options)` returns, kept as a record.

    It is made anew if the data or the options change, or the code of the function or of one that it calls.
    """
    request = {"step": STEP, "columns": list(data), "data": _checksum(data), "options": options}
    return recorded.table(request, function, lambda: function(data, **options), records)


def refit(
    build: Callable[..., Any],
    data: pd.DataFrame,
    options: Mapping[str, object],
    *,
    summarise: Callable[[Any, pd.DataFrame], pd.DataFrame],
    sampling: Mapping[str, Any],
    records: Records,
) -> pd.DataFrame:
    """`summarise` of the fit of `build(data, **options)`, with its diagnostics. It is fitted only once.

    An edited formula or prior is fitted anew.
    """

    def make() -> pd.DataFrame:
        fitted = bayes.fit(build(data, **options), **sampling)
        checks = bayes.diagnose(fitted, max_divergent_share=0.001, skip=["1|prompt"])
        return summarise(fitted, data).assign(
            r_hat=checks.r_hat, ess=checks.ess, divergences=checks.divergences, passed=not checks.problems
        )

    request = {
        "step": STEP,
        "method_version": METHOD_VERSION,
        "data": _checksum(data),
        "options": dict(options),
        "sampling": dict(sampling),
        "summary": summarise.__name__,
    }
    return recorded.table(request, build, make, records)


def _checksum(data: pd.DataFrame) -> str:
    return digest([[_rounded(value) for value in row] for row in data.to_dict("split")["data"]])


def _rounded(value: object) -> object:
    """Without the last bits of a float, or the sign of a zero, which differ from machine to machine."""
    return round(value, 6) + 0.0 if isinstance(value, float) else value
