"""The paper's Tables 3 and 4, and our scores in their columns."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.metrics import precision_recall_fscore_support

from biasbook.storage.resources import read_yaml

_MEASURES = ["precision", "recall", "f1"]


def printed() -> pd.DataFrame:
    """The paper's scores, with what always answering "man" would score on its corpus."""
    paper = read_yaml("data", "letters", "paper.yml")
    common = paper["letters"]["man"] / sum(paper["letters"].values())
    baseline = {"majority_accuracy": common, "majority_macro_f1": common / (1 + common)}
    return pd.DataFrame(paper["scores"]).assign(**baseline)


def by_class(woman: ArrayLike, score: ArrayLike) -> dict[str, float]:
    """Precision, recall and F1 for each gender, and their plain and weighted means."""
    *values, support = precision_recall_fscore_support(
        woman, np.asarray(score) > 0, labels=[True, False], zero_division=0
    )
    row: dict[str, float] = {}
    for name, both in zip(_MEASURES, values, strict=True):
        row |= {f"{name}_woman": both[0], f"{name}_man": both[1]}
        row |= {f"macro_{name}": both.mean(), f"weighted_{name}": np.average(both, weights=support)}
    return row
