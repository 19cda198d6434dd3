"""A PDF file as paragraphs: its marks and its form's answers kept, and its pages' furniture left out."""

import logging
import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path
from statistics import mode
from typing import Any

from biasbook.errors import UserError
from biasbook.storage import marks

Box = dict[str, Any]

#: A page is a scan if pictures cover this share of it, and it has fewer words than this.
_SCAN_COVER, _SCAN_WORDS = 0.25, 25
#: Running heads and page numbers lie within this share of the page from its top or its foot.
_MARGIN = 0.12
_PAGE_NUMBER = re.compile(
    r"(?i)[\W_]*(p\. ?)?\d{1,2}( ?(of|/) ?\d+)?\W*|(.*\W)?page \d+( ?(of|/) ?\d+)?(\W.*)?"
)
#: Holds the place of a character that is struck out.
_STRUCK = "\0"
_ENDED = re.compile(r"[.!?:][\"”’)]*(\^\S+)?$")
_ITEM = re.compile(r"[•▪●○■☐☑☒✓✗*–-]\s|\(?\w{1,2}[.)]\s(?<![DM][rs]\. )")


@dataclass(eq=False)
class Line:
    words: list[Box]
    page: int
    in_margin: bool

    def __post_init__(self) -> None:
        self.top = mode(word["top"] for word in self.words)
        self.size = mode(round(word["bottom"] - word["top"], 1) for word in self.words)
        #: Words that a wide gap parts are in different cells.
        self.cells = [[self.words[0]]]
        for last, word in pairwise(self.words):
            if word["x0"] - last["x1"] > (0.7 if word["text"] in ("X", "x", "✓") else 1.5) * self.size:
                self.cells.append([])
            self.cells[-1].append(word)

    @property
    def text(self) -> str:
        return re.sub(
            r"^(\d{1,2})(?=[A-Z][a-z])", r"\1 ", "\t".join(map(_said, self.cells))
        )  # a note's number


def read(path: Path) -> str:
    """A line that the margin broke ends in a carriage return, and a paragraph in a line feed."""
    import pdfplumber

    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    lines = []
    with pdfplumber.open(path) as file:
        for page in file.pages:
            words = _words(page)
            covered = sum(image["width"] * image["height"] for image in page.images)
            if covered > _SCAN_COVER * abs(page.width * page.height) and len(words) < _SCAN_WORDS:
                raise scan(path, f"page {page.page_number}")
            lines += [line for line in _lines(page, words) if line.text.strip()]
            page.close()
    lines = _without_furniture(lines)
    _head_the_marks(lines)
    return _paragraphs(lines)


def scan(path: Path, part: str) -> UserError:
    return UserError(
        f"{path} is probably a scan: {part} has little or no text. Run OCR on it, or save it as .txt."
    )


def _said(words: list[Box]) -> str:
    return " ".join(filter(None, (word["text"].replace(_STRUCK, "") for word in words)))


def _words(page: Any) -> list[Box]:
    """In the order in which they were written."""
    from pdfplumber.utils.text import extract_words

    shown = page.dedupe_chars().chars
    strokes = [one for one in page.lines + page.rects if one["height"] < 2 < one["width"]]
    strokes += [note for note in page.annots if _entry(note, "Subtype") == "StrikeOut"]
    struck = {id(char) for stroke in strokes for char in _struck_by(stroke, shown)}
    chars = [char | {"text": _STRUCK if id(char) in struck else _spelt(char)} for char in shown]
    found: list[Box] = extract_words(
        _with_superscripts(chars), use_text_flow=True, x_tolerance_ratio=0.15, y_tolerance=5
    )
    return found


def _struck_by(stroke: Box, chars: list[Box]) -> list[Box]:
    """A stroke is as long as the words that it strikes out. A form's rule, typed over, is longer."""
    level = (stroke["y0"] + stroke["y1"]) / 2
    level_with = (char for char in chars if 0.12 < (level - char["matrix"][5]) / (char["height"] or 1) < 0.55)
    crossed = [char for char in level_with if stroke["x0"] < (char["x0"] + char["x1"]) / 2 < stroke["x1"]]
    fits = crossed and stroke["width"] - (crossed[-1]["x1"] - crossed[0]["x0"]) < crossed[0]["height"]
    return crossed if fits else []


def _spelt(char: Box) -> str:
    font = re.search(r"(?i)wingdings ?2?|(?<![a-z])symbol", char["fontname"])
    # Symbol has been decoded already, unless its characters are for private use.
    coded = font and (font[0].lower() != "symbol" or char["text"] >= "\uf000")
    return marks.symbols(char["text"], font[0] if font and coded else "")


def _with_superscripts(chars: list[Box]) -> list[Box]:
    """Small raised characters are spelt so, and moved down to their line."""
    groups: list[list[Box]] = []  # a character, and those that are raised after it
    for char in chars:
        base = groups[-1][0] if groups else char
        lift = (base["bottom"] - char["bottom"]) / (base["height"] or 1)
        if char["height"] < 0.9 * base["height"] and 0.2 < lift < 0.8 and char["x0"] > base["x0"]:
            groups[-1].append(char)
        else:
            groups.append([char])
    kept = []
    for base, *small in groups:
        kept.append(base)
        if small:
            text = marks.raised("".join(char["text"] for char in small), base["text"])
            kept.append(base | {"text": text, "x0": base["x1"], "x1": small[-1]["x1"]})
    return kept


def _entry(note: Box, key: str) -> Any:
    """An entry of an annotation, or of the form field that it shows."""
    from pdfminer.pdftypes import resolve1
    from pdfplumber.utils.pdfinternals import resolve_and_decode

    data = note["data"]
    return resolve_and_decode(data.get(key, resolve1(data.get("Parent", {})).get(key)))


def _drawn(page: Any) -> list[Box]:
    """What is shown and is no text: a form's answers, boxes, pictures and drawings, as words."""
    shapes = [one for one in page.curves + page.images if min(one["width"], one["height"]) > 2]
    shapes += [one for one in page.lines if min(one["width"], one["height"]) > 2]
    shapes += [one for one in page.rects if 5 < one["width"] < 20 and abs(one["width"] - one["height"]) < 2]
    found = [one | {"text": marks.PICTURE} for one in shapes if one["height"] < 0.8 * page.height]
    for note in page.annots:
        kind = _entry(note, "Subtype")
        if kind == "Widget" and _entry(note, "FT") == "Btn":
            ticked = (_entry(note, "AS") or _entry(note, "V") or "Off") != "Off"
            found.append(note | {"text": marks.TICKED if ticked else marks.UNTICKED})
        elif kind in ("Widget", "FreeText"):
            answer = (
                _entry(note, "V" if kind == "Widget" else "Contents") if _entry(note, "FT") != "Sig" else ""
            )
            found += [note | {"text": " ".join(answer.split())}] if answer and isinstance(answer, str) else []
        elif kind in ("Ink", "Circle", "Square", "Stamp", "Highlight", "Underline"):
            found.append(note | {"text": marks.PICTURE})
    return found


def _lines(page: Any, words: list[Box]) -> list[Line]:
    rows: list[list[Box]] = []
    for word in words:
        last = rows[-1][-1] if rows else None
        if not last or abs(word["bottom"] - last["bottom"]) > 0.6 * last["height"] or word["x0"] < last["x0"]:
            rows.append([])
        rows[-1].append(word)
    for mark in [row for row in rows if all(marks.MARK.fullmatch(word["text"]) for word in row)]:
        rows.remove(mark)  # a form is often filled in after it is written
        for word in mark:
            _place(word, rows)
    for thing in _drawn(page):
        _place(thing, rows)
    inside = (page.bbox[1] + _MARGIN * page.height, page.bbox[3] - _MARGIN * page.height)
    return [
        Line(row, page.page_number, row[0]["top"] < inside[0] or row[0]["bottom"] > inside[1]) for row in rows
    ]


def _place(thing: Box, rows: list[list[Box]]) -> None:
    """Put something into the line that it stands on, or else on a line of its own."""
    middle = (thing["top"] + thing["bottom"]) / 2
    for row in rows:
        if row[0]["top"] - 3 < middle < row[0]["bottom"] + 3:
            row.insert(sum(word["x0"] < thing["x0"] for word in row), thing)
            return
    rows.insert(sum(row[0]["top"] < middle for row in rows), [thing])


def _without_furniture(lines: list[Line]) -> list[Line]:
    """Furniture is in a margin, and is a page's number or recurs at the same height."""

    def place(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "", line.text), round(line.top / 4)

    def is_furniture(line: Line) -> bool:
        ticked = marks.MARK.fullmatch(line.words[-1]["text"])
        recurs = pages[place(line)] > 1 and not ticked
        logo = not line.text.strip(f"{marks.PICTURE} \t")
        return line.in_margin and (
            recurs or logo or bool(_PAGE_NUMBER.fullmatch(line.text) and len(line.words) < 12)
        )

    pages = Counter(where for where, _ in {(place(line), line.page) for line in lines})
    for number, own in groupby(lines, lambda line: line.page):
        last = max(own, key=lambda line: line.top)
        last.in_margin |= last.text == str(number) and lines[-1].page > 1  # LaTeX sets it far from the foot
    return [line for line in lines if not is_furniture(line)]


def _head_the_marks(lines: list[Line]) -> None:
    """Give a mark in a grid the words above it, since text has no columns."""
    headings: list[list[Box]] = []
    for line in lines:
        ticks = [cell[0] for cell in line.cells if marks.MARK.fullmatch(_said(cell))]
        if not ticks and len(line.cells) > 1:
            headings = line.cells
        for tick in ticks if headings else []:
            centre = (tick["x0"] + tick["x1"]) / 2
            above = min(headings, key=lambda cell: max(cell[0]["x0"] - centre, centre - cell[-1]["x1"]))
            if above[0]["x0"] - 3 * line.size < centre < above[-1]["x1"] + 3 * line.size:
                tick["text"] = f"{_said(above)}: {tick['text']}"


def _paragraphs(lines: list[Line]) -> str:
    right = max((line.words[-1]["x1"] for line in lines if len(line.words) > 4), default=0)
    wrapped = [(a, b) for a, b in pairwise(lines) if _is_full(a, b, right) and b.text[0].islower()]
    steps = [round(b.top - a.top) for a, b in wrapped if b.top > a.top]
    blocks = [[line] for line in lines[:1]]
    for last, line in pairwise(lines):
        close = 0 < line.top - last.top < 1.15 * (mode(steps) if steps else 1.4 * last.size)
        prose = "\t" not in last.text + line.text and not _ITEM.match(line.text)
        if (
            line.page == last.page
            and close
            and (_goes_on(last, line) or (prose and _is_full(last, line, right)))
        ):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return "\n".join("\r".join(line.text for line in block) for block in _across_pages(blocks, right))


def _across_pages(blocks: list[list[Line]], right: float) -> list[list[Line]]:
    """Join a sentence that a page's end broke. What stood between, such as a footnote, comes after it."""
    joined: list[list[Line]] = []
    for _, on_page in groupby(blocks, lambda block: block[0].page):
        own = list(on_page)
        for block in own[:4]:  # a running head may come first
            line = block[0]
            alike = [
                one for one in joined if one[-1].page == line.page - 1 and abs(one[-1].size - line.size) < 1
            ]
            body = [one for one in alike if not one[-1].in_margin or len(one) > 1] or alike
            if not body or "\t" in line.text:
                continue
            last = body[-1][-1]
            prose = len(block) > 1 or _ENDED.search(line.text)
            if _goes_on(last, line) or (
                prose and _is_full(last, line, right) and not _ENDED.search(last.text)
            ):
                body[-1] += block
                own.remove(block)
                break
        joined += own
    return joined


def _goes_on(line: Line, following: Line) -> bool:
    broken = bool(re.search(r"\w[-\u2010\xad]$", line.text))
    return broken or (following.text[0].islower() and not _ENDED.search(line.text))


def _is_full(line: Line, following: Line, right: float) -> bool:
    """Whether the next line's first word would not have fitted."""
    word = following.words[0]
    return bool(len(line.words) > 4 and line.words[-1]["x1"] + line.size + word["x1"] - word["x0"] > right)
