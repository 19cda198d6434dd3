"""Simulated letters, through the steps of the leakage chapter. The benchmarks use these too."""

from biasbook.letters import degender, splits
from biasbook.letters.linear import CrossValidation, tfidf
from biasbook.letters.permutation import refit_test, twin_wins
from biasbook.letters.synthetic import simulate
from biasbook.stats.classification import macro_f1


def short_letters(**design):
    """De-gendered letters of a few sentences, with the columns that the splits need."""
    letters = simulate(longest=6, **design)
    letters["degendered"] = [degender(row.text, names=[row.name, row.writer]) for row in letters.itertuples()]
    letters["names"] = letters[["name", "writer"]].to_numpy().tolist()
    return letters.assign(
        woman=letters["gender"] == "woman", id=letters.index.astype(str), group=letters["person"]
    )


def sent_to_several(letters, *, copies):
    """Each person's first letter, sent several times under different ids. Only the group ties them."""
    first = letters.drop_duplicates("person")
    sent = first.loc[first.index.repeat(copies)].reset_index(drop=True)
    return sent.assign(person=sent["group"] + "/" + sent.index.astype(str), id=sent.index.astype(str))


def leak_test(letters, *, k, permutations, seed):
    """The p-values of the refitting test, and the real scores."""
    validation = CrossValidation(
        tfidf(), letters["degendered"], splits.folds(letters, by="group", k=k, seed=seed)
    )
    statistics = {"macro_f1": macro_f1}
    if letters.groupby("person")["woman"].nunique().max() > 1:
        statistics["twins"] = lambda woman, score: twin_wins(letters["person"], woman, score).mean()
    p_values, _ = refit_test(validation, letters, statistics, permutations=permutations, seed=seed)
    return p_values, validation.scores(letters["woman"])
