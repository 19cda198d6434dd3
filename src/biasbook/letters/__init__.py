"""The letters study: "Masked and Fair?" (anonymous ACL submission)."""

from biasbook.letters.degendering import degender
from biasbook.letters.params import Params
from biasbook.letters.tidy import Corpus, load

__all__ = ["Corpus", "Params", "degender", "load"]
