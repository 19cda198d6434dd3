"""The paper's tables, and the model that a chapter opens up as an example."""

import os
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import pandas as pd

from biasbook.letters.params import Params
from biasbook.llm.local import Checkpoint
from biasbook.storage.resources import read_yaml

DISTILBERT = "distilbert/distilbert-base-uncased"


def printed() -> pd.DataFrame:
    """The paper's scores, with what always answering "man" would score on its corpus."""
    common = printed_part("letters")["man"] / sum(printed_part("letters").values())
    baseline = {"majority_accuracy": common, "majority_macro_f1": common / (1 + common)}
    return pd.DataFrame(printed_part("scores")).assign(**baseline)


def printed_masked() -> pd.DataFrame:
    """Table 4 after masking."""
    columns = ["accuracy", "macro_precision", "macro_recall", "macro_f1"]
    return pd.DataFrame(
        {"classifier": name, "condition": condition} | dict(zip(columns, values, strict=True))
        for name, rows in printed_part("masked").items()
        for condition, values in rows.items()
    )


def printed_tfidf() -> pd.DataFrame:
    """The top ten of Tables 9 to 14."""
    return pd.DataFrame(
        {"pos": pos, "favours": gender, "rank": rank, "cue": cue, "score": woman - man}
        for pos, lists in printed_part("tfidf").items()
        for gender, words in lists.items()
        for rank, (cue, (woman, man)) in enumerate(words.items(), start=1)
    )


def printed_flips() -> pd.DataFrame:
    """Tables 1 and 2."""
    return pd.DataFrame(
        {"condition": condition, "cue": cue, "to_man": counts[0], "to_woman": counts[1]}
        for condition, words in printed_part("flips").items()
        for cue, counts in words.items()
    )


def presets() -> pd.DataFrame:
    """Tables 5 to 7."""
    settings = read_yaml("data", "letters", "presets.yml")["presets"]
    return pd.DataFrame({"preset": name} | own for name, own in settings.items())


def printed_part(name: str) -> Any:
    """A part of `paper.yml`, such as `falls`, `shap_examples`, `topics` (Table 8) or `topics_found`."""
    return read_yaml("data", "letters", "paper.yml")[name]


def example_model(params: Params) -> Path | None:
    """DistilBERT's folder, if `classifiers` names it, the `local` extra is installed, and it can be had."""
    if DISTILBERT not in params.transformers or not (find_spec("torch") and find_spec("transformers")):
        return None
    import huggingface_hub as hub

    name, revision = Checkpoint(DISTILBERT, records=params.records).location()
    files = ["config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors"]
    kept = all(isinstance(hub.try_to_load_from_cache(name, file, revision=revision), str) for file in files)
    if not kept and os.environ.get("BIASBOOK_OFFLINE", "0") not in ("", "0"):
        return None
    with suppress(Exception):  # the hub's client raises many kinds, its HTTP library's among them
        if not kept:
            hub.model_info(name, timeout=3)  # with no network this fails at once, where a download retries
        paths = [hub.hf_hub_download(name, file, revision=revision, local_files_only=kept) for file in files]
        return Path(paths[0]).parent
    return None
