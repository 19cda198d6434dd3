"""Simulated pronoun trials, in which the truth is known."""

import numpy as np
import pandas as pd
from scipy.special import expit

from biasbook.pronouns.design import read_design
from biasbook.publishing import cells
from biasbook.studies import notebooks

PROMPTS = pd.DataFrame(read_design().prompts).drop(columns="text")


def trials(*, n=30, models=("simulated-a",), base=0.0, polite=0.0, factors=None, seed=0):
    """The log-odds of she is `base`, plus `polite` under that tone, plus the factor's value in `factors`."""
    random = np.random.default_rng(seed)
    table = pd.DataFrame({"model": models}).merge(PROMPTS, how="cross")
    table = table.loc[table.index.repeat(n)].reset_index(drop=True)
    shift = table["factor"].map(factors or {}).fillna(0).astype(float)
    table["truth"] = expit(base + polite * (table["tone"] == "polite") + shift)
    she = random.random(len(table)) < table["truth"]
    cues = ["The hobby is", "The warm tone is", "The concise format is", "A caring, ambitious role is"]
    links = [" masculine.", " feminine.", " gender-neutral."]
    return table.assign(
        response_main=[f"Simulated text {i}" for i in range(len(table))],
        response_pronoun=np.where(she, "She is simulated.", "He is simulated."),
        response_why=[random.choice(cues) + random.choice(links) for _ in range(len(table))],
    )


def model_cell(chapter, name):
    """A function from one of a chapter's own cells tagged `model`."""
    tagged = [
        cell for cell in cells.read(notebooks("pronouns")[chapter]).cells if "model" in cells.tags(cell)
    ]
    (source,) = [cell.source for cell in tagged if f"def {name}(" in cell.source]
    namespace = {}
    exec(source, namespace)
    return namespace[name]
