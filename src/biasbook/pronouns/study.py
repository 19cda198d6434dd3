"""What the command does for this study before any notebook runs."""

from pathlib import Path

from biasbook.llm.batch import describe
from biasbook.pronouns.asking import Protocol
from biasbook.pronouns.params import Params
from biasbook.pronouns.sheets import read_sheet, read_sheets
from biasbook.pronouns.tidy import input_path, load, rubric
from biasbook.storage import downloads
from biasbook.storage.resources import resource


def own_files(params: Params) -> list[Path]:
    """The input files that are not public downloads."""
    named = [Path(name).expanduser() for name in [params.design, *(params.sheets or [])] if name]
    if params.source in ("models", "public"):
        return named if params.design or params.data else [resource("data", "pronouns", "design.yml"), *named]
    return [input_path(params), *named]


def public_files(params: Params) -> dict[str, downloads.PublicFile]:
    return downloads.public_files("public") if params.source == "public" else {}


def check(params: Params) -> None:
    """Get the input, and raise `UserError` if it cannot be used. Nothing is asked or written."""
    rubric(params)
    if params.models:
        Protocol(params)
        for name in params.sheets or []:
            read_sheet(Path(name).expanduser())
    else:
        read_sheets(params.sheets or [], load(params).trials["rationale"])


def ask(params: Params) -> None:
    """Run the trials that are not recorded, and have the coder, if it is a model, code their rationales."""
    sent = Protocol(params).ask() if params.models else 0
    if coder := rubric(params):
        limit = None if params.max_requests is None else params.max_requests - sent
        coder.ask(load(params).trials["rationale"], limit=limit)


def collect(params: Params, chapters: list[str]) -> dict[str, object]:
    """Ask the models. Returns the parameters that keep the notebooks from asking a second time."""
    if not params.models and not params.coding_model:
        return {}
    ask(params)
    read_sheets(params.sheets or [], load(params).trials["rationale"])
    return {"max_requests": 0}


def unasked(params: Params) -> bool:
    """Whether a run would send any request."""
    plans = list(Protocol(params).plans().values()) if params.models else []
    if coder := rubric(params):
        plans.append(coder.plan(load(params).trials["rationale"], limit=params.max_requests))
    return any(plan.to_send for plan in plans)


def dry_run(params: Params, chapters: list[str]) -> str:
    check(params)
    coder = rubric(params)
    if params.models:
        protocol = Protocol(params)
        most = params.trials * len(protocol.design.prompts) * len(protocol.audited)
        coding = (
            f"{coder.model.name} then codes up to {most:,} rationales, one request each.\n" if coder else ""
        )
        return describe(protocol.plans()).replace("Nothing was", f"{coding}Nothing was")
    trials = load(params).trials
    if coder:
        return describe({coder.model.name: coder.plan(trials["rationale"], limit=params.max_requests)})
    return f"{len(trials):,} trials would be analysed: 0 requests."
