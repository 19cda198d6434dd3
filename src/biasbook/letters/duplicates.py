"""Groups of letters that must never be split: one person's, and near-duplicates."""

import re
from collections.abc import Iterator, Sequence

import pandas as pd
from datasketch import MinHash, MinHashLSH
from scipy.cluster.hierarchy import DisjointSet

#: Shorter texts, such as "Great teacher!", agree by chance and not by copying.
FEWEST_WORDS = 20
#: MinHash bands and their width. Letters that overlap by 0.7 share a band more than 99 times in 100.
BANDS = (42, 6)


def phrases(text: str) -> set[bytes]:
    words = re.findall(r"\w+", text.lower())
    if len(words) < FEWEST_WORDS:
        return set()
    return {" ".join(three).encode() for three in zip(words, words[1:], words[2:], strict=False)}


def overlap(first: set[bytes], second: set[bytes]) -> float:
    return len(first & second) / len(first | second)


def near_duplicates(texts: Sequence[str], *, threshold: float) -> Iterator[tuple[int, int]]:
    """Enough pairs of positions to connect the texts whose three-word phrases overlap by `threshold`.

    MinHash proposes the pairs, so the cost grows with the texts and not with their square. Each is checked.
    """
    size = BANDS[0] * BANDS[1]
    index, blank = MinHashLSH(num_perm=size, params=BANDS), MinHash(num_perm=size)
    clusters = DisjointSet(range(len(texts)))
    for i, text in enumerate(texts):
        if not (own := phrases(text)):
            continue
        sketch = blank.copy()
        sketch.update_batch(own)
        for j in sorted(index.query(sketch)):
            if not clusters.connected(i, j) and overlap(own, phrases(texts[j])) >= threshold:
                clusters.merge(i, j)
                yield j, i
        index.insert(i, sketch)


def groups(people: pd.Series, pairs: Sequence[tuple[int, int]]) -> pd.Series:
    """For each letter, the first in order of the people whom near-duplicates join to its own."""
    joined = DisjointSet(people.unique())
    for i, j in pairs:
        joined.merge(people.iloc[i], people.iloc[j])
    return people.map({person: min(subset) for subset in joined.subsets() for person in subset})
