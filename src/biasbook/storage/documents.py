"""Read a folder of .txt, .docx and .pdf documents as text."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from ftfy.fixes import fix_latin_ligatures

from biasbook.storage import opening, pdf, word
from biasbook.storage.marks import PICTURE

SUFFIXES = (".txt", ".docx", ".pdf")
_ENDINGS = ["ing", "er", "ed", "ship", "ness", "less", "able", "ally"]


def files_in(folder: Path) -> dict[str, Path]:
    """The files at any depth, by their names within the folder, less hidden files and the system's own."""
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    hidden = r"(^|/)(\.|~\$|__MACOSX|Thumbs\.db|desktop\.ini)"
    return {name: path for name, path in sorted(found.items()) if not re.search(hidden, name)}


def read_document(path: Path, *, pictures: bool = False) -> str:
    """With `pictures`, a mark stands where each was."""
    with opening.reading(path):
        opening.check_size(path, opening.MOST_DOCUMENT_BYTES, advice=word.AS_TEXT)
        text = {".docx": _docx, ".pdf": _pdf}.get(path.suffix.lower(), opening.read_text)(path)
    words = re.sub(f"(?m)^[{PICTURE} \t]+\n|{PICTURE} ?", "", text) if PICTURE in text else text
    if not words.strip() and (PICTURE in text or path.suffix.lower() == ".pdf"):
        raise pdf.scan(path, "it")
    return (text if pictures else words).replace("\r\n", "\n").replace("\r", "\n").strip()


def _docx(path: Path) -> str:
    return word.Document.read(path).text()


def _pdf(path: Path) -> str:
    text = fix_latin_ligatures(pdf.read(path))  # a typeset "fi" is one character
    return re.sub(r"\b(\w++)([-\u2010\xad])\r(\w+)", _mended, text).replace("\r", " ")


def _mended(broken: re.Match[str]) -> str:
    """A hyphen at a line's end stays in "first-rate" and "2019-2021", and goes from "him-self"."""
    first, hyphen, second = broken.groups()
    whole = first + second
    if hyphen != "\xad" and not (whole.isalpha() and (second.islower() or whole.isupper())):
        return f"{first}-{second}"
    known = tagger().cache
    apart = first.lower() in known and second.lower() in known and whole.lower() not in known
    return f"{first}-{second}" if apart and hyphen != "\xad" and second.lower() not in _ENDINGS else whole


@cache
def tagger() -> Any:
    """HanTa's tagger for English. It also knows which words exist."""
    from HanTa.HanoverTagger import HanoverTagger

    return HanoverTagger("morphmodel_en.pgz")
