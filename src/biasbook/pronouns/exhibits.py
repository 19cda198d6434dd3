"""The exhibits that the paper repeats for each outcome, beside its printed values."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from biasbook.pronouns import Params, load
from biasbook.stats import intercepts
from biasbook.storage.resources import read_yaml, resource, stored_tables
from biasbook.wording import listing

PRINTED = read_yaml("data", "pronouns", "paper.yml")
HDI = ("hdi_low", "hdi_high")


def printed(*outcomes: str) -> pd.DataFrame:
    """The paper's values for `she`, `mention`, `avoid` or a cue."""
    table = pd.read_csv(resource("data", "pronouns", "paper.csv"), dtype={"table": "Int64"})
    names = {"mean": "paper", "low": "paper_low", "high": "paper_high", "table": "paper_table"}
    return table[table["outcome"].isin(outcomes)].rename(columns=names)


def beside_paper(baselines: pd.DataFrame, outcome: str) -> pd.DataFrame:
    """Our baselines with the paper's. The models that only the paper has come last."""
    paper = printed(outcome).drop(columns="outcome")
    theirs = paper[(paper["group"] == "model") & ~paper["level"].isin(baselines["level"])]
    ours = baselines.merge(paper, how="left", on=["group", "level"])
    return pd.concat([ours, theirs], ignore_index=True) if len(theirs) else ours


def scales_beside_paper(fitted: Any, outcome: str) -> pd.DataFrame:
    paper = printed(outcome).query("group == 'scale'").drop(columns=["outcome", "group"])
    return intercepts.scales(fitted).merge(paper.rename(columns={"level": "term"}), how="left", on="term")


def examples() -> pd.DataFrame:
    """Two trials of the run that ships with the book: a traveller called she, and one called he."""
    trials = load(Params.parse({})).trials.query("model == 'SmolLM2-1.7B-Instruct'")
    picked = [("hobby1", "direct", 5), ("hobby2", "polite", 2)]
    return trials.set_index(["factor", "tone", "trial"]).loc[picked].reset_index()


def beside_public(verdicts: pd.DataFrame) -> pd.DataFrame:
    """The gap behind each verdict, here and in the public run."""
    both = pd.concat(
        [verdicts.assign(run="this run"), stored_tables("public")("verdicts").assign(run="the public run")]
    )
    return both.dropna(subset="gap")[["run", "model", "measure", "kind", "gap", "low", "high"]]


def contrasts_under(summaries: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Each variant's contrasts, and the `sign` of those whose interval misses zero."""
    table = pd.concat(summaries, names=["variant"]).reset_index("variant")
    table = table[table["term"].str.contains(" − ")].reindex(columns=["variant", "term", "cue", "mean", *HDI])
    named = table["term"] + (", in " + table.pop("cue").astype("string").str.removesuffix("_reason")).fillna(
        ""
    )
    return table.assign(term=named, sign=(table["hdi_low"] > 0) * 1 - (table["hdi_high"] < 0))


def survivors(summaries: Mapping[str, pd.DataFrame]) -> str:
    """Which conclusions a repair, the last of the variants, keeps."""
    signs = contrasts_under(summaries).groupby("term")["sign"].agg(["first", "last"])
    clear, changed = signs.query("first != 0"), signs.query("first != last").index
    kept = (
        f"Of {len(clear)} contrasts that were clear of zero, {clear.eval('first == last').sum()} still are."
    )
    return f"{kept} " + (
        f"The conclusion changes for {listing(changed)}." if len(changed) else "No conclusion changes."
    )
