"""What a document shows by its typesetting, and how plain text says the same."""

import re

#: Stands where a document has a picture or a drawing. It is a character for private use.
PICTURE = "\ue9fc"
TICKED, UNTICKED = "☒", "☐"
#: A cell of a rating grid that means nothing without its column's heading.
MARK = re.compile(r"[\[(]? ?[xX×✓✔✗✘√☐☑☒●○◉■□•] ?[\])]?")

_LOW = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
_HIGH = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑"
#: These fonts draw other characters than their codes stand for.
FONTS = {
    "symbol": dict(enumerate(_LOW, start=0x20)) | dict(enumerate(_HIGH, start=0xA0)),
    "wingdings": dict(
        zip(b" JLlmnopqrx\xa1\xa4\xa7\xa8\xe0\xfb\xfc\xfd\xfe", " ☺☹●○■☐☐☐☐☒○◉▪☐→✗✓☒☑", strict=True)
    ),
    "wingdings2": dict(zip(b" *OPQRST\xa3", " ☐✗✓☒☑☒☒☐", strict=True)),
}
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")


def symbols(text: str, font: str) -> str:
    """The characters that a font draws for these codes. Unknown ones stay as they are."""
    drawn = FONTS.get(font.lower().replace(" ", ""), {})
    return "".join(drawn.get(ord(one) - 0xF000) or drawn.get(ord(one), one) for one in text)


def raised(text: str, before: str) -> str:
    """A superscript: 10⁶, and 21st. After a word it is ^2, since ² would count as one of its letters."""
    if not re.search(r"\w", text) or text.strip() in ("st", "nd", "rd", "th"):
        return text
    if before[-1:].isdigit() and re.fullmatch(r"[\d\s+−-]+", text):
        return text.translate(_RAISED)
    return f"^{text}"
