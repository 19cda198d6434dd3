"""Small Word files, written as markup."""

import zipfile

NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def within(tags, *inner):
    opening, closing = (f"<w:{tag}>" for tag in tags.split()), (f"</w:{tag}>" for tag in tags.split()[::-1])
    return "".join([*opening, *inner, *closing])


def field(code, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>IF</w:instrText></w:r>{code}{separate}{result}{end}"


def footnoted(number):
    return f'<w:r><w:footnoteReference w:id="{number}"/></w:r>'


def word_file(folder, body, notes=None):
    aside = '<w:style w:styleId="Aside"><w:rPr><w:vanish/></w:rPr></w:style>'
    with zipfile.ZipFile(folder / "letter.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"<w:document {NAMESPACE}><w:body>{body}</w:body></w:document>")
        archive.writestr("word/styles.xml", f"<w:styles {NAMESPACE}>{aside}</w:styles>")
        mark = within("r footnoteRef")
        each = (
            f'<w:footnote w:id="{number}">{within("p", mark, run(" " + text))}</w:footnote>'
            for number, text in (notes or {}).items()
        )
        archive.writestr("word/footnotes.xml", f"<w:footnotes {NAMESPACE}>{''.join(each)}</w:footnotes>")
    return folder / "letter.docx"
