import csv
import io
import json
import shutil
from pathlib import Path

import matplotlib.pyplot as plt
import pypdf
import pytest
from word_files import field, footnoted, run, within, word_file

from biasbook.errors import UserError
from biasbook.storage.documents import read_document

FOLDER = Path(__file__).parents[1] / "cases" / "documents"
CASES = [json.loads(line) for line in FOLDER.with_suffix(".jsonl").read_bytes().splitlines()]
REFUSED = ["cover_sheet.pdf", "old_workbook.xls", "letter.rtf", "letter.odt", "letter.doc"]
REFUSED += ["legend_open1.xlsx", "legend_open2.xlsx"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_document_is_read_as_it_is_shown_or_refused_with_advice(command, case):
    code, said = command("degender", FOLDER / case["file"], "-o", "out.csv")
    if case["file"] in REFUSED:
        text = said.replace(str(FOLDER / case["file"]), "")
        assert code == 2 and case["error"] in text
    else:
        data = Path("out.csv").read_bytes()
        as_excel_does = data.decode("utf-8-sig" if data.startswith(b"\xef\xbb\xbf") else "cp1252")
        rows = csv.DictReader(io.StringIO(as_excel_does))
        text = " ".join(word for row in rows for word in row["degendered"].split())
        assert [phrase for phrase in case.get("contains", []) if phrase not in text] == []
        assert [phrase for phrase in case.get("once", []) if text.count(phrase) != 1] == []
    assert [phrase for phrase in case.get("lacks", []) if phrase in text] == []


GONE = within("del r delText", "never ")
SHOWN = {
    "changes in a table": within("tbl tr tc p", run("He is "), GONE, within("ins", run("good."))),
    "changes in a link": within("p hyperlink", run("He is "), GONE, within("ins", run("good."))),
    "an insertion that was deleted": within("p", run("He is "), within("ins", GONE), run("good.")),
    "a deleted row": within("tbl", within("tr", "<w:trPr><w:del/></w:trPr>", within("tc p", run("No."))))
    + within("p", run("He is good.")),
    "a deleted break": within("p", "<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>", run("He is go"))
    + within("p", run("od.")),
    "a smart tag in a control": within("sdt sdtContent p", within("smartTag", run("He")), run(" is good.")),
    "a control that was not filled in": within(
        "p",
        run("He is good."),
        within("sdt", within("sdtPr showingPlcHdr"), within("sdtContent", run("Click"))),
    ),
    "hidden text": within(
        "p", run("He is "), run("not ", "<w:vanish/>"), run("good.", '<w:vanish w:val="0"/>')
    ),
    "a hidden style": within("p", run("He is "), run("not ", '<w:rStyle w:val="Aside"/>'), run("good.")),
    "nested fields": within("p", field(field("", run("M")), run("He")), run(" is good.")),
    "an optional hyphen": within("p", run("He is go"), within("r softHyphen"), run("od.")),
    "tab stops": within("p", run("He is "), within("pPr tabs tab"), run("good.")),
}


@pytest.mark.parametrize("way", SHOWN)
def test_a_word_document_reads_as_word_shows_it(tmp_path, way):
    assert read_document(word_file(tmp_path, SHOWN[way])) == "He is good."


def test_a_text_box_does_not_split_the_sentence_that_holds_it(tmp_path):
    body = within("p", run("He is "), within("r pict txbxContent p", run("Private")), run("good."))
    assert read_document(word_file(tmp_path, body)) == "He is good.\nPrivate"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (within("p r drawing"), "probably a scan"),
        (within("altChunk"), "embedded document"),
        (within("p", '<w:r><w:fldChar w:fldCharType="begin"/></w:r>', run("Lost")), "broken field"),
        (within("sdt " * 5000), "not a readable .docx"),
        ("<w:p/>" * 2_000_000, "the limit is 10 MB"),
    ],
    ids=["picture", "embedded", "field", "deep", "large"],
)
def test_a_word_document_that_cannot_be_read_whole_is_refused(tmp_path, body, message):
    with pytest.raises(UserError, match=message):
        read_document(word_file(tmp_path, body))


def pdf_file(folder, *pages, picture=None):
    """The last page has a picture, if its place is given."""
    writer = pypdf.PdfWriter()
    for text in pages:
        with plt.rc_context({"pdf.fonttype": 42}):
            figure, page = plt.figure(), io.BytesIO()
            figure.text(0.1, 0.5, text)
            if picture and text == pages[-1]:
                figure.add_axes(picture, xticks=[], yticks=[]).imshow([[0, 1], [1, 0]], aspect="auto")
            figure.savefig(page, format="pdf")
        plt.close(figure)
        writer.append(page)
    writer.write(folder / "letter.pdf")
    return folder / "letter.pdf"


def test_a_hyphen_at_a_lines_end_stays_only_in_a_compound(tmp_path):
    kept = ["first-rate", "well-known", "self-motivated", "hard-working", "Anglo-Saxon", "COVID-19"]
    joined = ["her-self", "out-standing", "chair-man", "mentor-ing", "laparo-scopic", "HIM-SELF"]
    path = pdf_file(tmp_path, " ".join([*kept, *joined]).replace("-", "-\n") + " him-", "self")
    assert read_document(path).split() == [*kept, *(word.replace("-", "") for word in joined), "himself"]


def test_a_scanned_page_is_refused_though_it_is_stamped_and_a_signature_is_not(tmp_path):
    signed = pdf_file(tmp_path, "He is good.", "", "Yours", picture=(0.1, 0.1, 0.3, 0.1))
    assert read_document(signed).split() == ["He", "is", "good.", "Yours"]
    with pytest.raises(UserError, match="scan: page 2"):
        read_document(pdf_file(tmp_path, "He is good.", "Received 3 May", picture=(0, 0, 1, 1)))


def test_a_pdf_that_needs_a_password_is_refused(tmp_path):
    writer = pypdf.PdfWriter(clone_from=FOLDER / "broken_words.pdf")
    writer.encrypt("secret", algorithm="AES-128")
    writer.write(tmp_path / "locked.pdf")
    with pytest.raises(UserError, match="password"):
        read_document(tmp_path / "locked.pdf")


@pytest.mark.parametrize("source", ["letter.doc", "letter.rtf", "letter.odt", "old_workbook.xls"])
@pytest.mark.parametrize("name", ["a.docx", "a.doc", "a.txt", "a.csv", "a.xlsx", "a.pdf"])
def test_an_old_format_is_refused_under_any_name(command, source, name):
    shutil.copyfile(FOLDER / source, name)
    code, said = command("degender", name, "-o", "out.csv")
    assert code == 2 and "as .docx" in said and "as .xlsx" in said and "chemist" not in said


def test_a_folders_other_formats_are_not_passed_over_in_silence(command):
    Path("letters").mkdir()
    shutil.copyfile(FOLDER / "letter.rtf", "letters/b.rtf")
    code, said = command("degender", "letters", "-o", "out.csv")
    assert code == 2 and "as .docx" in said
    shutil.copyfile(FOLDER / "link.docx", "letters/1.docx")
    Path("letters/labels.csv").write_text("file,gender\n1.0,F\n")
    code, said = command("degender", "letters", "-o", "out.csv")
    assert code == 0 and "left out: 1, such as b.rtf" in said


def test_a_form_reads_with_its_ticks_and_its_columns():
    assert read_document(FOLDER / "box_form_bad.docx").endswith("☐ Outstanding  ☒ Weak")
    assert read_document(FOLDER / "box_wingdings_good.docx").endswith("☑ Recommend  ☐ Do not recommend")
    assert "Top 5%: X" in read_document(FOLDER / "grid1_good.docx")
    assert "Below average: X" in read_document(FOLDER / "grid1_bad.docx")


def test_a_footnote_is_read_and_a_raised_number_hides_no_word(tmp_path):
    body = within(
        "p", run("I met her"), run("2", '<w:vertAlign w:val="superscript"/>'), run("."), footnoted(7)
    )
    assert read_document(word_file(tmp_path, body, notes={7: "Once."})) == "I met her^2.[1]\n[1] Once."


def drawn_pdf(folder, *pages, notes=()):
    """Each page is a list of PDF operators, and of (x, y, size, text) in Courier, 0.6 of its size wide."""
    writer = pypdf.PdfWriter()
    name, dictionary = pypdf.generic.NameObject, pypdf.generic.DictionaryObject

    def parsed(source):
        return dictionary.read_from_stream(io.BytesIO(source.encode()), writer)

    for things in pages:
        page, stream = writer.add_blank_page(400, 600), pypdf.generic.DecodedStreamObject()
        page[name("/Resources")] = parsed(
            "<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Courier >> >> >>"
        )
        drawn = (
            one if isinstance(one, str) else "BT {} {} Td /F {} Tf ({}) Tj ET".format(*one) for one in things
        )
        stream.set_data("\n".join(drawn).encode())
        page.replace_contents(stream)
    for note in notes:
        writer.add_annotation(0, parsed(note))
    writer.write(folder / "letter.pdf")
    return folder / "letter.pdf"


GRID = [(150, 400, 10, "Poor"), (250, 400, 10, "Good"), (40, 380, 10, "Writing"), (40, 360, 10, "Speech")]
DRAWN = {
    "It is fair.": [(40, 400, 10, "It is superb fair."), "76 403 m 112 403 l S"],
    "It is superb.": [(40, 400, 10, "It is superb."), "76 398 m 112 398 l S", "20 403 m 380 403 l S"],
    "Of 10⁶ cells": [(40, 400, 10, "Of 10"), (70, 404, 6, "6"), (80, 400, 10, "cells")],
    "Poor\tGood\nWriting\tGood: X\nSpeech\tPoor: X": [*GRID, (260, 380, 10, "X"), (160, 360, 10, "X")],
}


@pytest.mark.parametrize("expected", DRAWN)
def test_a_pdf_reads_as_it_is_drawn(tmp_path, expected):
    assert read_document(drawn_pdf(tmp_path, DRAWN[expected])) == expected


def test_a_pdf_form_reads_with_its_answers(tmp_path):
    notes = [
        "<< /Subtype /Widget /FT /Btn /AS /Off /Rect [40 398 50 408] >>",
        "<< /Subtype /Widget /FT /Btn /AS /Yes /Rect [88 398 98 408] >>",
        "<< /Subtype /Widget /FT /Tx /V (He is late.) /Rect [40 300 300 340] >>",
    ]
    path = drawn_pdf(tmp_path, [(54, 400, 10, "Admit"), (102, 400, 10, "Reject")], notes=notes)
    assert read_document(path) == "☐ Admit ☒ Reject\nHe is late."


def test_what_a_pages_end_puts_into_a_sentence_comes_after_it(tmp_path):
    first = [(40, 120, 10, "Of all the students that I have taught, she is"), (40, 90, 7, "1 Forty in all.")]
    second = [(40, 570, 10, "Letter for Ann"), (40, 500, 10, "the most careful.")]
    assert read_document(drawn_pdf(tmp_path, first, second)).splitlines() == [
        "Of all the students that I have taught, she is the most careful.",
        "1 Forty in all.",
        "Letter for Ann",
    ]
