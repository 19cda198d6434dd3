import csv
import io
import json
import shutil
from pathlib import Path

import matplotlib.pyplot as plt
import pypdf
import pytest
from word_files import field, run, within, word_file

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
