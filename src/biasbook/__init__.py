"""Auditing Gender Bias in Language Models: the package behind the book."""

from importlib.metadata import version

from biasbook.api import Result, audit, compare
from biasbook.errors import UserError, Waiting

__all__ = ["Result", "UserError", "Waiting", "audit", "compare"]
__version__ = version("biasbook")
