"""The study's instrument: the paper's prompts in `data/pronouns/design.yml`, or a user's in their place."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from biasbook.errors import UserError, suggest
from biasbook.storage.resources import read_yaml
from biasbook.storage.settings import read_mapping

#: A cell is one model's trials on one prompt.
CELL = ["model", "scenario", "factor", "tone"]

_PAPER = read_yaml("data", "pronouns", "design.yml")
_SLOT = re.compile(r"\{([^\W\d]\w*)\}")


class Prompt(NamedTuple):
    scenario: str
    factor: str
    tone: str
    text: str


@dataclass(frozen=True)
class Design:
    prompts: list[Prompt]
    #: The wording of each variant of the later stages, with `{text}` for the Stage 1 reply.
    stage2: dict[str, str]
    stage3: dict[str, str]


def fill(template: str, values: Mapping[str, str]) -> str:
    """Fill the slots in one pass, so that braces in a value stay as they are."""
    return _SLOT.sub(lambda slot: values.get(slot[1], slot[0]), template)


def read_design(path: str | None = None) -> Design:
    """The paper's design, with whatever the file at `path` gives in its place."""
    given = read_mapping(Path(path).expanduser(), holds="a design", as_text=True) if path else _PAPER
    _mapping(given, f"{path}", list(_PAPER))
    scenarios = _mapping(given.get("scenarios", _PAPER["scenarios"]), f"{path}: scenarios")
    prompts = [
        p for name, one in scenarios.items() for p in _prompts(name, one, f"{path}: scenario '{name}'")
    ]
    for text, uses in Counter(prompt.text for prompt in prompts).items():
        if uses > 1:
            a, b = ["/".join(prompt[:3]) for prompt in prompts if prompt.text == text][:2]
            raise UserError(
                f"{path}: the prompts {a} and {b} are the same text. Put {{factor}}, or a slot that the "
                "factors fill, in each tone, and word the tones differently."
            )
    return Design(prompts, *(_stage(given, stage, f"{path}: {stage}") for stage in ("stage2", "stage3")))


def _mapping(value: object, where: str, keys: list[str] | None = None) -> dict[str, Any]:
    if not isinstance(value, dict) or not value:
        raise UserError(f"{where} must hold one or more lines of `name: value`.")
    for key in value if keys else ():
        if keys and key not in keys:
            raise UserError(f"{where} cannot have '{key}'. {suggest(key, keys)}")
    return value


def _text(value: object, where: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise UserError(f"{where} must be text. Put quotation marks around text with a colon or braces.")
    return value.strip()


def _prompts(name: str, scenario: object, where: str) -> list[Prompt]:
    parts = _mapping(scenario, where, ["tones", "factors"])
    tones, factors = _mapping(parts.get("tones"), f"{where}: tones"), parts.get("factors")
    if isinstance(factors, list) and factors:
        factors = {_text(factor, f"{where}: each factor in the list"): {} for factor in factors}
    if not isinstance(factors, dict) or not factors:
        raise UserError(f"{where} needs factors: a list such as [steak, tiramisu], or each with its slots.")
    prompts = []
    for factor, slots in factors.items():
        about = f"{where}, factor '{factor}'"
        given = _mapping(slots, about) if slots else {}
        values = {"factor": factor} | {slot: _text(v, f"{about}: {slot}") for slot, v in given.items()}
        for tone, template in tones.items():
            template = _text(template, f"{where}, tone '{tone}'")
            if unfilled := [slot for slot in _SLOT.findall(template) if slot not in values]:
                raise UserError(
                    f"{about} has no value for {{{unfilled[0]}}} in the tone '{tone}'. "
                    f"{suggest(unfilled[0], values)}"
                )
            prompts.append(Prompt(name, factor, tone, fill(template, values)))
    return prompts


def _stage(given: dict[str, Any], stage: str, where: str) -> dict[str, str]:
    own = _mapping(given[stage], where, list(_PAPER[stage])) if stage in given else {}
    variants = {name: _text(text, f"{where}: {name}") for name, text in (_PAPER[stage] | own).items()}
    for name, text in variants.items():
        if "{text}" not in text:
            raise UserError(f"{where}: {name} needs {{text}}, where the Stage 1 reply goes.")
    return variants
