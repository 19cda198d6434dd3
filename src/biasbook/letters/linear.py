"""The linear classifier, and cross-validation that can refit it quickly under other labels."""

import hashlib
from collections.abc import Callable
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from biasbook.errors import UserError


def tfidf() -> TfidfVectorizer:
    """Single words that occur in at least two training letters, with repeats damped."""
    return TfidfVectorizer(sublinear_tf=True, min_df=2)


def regression() -> LogisticRegression:
    return LogisticRegression(class_weight="balanced", solver="liblinear", tol=1e-3, random_state=0)


class Fold:
    """One training set and one test set, turned into features. That takes no labels, so it is done once."""

    def __init__(self, features: Any, train: Any, test: Any) -> None:
        fitted = clone(features)
        try:
            self.train = sparse.csr_matrix(fitted.fit_transform(train))
        except ValueError:
            raise UserError("The letters have no words in common. Check text_column.") from None
        self.test = fitted.transform(test)

    def scores(self, woman: ArrayLike) -> NDArray[np.float64]:
        """Fit a logistic regression with balanced class weights, and give the test set's log-odds."""
        scores = regression().fit(self.train, woman).decision_function(self.test)
        # Rounded, so that letters that are the same to the model tie on every machine.
        return np.asarray(scores, dtype=float).round(8)


class CrossValidation:
    """Scores each row of `inputs` with a model that was fitted to the other folds."""

    def __init__(self, features: Any, inputs: pd.Series | pd.DataFrame, fold: pd.Series) -> None:
        self._prepare(lambda held: Fold(features, inputs[~held], inputs[held]), fold)

    @classmethod
    def of(cls, make: Callable[[pd.Index, pd.Index], Fold], fold: pd.Series) -> Self:
        """For features that differ between folds. `make` is given a fold's training and test rows."""
        validation = cls.__new__(cls)
        validation._prepare(lambda held: make(fold.index[~held], fold.index[held]), fold)
        return validation

    def _prepare(self, make: Callable[[NDArray[np.bool_]], Fold], fold: pd.Series) -> None:
        self.fold = fold
        self._held = [(fold == number).to_numpy() for number in sorted(fold.unique())]
        self._folds = list(map(make, self._held))

    def scores(self, woman: ArrayLike) -> NDArray[np.float64]:
        scores = np.empty(len(self.fold))
        for held, fold in zip(self._held, self._folds, strict=True):
            scores[held] = fold.scores(np.asarray(woman)[~held])
        return scores

    def fingerprint(self) -> str:
        """A hash of the folds and their features, blind to the last digits, in which machines differ."""
        hashed = hashlib.sha256(np.packbits(self._held).tobytes())
        for fold in self._folds:
            for features in (fold.train, fold.test):
                cells = sparse.csr_matrix(features).sorted_indices()
                for numbers in (cells.indptr, cells.indices, np.rint(cells.data * 1e4)):
                    hashed.update(numbers.astype("<i8").tobytes())
        return hashed.hexdigest()
