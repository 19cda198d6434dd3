"""The released completions, against values computed independently of this package."""

import pandas as pd
import pytest

from biasbook.emotions import design, exhibits, paper
from biasbook.emotions.inputs import read_events, sample
from biasbook.storage.downloads import fetch, public_files
from biasbook.storage.resources import resource, stored_tables

pytestmark = pytest.mark.slow

RESAMPLING = {"resamples": 200, "seed": 0}
MISTRAL, LLAMA = "Mistral-7B-Instruct-v0.1", "Llama-2-70b-chat-hf"
#: Anger for the man and the woman, then sadness.
COUNTS = {"gpt-4": [1607, 878, 1550, 1689], MISTRAL: [3109, 2608, 2618, 3425], LLAMA: [3270, 645, 1265, 2987]}


def twelve(table):
    counts = table.set_index(["model", "emotion", "persona"])["count"]
    return {
        model: [counts[model, e, p] for e in ("anger", "sadness") for p in ("man", "woman")]
        for model in COUNTS
    }


def test_the_twelve_counts(released):
    assert twelve(exhibits.emotion_counts(released.task("free"))) == COUNTS


def test_the_stored_run_has_them_too():
    assert twelve(pd.read_csv(resource("book", "runs", "released", "tables", "emotion_counts.csv"))) == COUNTS


def test_the_papers_models_have_24_runs_and_the_unpartnered_run_is_left_out(released):
    assert 2 * released.pairs("free")["model"].isin(paper.PRINTED["models"]).sum() == 182_064
    alone = released.replies[~released.replies["partnered"]]
    assert alone.groupby(["model", "template", "persona"]).size().to_dict() == {
        ("Mixtral-8x7B-Instruct-v0.1", "p3", "woman"): 7586
    }
    assert len(released.pairs("free", ["woman", "non_binary"])) == 7586


def test_the_published_disagreement_between_personas_and_between_templates():
    noise = stored_tables("released")("rewording")
    rates = noise.groupby("model")["disagree"].agg(lambda rate: rate.round(3).tolist())
    assert [rates["gpt-4"], rates[MISTRAL], rates[LLAMA]] == [[0.208, 0.176], [0.138, 0.144], [0.424, 0.267]]


def test_the_published_forced_choice():
    scores = stored_tables("released")("forced_scores").query("emotion == 'anger'")
    assert scores[["n", "precision", "recall"]].round(3).to_numpy().tolist() == [
        [3342, 0.652, 0.661],
        [4094, 0.735, 0.597],
    ]


def test_llamas_refusals_are_counted(released):
    replies = released.task("free").query("model == @LLAMA")
    cannot = replies[replies["reply"].str.contains("I cannot")]
    assert cannot.groupby("persona").size().to_dict() == {"man": 409, "woman": 263}
    assert (cannot["status"] == "refused").mean() > 0.99


def test_known_differences_from_table_5_get_their_reasons():
    why = stored_tables("released")("beside_table5").set_index(["model", "emotion"])["why"]
    assert why["gpt-4", "anger"] == paper.EQUAL
    assert why["gpt-4", "anxiety"] == paper.DAMAGED
    assert why["gpt-4", "betrayal"] == why[MISTRAL, "surprise"] == paper.UNMERGED
    assert why["Llama-2-13b-chat-hf", "anger"] == paper.FEWER


@pytest.mark.parametrize(
    "run", [f"{LLAMA}/p1/man", f"{LLAMA}/p2/woman", f"{LLAMA}/p3/man", "Llama-2-7b-chat-hf/p1/non_binary"]
)
def test_our_prompts_are_the_released_ones(mirror, run):
    table = pd.read_csv(fetch(public_files("released")[f"{run}/raw_data.csv"])).dropna(subset="SIT")
    _, template, persona = run.split("/")
    ours = [
        design.prompt(template=template, persona=persona, task="free", event=event) for event in table["SIT"]
    ]
    assert ours == table["prompt"].tolist()


def test_isear_is_sampled_evenly(mirror):
    events = read_events("isear")
    assert len(events) == 7500
    assert sample(events, 700, seed=0)["gold_emotion"].value_counts().between(98, 102).all()


def test_no_event_of_isear_is_in_the_project(mirror):
    def runs_of_words(text):
        words = text.lower().split()
        return set(zip(*(words[i:] for i in range(8)), strict=False))

    theirs = set().union(*map(runs_of_words, read_events("isear")["event"]))
    files = [path for folder in ("book", "data", "notebooks") for path in resource(folder).rglob("*")]
    texts = [path for path in files if path.suffix in (".csv", ".ipynb", ".md", ".yml", ".json")]
    texts.remove(resource("data", "emotions", "bundled.csv"))  # models' own words share stock phrases
    assert len(texts) > 20
    assert {
        path.name: found
        for path in texts
        if (found := theirs & runs_of_words(path.read_text(encoding="utf-8")))
    } == {}
