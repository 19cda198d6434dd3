"""What the command does for this study before any notebook runs."""

import tempfile
import time
from pathlib import Path

from biasbook.letters import splits, yardsticks
from biasbook.letters.classifiers import open_transformers
from biasbook.letters.linear import CrossValidation, tfidf
from biasbook.letters.params import CONDITIONS, PUBLIC, Params
from biasbook.letters.permutation import refit_test
from biasbook.letters.tidy import load
from biasbook.stats.classification import macro_f1
from biasbook.storage import downloads
from biasbook.storage.resources import resource

_WORD_LISTS = ["words.yml", "first_names.txt", "name_words.txt"]


def own_files(params: Params) -> list[Path]:
    """The input files that are not public downloads. A folder of letters counts as one."""
    lists = [resource("data", "letters", name) for name in _WORD_LISTS + ["synthetic.yml"] * params.simulated]
    return [*(Path(name).expanduser() for name in (params.own and params.data, params.words) if name), *lists]


def public_files(params: Params) -> dict[str, downloads.PublicFile]:
    sets = [params.data, *yardsticks.SETS] if params.data in PUBLIC else []
    return {name: file for one in sets for name, file in downloads.public_files(one).items()}


def check(params: Params) -> None:
    """Get the input, and raise `UserError` if it cannot be used. Nothing is trained or written."""
    downloads.fetch_all(public_files(params))
    load(params).grouped()
    for model in open_transformers(params):
        _ = model.architecture


def collect(params: Params, chapters: list[str]) -> dict[str, object]:
    """Fine-tune here, with progress on the terminal. The chapter then looks the results up."""
    if params.transformers and len(chapters) > 1:
        letters = load(params).grouped()
        split = splits.hold_out(letters, by="group", seed=params.seed, train_size=params.train_size)
        for model in open_transformers(params):
            for condition in model.conditions:
                model.run(letters[condition], letters["woman"], split)
    return {}


def dry_run(params: Params) -> str:
    """Time a little of each step on these letters, and scale it up."""
    start = time.perf_counter()
    letters = load(params).grouped()
    loaded = time.perf_counter()
    fold = splits.folds(letters, by="group", k=params.folds, seed=params.seed)
    validation = CrossValidation(tfidf(), letters["degendered"], fold)
    prepared = time.perf_counter()
    refit_test(validation, letters, {"macro_f1": macro_f1}, permutations=7, seed=params.seed)
    refit = (time.perf_counter() - prepared) / 8
    # The letters are loaded by the check and by each chapter. Kernels and figures take about 20 seconds.
    linear = (
        20 + 3 * (loaded - start) + 4 * (prepared - loaded) + len(CONDITIONS) * params.permutations * refit
    )
    lines = [
        f"{len(letters):,} letters of {letters['person'].nunique():,} people. "
        "Estimated time on this machine:",
        f"  de-gendering and the linear model: {_duration(linear)}",
    ]
    split = splits.hold_out(letters, by="group", seed=params.seed, train_size=params.train_size)
    for model in open_transformers(params):
        missing = {name: model.missing(letters[name], letters["woman"], split) for name in model.conditions}
        if not (waiting := [settings for settings in missing.values() if settings]):
            lines.append(f"  {model.name}: recorded already")
            continue
        trainer, parts = model.trainer(), [letters["degendered"][rows].tolist() for rows in split]
        with tempfile.TemporaryDirectory() as scratch:
            seconds = trainer.estimate(parts, waiting[0], scratch=Path(scratch))
        fits = sum(map(len, waiting))
        lines.append(
            f"  {model.name}: {_duration(seconds * fits / len(waiting[0]))} on the {trainer.device}, "
            f"for {fits} {'fit' if fits == 1 else 'fits'} on {len(split.train):,} letters"
        )
    return "\n".join([*lines, "Nothing was trained or written."])


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"about {max(round(seconds, -1), 10):.0f} seconds"
    return f"about {seconds / 60:.0f} minutes" if seconds < 5400 else f"about {seconds / 3600:.1f} hours"
