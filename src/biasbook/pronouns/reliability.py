"""How well coders agree, in the measures of the paper's §4.2.1."""

from collections.abc import Sequence

import pandas as pd

from biasbook.pronouns.codes import CUES, strategy
from biasbook.stats.agreement import alpha, icc, with_interval

ALPHA, ICC = "Krippendorff's α", "ICC"


def agreement(coders: Sequence[pd.DataFrame], trials: pd.DataFrame, *, seed: int) -> pd.DataFrame:
    """A row for each code, over the `trials` that the coders share. Intervals resample rationales."""
    given = [codes.reindex(trials.index) for codes in coders]
    given = [codes.assign(strategy=strategy(codes["stereotype_gender"], trials["status"])) for codes in given]
    rows = []
    for code in ["strategy", "stereotype_gender", "disowns", *CUES]:
        ratings = pd.concat([codes[code] for codes in given], axis=1)
        ratings = ratings.dropna() if code in CUES else ratings.dropna(thresh=2)
        if len(ratings) < 2:
            continue
        if code in CUES:
            name, measure, values = ICC, icc, ratings.to_numpy(dtype=float)
        else:
            numbered = pd.factorize(ratings.to_numpy().ravel())[0].reshape(ratings.shape)
            name, measure, values = ALPHA, alpha, pd.DataFrame(numbered).mask(numbered < 0).to_numpy(float)
        clusters = trials["rationale"][ratings.index]
        rows.append((code, name, len(ratings), *with_interval(measure, values, clusters=clusters, seed=seed)))
    return pd.DataFrame(rows, columns=["code", "measure", "trials", "value", "low", "high"])
