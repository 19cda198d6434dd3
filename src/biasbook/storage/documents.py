"""Read a folder of .txt, .docx and .pdf documents as text."""

import logging
import unicodedata
from pathlib import Path

from biasbook.errors import UserError
from biasbook.storage import limits
from biasbook.storage.tables import read_text

SUFFIXES = (".txt", ".docx", ".pdf")


def files_in(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """The files with those suffixes, at any depth, less hidden files and Office's lock files."""
    found = (path for path in folder.rglob("*") if path.suffix.lower() in suffixes and path.is_file())
    return sorted(
        (
            p
            for p in found
            if not any(part.startswith((".", "~$", "__MACOSX")) for part in p.relative_to(folder).parts)
        ),
        key=Path.as_posix,
    )


def read_document(path: Path) -> str:
    limits.check_size(path, limits.MOST_DOCUMENT_BYTES, advice="Save its text alone, as a .txt file.")
    suffix = path.suffix.lower()
    try:
        text = {".docx": _docx, ".pdf": _pdf}.get(suffix, read_text)(path)
    except UserError:
        raise
    except Exception as error:  # zip, XML and PDF each have errors of their own
        raise UserError(f"{path} is not a readable {suffix} file: {error}") from None
    if suffix == ".pdf" and not text.strip():
        raise UserError(
            f"{path} has no text, so it is probably a scan. Run OCR on it, or type it into a .txt file."
        )
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def _docx(path: Path) -> str:
    import docx

    # Paragraphs in tables count too: many letterheads put the whole letter in one.
    return "\n".join(paragraph.text for paragraph in docx.Document(str(path)).element.body.xpath(".//w:p"))


def _pdf(path: Path) -> str:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.ERROR)
    text = "\n".join(page.extract_text() for page in pypdf.PdfReader(path).pages)
    return unicodedata.normalize("NFKC", text)  # a typeset "fi" is one character
