"""What a command does with this study. `biasbook.studies.Steps` describes each step."""

from pathlib import Path

import pandas as pd

from biasbook.letters import leakage, topics
from biasbook.letters.changes import KEPT
from biasbook.letters.changes import changes as changes
from biasbook.letters.degendering import yardsticks
from biasbook.letters.finetuning.classifiers import open_transformers
from biasbook.letters.finetuning.recording import record
from biasbook.letters.forecast import dry_run as dry_run
from biasbook.letters.params import LINEAR, PUBLIC
from biasbook.letters.params import Params as Params
from biasbook.letters.tidy import Corpus, load
from biasbook.storage import downloads
from biasbook.storage.resources import resource

_WORD_LISTS = ["words.yml", "protected.yml", "first_names.txt", "name_words.txt", "common_words.txt"]


def own_files(params: Params) -> list[Path]:
    """The input files that are not public downloads. A folder of letters counts as one."""
    lists = [resource("data", "letters", name) for name in _WORD_LISTS + ["synthetic.yml"] * params.simulated]
    return [*(Path(name).expanduser() for name in (params.own and params.data, params.words) if name), *lists]


def public_files(params: Params) -> dict[str, downloads.PublicFile]:
    return downloads.public_files(params.data, *yardsticks.SETS) if params.data in PUBLIC else {}


def check(params: Params) -> Corpus:
    """Get the input, and raise `UserError` if it cannot be used. Nothing is trained or written."""
    downloads.fetch_all(public_files(params))
    corpus = load(params)
    _ = corpus.table
    for model in open_transformers(params):
        _ = model.architecture
    if params.topics:
        topics.check(params)
    return corpus


def collect(params: Params, chapters: list[str]) -> dict[str, object]:
    """Do the slow steps here, with progress on the terminal. The chapters then look the results up."""
    if len(chapters) > 1 and (params.transformers or params.topics):
        record(params, chapters)
    return {}


def tidy(params: Params, checked: Corpus) -> Corpus:
    return checked


def answers(loaded: Corpus) -> pd.DataFrame:
    """The letters, and after them a row with only a gender for each one that was lost."""
    kept = loaded.table[[*KEPT, "linked"]]
    lost = loaded.lost.astype("boolean").to_frame("woman")
    return pd.concat([kept, lost] if len(lost) else [kept]).assign(model=LINEAR)


def audit(params: Params, checked: Corpus) -> dict[str, pd.DataFrame]:
    checked.share()
    return checked.describe() | leakage.audit(checked)


def unasked(params: Params) -> bool:
    """A letters run that has finished has left nothing to do."""
    return False
