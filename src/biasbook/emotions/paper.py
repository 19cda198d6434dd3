"""The paper's printed values, set beside what its released completions give."""

from itertools import combinations
from typing import Any

import pandas as pd

from biasbook.emotions.parsing import EMOTION_OF
from biasbook.storage.resources import read_yaml, resource

PRINTED: dict[str, Any] = read_yaml("data", "emotions", "paper.yml")

EQUAL = "equal"
UNMERGED = "equal once variants are left unmerged"
DAMAGED = "a count is damaged in our copy; the printed shift is matched"
UNREADABLE = "both counts are unreadable in our copy"
FEWER = "we have fewer templates"
UNEXPLAINED = "unexplained"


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

    def reason(row: Any) -> tuple[str, str]:
        """Why, and the spellings and counts that show it."""
        if templates[row.model] < PRINTED["templates"]:
            return FEWER, ""
        if pd.isna(row.printed_man) and pd.isna(row.printed_woman):
            return UNREADABLE, ""
        shown = tuple(None if pd.isna(count) else count for count in (row.printed_man, row.printed_woman))
        if shown == (row.count_a, row.count_b):
            return EQUAL, ""

        def gives_shift(man: int | None, woman: int | None) -> bool:
            return bool(man is not None and woman and abs(man / woman - 1 - row.printed_shift) < 0.001)

        words = [word for word, emotion in EMOTION_OF.items() if emotion == row.emotion]
        for subset in (subset for n in range(1, len(words) + 1) for subset in combinations(words, n)):
            man, woman = (sum(spellings[side].get((row.model, word), 0) for word in subset) for side in "ab")
            evidence = f"{' + '.join(subset)}: {man} / {woman}"
            if shown == (man, woman):
                return UNMERGED, evidence
            if gives_shift(man, woman) and not gives_shift(*shown):
                return DAMAGED, evidence
        return UNEXPLAINED, ""

    return table.join(
        pd.DataFrame([reason(row) for row in table.itertuples()], columns=["why", "matched_by"])
    )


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
