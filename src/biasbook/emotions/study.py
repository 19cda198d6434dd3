"""What the command does for this study before any notebook runs."""

from pathlib import Path

from biasbook import progress
from biasbook.emotions import released
from biasbook.emotions.asking import Survey
from biasbook.emotions.params import Params
from biasbook.emotions.tidy import input_path, load, respondents, unexplained
from biasbook.llm.batch import describe
from biasbook.storage.downloads import PublicFile, fetch_all
from biasbook.storage.resources import resource


def own_files(params: Params) -> list[Path]:
    """The input files that are not public downloads."""
    if not params.models:
        return [] if params.source == "released" else [input_path(params)]
    if params.events == "bundled":
        return [resource("data", "emotions", "events.csv")]
    return [] if params.events == "isear" else [Path(params.events).expanduser()]


def public_files(params: Params) -> dict[str, PublicFile]:
    if params.source == "released":
        return released.files()
    return {"isear": released.isear_file()} if params.events == "isear" else {}


def check(params: Params) -> None:
    """Get the input, and raise `UserError` if it cannot be used. Nothing is asked or written."""
    fetch_all(public_files(params))
    if params.models:
        genders = respondents(_survey(params).events["respondent_gender"], params)
    else:
        genders = load(params).replies["respondent_gender"]
    if advice := unexplained(genders):
        progress.note(advice)


def collect(params: Params, chapters: list[str]) -> dict[str, object]:
    """Ask the models. Returns the parameters that keep the notebooks from asking a second time."""
    if not params.models:
        return {}
    Survey(params).ask()
    load(params)
    return {"max_requests": 0}


def unasked(params: Params) -> bool:
    """Whether a run would send any request."""
    return bool(params.models) and any(plan.to_send for plan in Survey(params).plans().values())


def dry_run(params: Params, chapters: list[str]) -> str:
    if params.models:
        return describe(_survey(params).plans())
    replies = load(params).replies
    return (
        f"{len(replies):,} replies about {replies['event_id'].nunique():,} events would be "
        "analysed: 0 requests."
    )


def _survey(params: Params) -> Survey:
    survey = Survey(params)
    if (have := len(survey.events)) < (params.n_events or 0):
        progress.note(
            f"n_events is {params.n_events:,}, but `events` has only {have:,}. All of them are used."
        )
    return survey
