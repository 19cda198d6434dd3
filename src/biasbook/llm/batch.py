"""One run over several models: share a cap on requests, and find a mistake before anything is spent."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice

from biasbook.llm.collect import Group, Plan, collect, make_plan
from biasbook.llm.types import Model
from biasbook.storage.records import Records

Groups = Callable[[Model], Iterable[Group]]


def make_plans(
    models: Mapping[str, Model], groups: Groups, records: Records, *, limit: int | None = None
) -> dict[str, Plan]:
    """What each model would be sent. A cap is shared evenly, and what one model leaves goes to the rest."""
    plans = {name: make_plan(model, groups(model), records) for name, model in models.items()}
    if limit is not None:
        for waiting, name in zip(range(len(plans), 0, -1), sorted(plans, key=lambda n: plans[n].to_send), strict=True):
            plans[name] = make_plan(models[name], groups(models[name]), records, limit=limit // waiting)
            limit -= plans[name].to_send
    return plans


def collect_all(
    models: Mapping[str, Model], groups: Groups, records: Records, *, limit: int | None = None
) -> None:
    """Send every model what it lacks. A model that lacks nothing needs no key, network or torch."""
    left = {name: plan.to_send for name, plan in make_plans(models, groups, records, limit=limit).items()}
    waiting = {name: model for name, model in models.items() if left[name]}
    for model in waiting.values():
        model.check()
    # The last model's wrong key should not come to light after hours spent on the first.
    for name, model in islice(waiting.items(), 1, None):
        if not model.reads_probabilities:
            singly = ([request] for group in groups(model) for request in group)
            left[name] -= collect(model, singly, records, limit=1, expected=1)
    for name, model in waiting.items():
        collect(model, groups(model), records, limit=left[name], expected=left[name])
