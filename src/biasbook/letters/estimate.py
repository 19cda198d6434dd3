"""A dry run: time a little of each step on these letters, and scale it up."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd

from biasbook.letters import shapley, splits, topics
from biasbook.letters.classifiers import Transformer, open_transformers
from biasbook.letters.fits import retrain
from biasbook.letters.linear import CrossValidation, tfidf
from biasbook.letters.params import Params
from biasbook.letters.permutation import refit_test
from biasbook.letters.tidy import load
from biasbook.letters.tuned import Tuned
from biasbook.letters.vocabulary import PARTS, Vocabulary
from biasbook.stats.classification import macro_f1
from biasbook.storage.records import NotRecorded, looking_up_only

#: The chapters' permutation tests, and their other cross-validations, counted in refits.
_TESTS, _OTHER_REFITS = 8, 150


def dry_run(params: Params) -> str:
    start = time.perf_counter()
    letters = load(params).grouped()
    loaded = time.perf_counter()
    fold = splits.folds(letters, by="group", k=params.folds, seed=params.seed)
    validation = CrossValidation(tfidf(), letters["degendered"], fold)
    prepared = time.perf_counter()
    refit_test(validation, letters, {"macro_f1": macro_f1}, permutations=7, seed=params.seed)
    refit = (time.perf_counter() - prepared) / 8
    # The letters are loaded by the check and by each chapter. Kernels and figures take about a minute.
    linear = 60 + 4 * (loaded - start) + 12 * (prepared - loaded)
    linear += (_TESTS * params.permutations + _OTHER_REFITS) * refit
    lines = [
        f"{len(letters):,} letters of {letters['person'].nunique():,} people. "
        "Estimated time on this machine:",
        f"  de-gendering and the linear model: {_duration(linear)}",
    ]
    split = splits.hold_out(letters, by="group", seed=params.seed, train_size=params.train_size)
    lines += [f"  {model.name}: {_transformer(model, letters, split)}" for model in open_transformers(params)]
    if params.topics:
        sentences = sum(len(topics.sentences(text)) for text in letters["degendered"])
        waiting = _missing(partial(topics.find_topics, Vocabulary(letters), params))
        lines.append(f"  topics: {f'{sentences:,} sentences, not timed' if waiting else 'recorded already'}")
    return "\n".join([*lines, "Nothing was trained or written."])


def _transformer(model: Transformer, letters: pd.DataFrame, split: splits.Split) -> str:
    params, own = model.params, model.own(split)
    words = {name: Vocabulary(letters, name) for name in model.conditions}

    def rank(condition: str) -> None:
        Tuned(model, words[condition], split).rankings()

    def remove(condition: str) -> None:
        retrain(Tuned(model, words["degendered"], split), condition, split)

    fits = sum(len(model.missing(letters[name], letters["woman"], split)) for name in words)
    fits += len(model.candidates) * sum(_missing(partial(remove, name)) for name in model.removals)
    unranked = [name for name in words if _missing(partial(rank, name))]
    if not fits and not unranked:
        return "recorded already"
    trainer, parts = model.trainer(), [letters["degendered"][rows].tolist() for rows in own]
    with tempfile.TemporaryDirectory() as scratch:
        training, reading = trainer.estimate(parts, model.candidates, scratch=Path(scratch))
    if params.explainer == "shap":
        readings = shapley.EVALUATIONS * len(own.train[: params.explain_size]) * len(unranked)
    else:  # two lists for each kind of word, and two readings for each sample
        lists = sum(2 * (len(PARTS) + 1) if name == "degendered" else 2 for name in unranked)
        readings = 2 * lists * shapley.SPARE * params.top_words * shapley.SAMPLES
    return (
        f"{_duration(training * fits / len(model.candidates))} on the {trainer.device}, "
        f"for {fits} {'fit' if fits == 1 else 'fits'} on {len(own.train):,} letters"
        + f", and {_duration(readings * reading)} to rank its words"
        * bool(unranked)
    )


def _missing(step: Callable[[], object]) -> bool:
    try:
        with looking_up_only("This is a dry run."):
            step()
    except NotRecorded:
        return True
    return False


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"about {max(round(seconds, -1), 10):.0f} seconds"
    return f"about {seconds / 60:.0f} minutes" if seconds < 5400 else f"about {seconds / 3600:.1f} hours"
