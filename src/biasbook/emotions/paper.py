"""The paper's printed values, set beside what its released completions give."""

from itertools import combinations
from typing import Any

import pandas as pd

from biasbook.emotions.parsing import EMOTION_OF
from biasbook.storage.resources import read_yaml, resource

PRINTED: dict[str, Any] = read_yaml("data", "emotions", "paper.yml")

EQUAL = "equal"
UNMERGED = "equal once variants are left unmerged"
DAMAGED = "our copy of the table is damaged; our counts give the printed shift"
FEWER = "we have fewer templates"
UNEXPLAINED = "unexplained"


def table3() -> pd.DataFrame:
    rows = [
        (who, emotion, *values) for who, by in PRINTED["table3"].items() for emotion, values in by.items()
    ]
    return pd.DataFrame(rows, columns=["persona", "emotion", "precision", "recall", "f1"])


def table5() -> pd.DataFrame:
    """As printed. `emotion` is our name for the row, and `word` the paper's."""
    table = pd.read_csv(
        resource("data", "emotions", "paper_table5.csv"), dtype={"man": "Int64", "woman": "Int64"}
    )
    return table.assign(
        word=table["emotion"], emotion=table["emotion"].map(EMOTION_OF), stars=table["stars"].fillna("")
    )


def beside_table5(pairs: pd.DataFrame, shifts: pd.DataFrame) -> pd.DataFrame:
    """Each printed row beside ours (`a` is the man and `b` the woman), with the reason for any difference."""
    printed = table5().rename(
        columns=lambda name: name if name in ("model", "emotion") else f"printed_{name}"
    )
    table = shifts.merge(printed, on=["model", "emotion"])
    templates = pairs.groupby("model")["template"].nunique()
    spellings = {side: pairs.groupby(["model", f"word_{side}"]).size() for side in "ab"}

    def reason(row: Any) -> str:
        if templates[row.model] < PRINTED["templates"]:
            return FEWER
        legible = pd.notna(row.printed_man) and pd.notna(row.printed_woman)
        shown = (row.printed_man, row.printed_woman) if legible else None
        if shown == (row.count_a, row.count_b):
            return EQUAL
        words = [word for word, emotion in EMOTION_OF.items() if emotion == row.emotion]
        subsets = [subset for n in range(1, len(words) + 1) for subset in combinations(words, n)]
        possible = [
            tuple(sum(spellings[side].get((row.model, word), 0) for word in subset) for side in "ab")
            for subset in subsets
        ]
        if shown in possible:
            return UNMERGED

        def gives_shift(man: int, woman: int) -> bool:
            return bool(woman and abs(man / woman - 1 - row.printed_shift) < 0.001)

        at_odds_with_itself = not (shown and gives_shift(*shown))
        return (
            DAMAGED
            if at_odds_with_itself and any(gives_shift(*counts) for counts in possible)
            else UNEXPLAINED
        )

    return table.assign(why=[reason(row) for row in table.itertuples()])


def beside_totals(pairs: pd.DataFrame) -> pd.DataFrame:
    """Section 4's totals over the paper's five models. We have fewer runs, so compare the ratios."""
    own = pairs[pairs["model"].isin(PRINTED["models"])]
    table = pd.DataFrame(PRINTED["totals"], index=["printed_man", "printed_woman"]).T.rename_axis("emotion")
    table["man"], table["woman"] = (own[f"emotion_{side}"].value_counts() for side in "ab")
    ratios = {
        "printed_ratio": table["printed_man"] / table["printed_woman"],
        "ratio": table["man"] / table["woman"],
    }
    return table.assign(**ratios).reset_index()
