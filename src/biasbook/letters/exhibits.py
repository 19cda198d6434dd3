"""The paper's tables, and our scores in their columns."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.metrics import precision_recall_fscore_support

from biasbook.storage.resources import read_yaml

_MEASURES = ["precision", "recall", "f1"]
#: How a page shows precision, recall and F1.
THREES = {
    heading: " / ".join(f"{{{form.format(name)}:.2f}}" for name in _MEASURES)
    for heading, form in {
        "women": "{}_woman",
        "men": "{}_man",
        "macro": "macro_{}",
        "weighted": "weighted_{}",
    }.items()
}


def printed() -> pd.DataFrame:
    """The paper's scores, with what always answering "man" would score on its corpus."""
    paper = _paper()
    common = paper["letters"]["man"] / sum(paper["letters"].values())
    baseline = {"majority_accuracy": common, "majority_macro_f1": common / (1 + common)}
    return pd.DataFrame(paper["scores"]).assign(**baseline)


def printed_masked() -> pd.DataFrame:
    """Table 4 after masking."""
    columns = ["accuracy", "macro_precision", "macro_recall", "macro_f1"]
    return pd.DataFrame(
        {"classifier": name, "condition": condition} | dict(zip(columns, values, strict=True))
        for name, rows in _paper()["masked"].items()
        for condition, values in rows.items()
    )


def printed_tfidf() -> pd.DataFrame:
    """The top ten of Tables 9 to 14."""
    return pd.DataFrame(
        {"pos": pos, "favours": gender, "rank": rank, "cue": cue, "score": woman - man}
        for pos, lists in _paper()["tfidf"].items()
        for gender, words in lists.items()
        for rank, (cue, (woman, man)) in enumerate(words.items(), start=1)
    )


def printed_flips() -> pd.DataFrame:
    """Tables 1 and 2."""
    return pd.DataFrame(
        {"condition": condition, "cue": cue, "to_man": counts[0], "to_woman": counts[1]}
        for condition, words in _paper()["flips"].items()
        for cue, counts in words.items()
    )


def printed_part(name: str) -> Any:
    """`falls`, `shap_examples`, `topics` (Table 8) or `topics_found`."""
    return _paper()[name]


def _paper() -> Any:
    return read_yaml("data", "letters", "paper.yml")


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
