"""Auditing Gender Bias in Language Models: the package behind the book."""

from importlib.metadata import version

__version__ = version("biasbook")
