"""The split that keeps the offline coder honest: it is written on one half, and scored on the other."""

import pandas as pd

from biasbook.storage.hashing import digest


def held_out(rationales: pd.Series) -> pd.Series:
    """Whether each rationale is in the scoring half. It goes by the text, so copies stay together."""
    return rationales.map(lambda text: int(digest(["half", " ".join(text.split())]), 16) % 2 == 1)
