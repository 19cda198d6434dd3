"""A YAML file that a user wrote."""

from pathlib import Path
from typing import Any

import yaml

from biasbook.errors import UserError
from biasbook.storage.tables import read_text


def read_mapping(path: Path, *, holds: str, as_text: bool = False) -> dict[str, Any]:
    """The file's `name: value` lines. With `as_text`, values such as `no` and `1:30` stay as typed."""
    text = read_text(path)
    try:
        _refuse_repeats(yaml.compose(text, yaml.BaseLoader), path, set())
        values = yaml.load(text, yaml.BaseLoader if as_text else yaml.SafeLoader) or {}
    except yaml.YAMLError as error:
        cause = " ".join(str(error).replace('in "<unicode string>",', "at").split())
        raise UserError(f"{path} is not valid YAML: {cause}") from None
    if not isinstance(values, dict):
        raise UserError(f"{path} must hold {holds} as `name: value`, one a line.")
    return {str(name): value for name, value in values.items()}


def _refuse_repeats(node: yaml.Node | None, path: Path, visited: set[int]) -> None:
    """YAML keeps the last of two entries with one name, and a copied block would vanish unnoticed."""
    if not isinstance(node, yaml.MappingNode) or id(node) in visited:
        return
    visited.add(id(node))
    names = []
    for key, value in node.value:
        if key.value in names:
            raise UserError(f"{path}, line {key.start_mark.line + 1}, gives '{key.value}' a second time.")
        names.append(key.value)
        _refuse_repeats(value, path, visited)
