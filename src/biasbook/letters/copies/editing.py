"""Write a copy into a Word document, and save nothing of that but its words and their layout."""

import io
import re
import zipfile
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from lxml import etree

from biasbook.letters.degendering.draft import Draft
from biasbook.storage.word import NAMESPACE, Document, Piece, W, alone_in_its_run, element

_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
#: Elements that name a person, a file or a part that is left out, or that tell of an earlier version.
_DROPPED = re.compile(
    r"(bookmark|comment|annotation|perm|moveFrom|moveTo|customXml|tblCaption|tblDescription).*|.*Change"
    r"|(header|footer)Reference|ins|del|cell(Ins|Del|Merge)|proofErr|background|printerSettings|subDoc|fldData"
    r"|numPicBullet|lvlPicBulletId|latentStyles|rsid|aliases|link|next|lang|divId"
)
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_STYLE_USES = ("pStyle", "rStyle", "tblStyle", "basedOn", "styleLink", "numStyleLink")
#: Those that come after `highlight` among a run's properties.
_LATER = "u effect bdr shd fitText vertAlign rtl cs em lang eastAsianLayout specVanish oMath"
_PLAIN_STYLES = f"""<w:styles xmlns:w="{NAMESPACE}"><w:docDefaults>
<w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri"/><w:sz w:val="22"/></w:rPr></w:rPrDefault>
<w:pPrDefault><w:pPr><w:spacing w:after="160"/></w:pPr></w:pPrDefault></w:docDefaults></w:styles>"""
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"


def new_document(draft: Draft) -> Document:
    """For a letter that was no Word file: a paragraph for each line."""
    document = element("document")
    body = etree.SubElement(document, f"{W}body")
    for ends, line in groupby(zip(draft.text, draft.reasons, strict=True), lambda pair: pair[0] == "\n"):
        characters = list(line)
        if not ends and any(character.strip() for character, _ in characters):
            node = element("t")
            etree.SubElement(etree.SubElement(body, f"{W}p"), f"{W}r").append(node)
            _write(node, [(character, bool(why)) for character, why in characters])
    return Document({"document": document, "styles": etree.fromstring(_PLAIN_STYLES)})


def edit(pieces: Sequence[Piece], draft: Draft) -> None:
    """`draft` began as the text of `pieces`. Each character goes back where it came from."""
    owners = [i for i, piece in enumerate(pieces) for _ in piece.text]
    written: list[list[tuple[str, bool]]] = [[] for _ in pieces]
    for character, origin, why in zip(draft.text, draft.origins, draft.reasons, strict=True):
        written[owners[origin]].append((character, bool(why)))
    for piece, characters in zip(pieces, written, strict=True):
        if piece.node is not None and characters != [(character, False) for character in piece.text]:
            _write(piece.node, characters)


def _write(node: Any, characters: list[tuple[str, bool]]) -> None:
    """Replace an element by some characters, of which the doubtful are highlighted."""
    for (doubtful, tab), part in groupby(characters, lambda pair: (pair[1], pair[0] == "\t")):
        text = _UNWRITABLE.sub(" ", "".join(character for character, _ in part))
        new = element("tab") if tab else element("br") if text == "\n" else element("t", text)
        if node.tag.startswith(_MATH):
            new.tag = node.tag
        node.addprevious(new)
        if doubtful and node.tag.startswith(W):
            properties = alone_in_its_run(new)[0]
            etree.strip_elements(properties, f"{W}highlight")
            later = [i for i, one in enumerate(properties) if etree.QName(one).localname in _LATER.split()]
            properties.insert(min(later, default=len(properties)), element("highlight", val="yellow"))
    node.getparent().remove(node)


def as_bytes(document: Document) -> bytes:
    """A new package, so that no property, comment, header, link or picture of the old one comes along."""
    parts = {name: root for name, root in document.parts.items() if len(root)}
    for root in parts.values():
        _clean(root)
    _rename_styles(parts)
    kinds = {name: f"{_TYPE}.{'document.main' if name == 'document' else name}+xml" for name in parts}
    types = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{kind}"/>' for name, kind in kinds.items()
    )
    files = {
        "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types"><Default Extension="rels" '
        f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>',
        "_rels/.rels": _relations({"officeDocument": "word/document.xml"}),
        "word/_rels/document.xml.rels": _relations(
            {name: f"{name}.xml" for name in parts if name != "document"}
        ),
    }
    files |= {f"word/{name}.xml": etree.tostring(root, encoding="unicode") for name, root in parts.items()}
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for name, markup in files.items():
            declared = f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{markup}'
            archive.writestr(zipfile.ZipInfo(name), declared, zipfile.ZIP_DEFLATED)
    return package.getvalue()


def _relations(targets: dict[str, str]) -> str:
    each = (
        f'<Relationship Id="{kind}" Type="{_RELATION}/{kind}" Target="{to}"/>' for kind, to in targets.items()
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{"".join(each)}</Relationships>'


def _clean(root: Any) -> None:
    for node in list(root.iter()):
        ours = isinstance(node.tag, str) and node.tag.startswith((W, _MATH))
        if not ours or (node.tag.startswith(W) and _DROPPED.fullmatch(node.tag.removeprefix(W))):
            node.getparent().remove(node)
            continue
        for name in [name for name in node.attrib if not name.startswith((W, _MATH)) or "rsid" in name]:
            del node.attrib[name]
        node.tail = None
        if node.tag in (f"{W}t", f"{_MATH}t"):
            node.set(_SPACE, "preserve")
        else:
            node.text = None
    etree.cleanup_namespaces(root)


def _rename_styles(parts: dict[str, Any]) -> None:
    """A writer's own style, or list, may bear a name. Word's own keep theirs, which give them meaning."""
    for name in list(parts["numbering"].iter(f"{W}name")) if "numbering" in parts else []:
        name.getparent().remove(name)
    new = {}
    for number, style in enumerate(parts["styles"].iter(f"{W}style") if "styles" in parts else []):
        if style.get(f"{W}customStyle"):
            new[style.get(f"{W}styleId")] = f"Style{number}x"
            style.set(f"{W}styleId", f"Style{number}x")
            for name in style.iter(f"{W}name"):
                name.set(f"{W}val", f"Style {number}")
    for use in (use for root in parts.values() for use in root.iter(*(W + tag for tag in _STYLE_USES))):
        use.set(f"{W}val", new.get(use.get(f"{W}val"), use.get(f"{W}val", "")))
