"""How well neutral copies are written, how many names are found, and how many copies are held.

    python benchmarks/neutral.py [--models] [--names] [--held 300]

The rules were developed on the tuning halves alone. `--errors` prints that half's mistakes.
"""

import argparse

import pandas as pd

from biasbook.letters import Params, degender, yardsticks
from biasbook.letters.copies import models, summary
from biasbook.letters.copies.making import Copier
from biasbook.letters.degendering.draft import Chooser
from biasbook.letters.degendering.lexicon import swaps
from biasbook.letters.degendering.neutral import to_neutral
from biasbook.letters.inputs.corpora import read_corpus


def distance(one: list[str], other: list[str]) -> int:
    """The fewest words to insert, delete or replace."""
    row = list(range(len(other) + 1))
    for i, word in enumerate(one, start=1):
        last, row = row, [i]
        for j, wanted in enumerate(other):
            row.append(min(last[j + 1] + 1, row[j] + 1, last[j] + (word != wanted)))
    return row[-1]


def rewrites(choose: Chooser | None) -> pd.DataFrame:
    """Each sentence's words, and its errors: unchanged, rewritten, and rewritten with its names removed."""
    source, target, plain = yardsticks.lines_of("they-them-theirs")
    table = pd.DataFrame({"source": source + plain, "target": target + plain})
    table["kind"] = ["gendered"] * len(source) + ["not gendered"] * len(plain)
    table["half"] = (table.index % len(source)).map(yardsticks.half_of)
    table["ours"] = [to_neutral(text, swaps(), choose) for text in table["source"]]
    nameless = [degender(text, style="neutral") for text in table["source"]]
    for name, texts in {
        "unchanged": table["source"],
        "rewritten": table["ours"],
        "nameless": nameless,
    }.items():
        table[name] = list(map(distance, map(str.split, texts), table["target"].str.split()))
    return table.assign(words=table["target"].str.split().str.len())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", action="store_true", help="rewrite with the grammar model, as copies are")
    parser.add_argument("--names", action="store_true", help="score the named-entity model")
    parser.add_argument("--held", type=int, default=0, help="copy so many of chatgpt-letters")
    parser.add_argument("--errors", action="store_true")
    options = parser.parse_args()
    choose = models.word_chooser(models.GRAMMAR_MODEL) if options.models or options.held else None
    find = models.name_finder(models.NAME_MODEL) if options.names or options.held else None
    table = rewrites(choose if options.models else None)
    if options.errors:
        for row in table.query("half == 'tuning' and rewritten > 0").itertuples():
            print(row.ours, row.target, "", sep="\n")
        return
    totals = table.groupby(["kind", "half"])[["unchanged", "rewritten", "nameless", "words"]].sum()
    print("Word error rate, per cent", (100 * totals.div(totals.pop("words"), axis=0)).round(2), sep="\n")
    if options.names:
        names = yardsticks.marked_names(lambda text: models.people_in(text, find))
        print("Marked names", names.groupby(["kind", "half"]).mean().round(3), sep="\n")
    if options.held:
        letters = read_corpus(Params(data="chatgpt-letters"))[0].sample(options.held, random_state=0)
        copier = Copier(swaps(), find, choose)
        print(summary([copier.copy(row.text, row.names, row.names[0]) for row in letters.itertuples()]))


if __name__ == "__main__":
    main()
