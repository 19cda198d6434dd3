"""The one way to keep what a notebook's slow function gives: a refit's summary, or a simulation's results."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from typing import Any

import pandas as pd

from biasbook.storage.hashing import digest
from biasbook.storage.records import Record, Records


def table(
    request: Record, function: Callable[..., Any], make: Callable[[], pd.DataFrame], records: Records
) -> pd.DataFrame:
    """What `make` gives, made only once for a request, which names its `step`, and a `function`'s code.

    That code includes the functions of the same notebook or module that it calls.
    """
    code = digest([parsed(source) for source in _sources(function, {}).values()])
    record = records.made(request | {"code": code}, lambda: {"results": make().to_dict("list")})
    return pd.DataFrame(record["results"])


def parsed(source: str) -> str:
    """A checksum of what code does. Comments, docstrings, layout and Python's version are no part of it."""
    return digest(_plain(ast.parse(source)))


def _sources(function: Callable[..., Any], seen: dict[str, str]) -> dict[str, str]:
    seen[function.__name__] = textwrap.dedent(inspect.getsource(function))
    names = [node for node in ast.walk(ast.parse(seen[function.__name__])) if isinstance(node, ast.Name)]
    assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    for name in sorted({name.id for name in names} - assigned):
        called = function.__globals__.get(name)
        own = inspect.isfunction(called) and called.__module__ == function.__module__
        if own and called is not None and called.__name__ not in seen:
            _sources(called, seen)
    return seen


def _plain(node: object) -> object:
    """A syntax tree as JSON. Empty fields are left out, since each Python adds some."""
    if isinstance(node, list):
        return [_plain(item) for item in node if not _says_nothing(item)]
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, ast.AST):
        return [type(node).__name__, {name: _plain(value) for name, value in ast.iter_fields(node) if value}]
    return node


def _says_nothing(node: object) -> bool:
    """Whether a statement is a bare constant, as a docstring is."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
