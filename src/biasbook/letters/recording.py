"""Make the records that the chapters will look up, and drop the weights of other finished fits."""

from collections.abc import Sequence

from biasbook.letters import flips, splits, synthetic, topics
from biasbook.letters.classifiers import open_transformers
from biasbook.letters.fits import listed, retrain
from biasbook.letters.params import MASKED, Params
from biasbook.letters.splits import Split
from biasbook.letters.tidy import load
from biasbook.letters.tuned import Tuned
from biasbook.letters.vocabulary import Vocabulary
from biasbook.storage import folder


def record(params: Params, chapters: Sequence[str]) -> None:
    letters = load(params).grouped()
    split = splits.hold_out(letters, by="group", seed=params.seed, train_size=params.train_size)
    models = open_transformers(params)
    wanted = {"degendered"} if list(chapters[1:]) == ["4_topics"] else {"original", "degendered"}
    words = {condition: Vocabulary(letters, condition) for condition in wanted}
    if params.topics and "4_topics" in chapters:  # first, for it is the quickest to fail
        found = topics.find_topics(words["degendered"], params)
    elif len(wanted) == 1:
        return
    fits = [
        Tuned(model, words[name], split) for model in models for name in model.conditions if name in wanted
    ]
    blind = [fit for fit in fits if fit.condition == "degendered"]
    if "3_cues" in chapters:
        for fit in fits:
            fit.rankings()
        for fit in blind[:1]:
            fit.explain(synthetic.example())
        for fit in blind:
            _remove_cues(fit, split)
    if params.topics and "4_topics" in chapters and blind:
        topics.fuse(blind[0], found)
    if models and len(wanted) > 1:
        keys = tuple(fit.identity["fit"] for fit in fits)
        stale = [path for path in models[0].weights_folder.glob("*") if not path.name.startswith(keys)]
        folder.remove(path for path in stale if path.is_file() and "resume" not in path.name)


def _remove_cues(fit: Tuned, split: Split) -> None:
    for condition in fit.model.removals:
        after = retrain(fit, condition, split)
        if condition in MASKED:
            rows = flips.turned(fit.letters["woman"], fit.result.scores, after.scores)
            flips.by_cue(fit, listed(fit, condition, split), rows)
