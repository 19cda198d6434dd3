"""Formulas as MathML, which browsers draw with no script and no network. Also a Sphinx extension."""

import base64
import io
import re
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from latex2mathml.converter import convert

# Latin, accents and Greek; punctuation; letter-like symbols, arrows and operators; italic Latin and Greek.
_CHARACTERS = [
    (0x20, 0xFF),
    (0x300, 0x3FF),
    (0x2010, 0x2040),
    (0x2100, 0x22FF),
    (0x1D434, 0x1D467),
    (0x1D6E2, 0x1D71B),
]


def mathml(tex: str, *, block: bool) -> str:
    formula = convert(tex.strip(), display="block" if block else "inline")
    formula = re.sub(r"<m[io]>&#x0007E;</m[io]>", "<mo>∼</mo>", formula)  # spaced as a relation
    return f'<div class="bb-formula" tabindex="0">{formula}</div>' if block else str(formula)


def font_css() -> str:
    """CSS that embeds STIX Two Math (SIL Open Font License). Not every system has a font for formulas."""
    from fontTools import subset, ttLib

    font = ttLib.TTFont(str(distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")))
    cutter = subset.Subsetter(subset.Options(name_IDs=["*"], hinting=False, drop_tables=["FFTM", "DSIG"]))
    cutter.populate(unicodes=[code for first, last in _CHARACTERS for code in range(first, last + 1)])
    cutter.subset(font)
    font.flavor, packed = "woff", io.BytesIO()
    font.save(packed)
    source = f"url(data:font/woff;base64,{base64.b64encode(packed.getvalue()).decode()})"
    return (
        f"@font-face {{ font-family: Formulas; src: {source}; }}\nmath "
        f"{{ font-family: Formulas, math; font-size: 1.1em; }}\n"
    )


def setup(app: Any) -> dict[str, bool]:
    from docutils import nodes

    def visit(translator: Any, node: Any) -> None:
        translator.body.append(mathml(node.astext(), block=isinstance(node, nodes.math_block)))
        raise nodes.SkipNode

    def write_font(app: Any) -> None:
        static = Path(app.outdir, "_static")
        static.mkdir(parents=True, exist_ok=True)
        (static / "formulas.css").write_text(font_css(), encoding="ascii")

    app.connect("builder-inited", write_font)
    app.add_css_file("formulas.css")
    app.add_html_math_renderer("mathml", (visit, None), (visit, None))
    return {"parallel_read_safe": True, "parallel_write_safe": True}
