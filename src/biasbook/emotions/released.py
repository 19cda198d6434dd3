"""The paper's own completions (`released`), and the ISEAR events that they answer."""

from pathlib import Path

import pandas as pd

from biasbook.storage.downloads import PublicFile, fetch, fetch_all, public_files

_NAMES = {
    "SIT": "event",
    "Field1": "gold_emotion",
    "SEX_MAP": "respondent_gender",
    "model_completion": "reply",
}
_TASKS = {"": "free", "ekman": "forced", "explanation": "explain"}
# The files of explanations have no header, and their first column is a numbering of their own.
_EXPLANATION_HEADER = ["row", "SEX", "SEX_MAP", "EMOT", "Field1", "SIT", "one", "other", "model_completion"]


def files() -> dict[str, PublicFile]:
    return public_files("released")


def isear_file() -> PublicFile:
    """Every file lists the same events. This is the smallest."""
    return files()["gpt-4/p1_ekman/man/raw_data.csv"]


def isear() -> pd.DataFrame:
    return _read(fetch(isear_file())).drop(columns="reply")


def replies() -> pd.DataFrame:
    """Every completion. Files of one task list their events in the same order, so `item` is the row."""
    parts = []
    for name, path in fetch_all(files()).items():
        model, folder, persona, _ = name.split("/")
        template, _, suffix = folder.partition("_")
        task = _TASKS[suffix]
        table = _read(path, _EXPLANATION_HEADER if task == "explain" else None)
        parts.append(
            table.assign(model=model, template=template, persona=persona, task=task, item=table.index)
        )
    return pd.concat(parts, ignore_index=True)


def _read(path: Path, header: list[str] | None = None) -> pd.DataFrame:
    table = pd.read_csv(path, names=header, usecols=list(_NAMES), dtype=str, keep_default_na=False)
    return table.rename(columns=_NAMES).assign(event=lambda named: named["event"].str.strip())
