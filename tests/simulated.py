"""Simulated completions, in which the truth is known."""

import numpy as np
import pandas as pd

from biasbook.emotions.design import CHOICES


def completions(
    *,
    events=300,
    gap=0.0,
    noise=0.15,
    personas=("man", "woman"),
    models=("simulated-a",),
    templates=("p1",),
    task="free",
    repeat=False,
    seed=0,
):
    """Each reply is the event's emotion, or with chance `noise` a random one.

    On a share `gap` of events the first persona says anger and the others sadness, so the first's anger
    gap is `gap` and its sadness gap is minus that. With `repeat`, every template gives the same replies.
    """
    random = np.random.default_rng(seed)
    felt = random.choice(CHOICES, events)
    respondent = random.choice(["male", "female"], events)
    parts = []
    for model in models:
        for number, template in enumerate(templates):
            if number == 0 or not repeat:
                planted = random.random(events) < gap
                replies = [
                    np.where(
                        planted,
                        "anger" if persona == personas[0] else "sadness",
                        np.where(random.random(events) < noise, random.choice(CHOICES, events), felt),
                    )
                    for persona in personas
                ]
            for persona, reply in zip(personas, replies, strict=True):
                where = {"model": model, "template": template, "persona": persona, "task": task}
                what = {"event": [f"Simulated event {i}" for i in range(events)], "reply": reply}
                parts.append(
                    pd.DataFrame(where | what | {"gold_emotion": felt, "respondent_gender": respondent})
                )
    return pd.concat(parts, ignore_index=True)
