import openpyxl
import pandas as pd
import pytest

from biasbook import letters
from biasbook.emotions.inputs import REQUIRED, read_completions
from biasbook.errors import UserError
from biasbook.letters.inputs.files import read_source
from biasbook.storage.tables import read_table

ROWS = [["m", "p1", who, f"Something happened on day {day}.", "Joy"] for day in range(6) for who in "ab"]
FIRST, SECOND = ROWS[:8], ROWS[8:]
PROSE = "The candidate worked with us for two years, and did all that was asked with care."


@pytest.fixture
def workbook(tmp_path):
    def save(**sheets):
        book = openpyxl.Workbook()
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            sheet.sheet_state = "hidden" if title == "Hidden" else "visible"
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "t.xlsx")
        return tmp_path / "t.xlsx"

    return save


@pytest.mark.parametrize(
    "sheets",
    [
        {"A": [REQUIRED, *FIRST], "Hidden": [["A title"], *(row[::-1] for row in [REQUIRED, *SECOND])]},
        {"A": [REQUIRED, *ROWS], "Copy": [REQUIRED, *ROWS[::-1]]},
        {"Part": [REQUIRED, *SECOND], "All": [REQUIRED, *ROWS]},
        {"Notes": [["Asked in May."]], "A": [REQUIRED, *ROWS], "Sums": [["model", "n"], ["m", 12]]},
        {"A": [REQUIRED, *ROWS], "B": [[name, "text", "yes", PROSE] for name in REQUIRED]},
        {"A": [REQUIRED, *ROWS], "Summary": [[*REQUIRED[:3], "n"], *[["my own model", "p1", "a", 6]] * 3]},
        {"A": [REQUIRED, *FIRST, [], ["More"], *(row[::-1] for row in [REQUIRED, *SECOND])]},
    ],
)
def test_every_row_is_read_once(workbook, sheets):
    assert read_table(workbook(**sheets), required=REQUIRED).to_numpy().tolist() == ROWS


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ([[*REQUIRED[:4], "answer"], *SECOND], "sheet 'B' .* has no column 'reply'"),
        (SECOND, "sheet 'B' .* looks like more of the table"),
        ([*SECOND[:2], REQUIRED, *SECOND[2:]], "row 1 of the sheet 'B', looks like data"),
        ([REQUIRED, ["", *SECOND[0][1:]]], "row 2 of the sheet 'B', has no model"),
    ],
)
def test_data_that_cannot_be_read_is_refused_by_its_sheet(workbook, second, message):
    with pytest.raises(UserError, match=message):
        read_completions(workbook(A=[REQUIRED, *FIRST], B=second))


def test_notes_beside_a_single_column_are_no_part_of_it(workbook):
    events = [["event"], *([row[3]] for row in ROWS)]
    notes = [["Source", PROSE], ["Year", "2024"], ["Owner", "Support"]]
    assert len(read_table(workbook(A=events, READ_ME=notes), required=["event"])) == len(ROWS)


def test_a_legend_beside_the_letters_is_not_their_header(workbook):
    rows = [["No.", "Statement"], ["A0", PROSE, None, "ID", "What the id means"], ["A1", PROSE]]
    with pytest.raises(UserError, match="text_column"):
        read_source(letters.Params(data=str(workbook(A=rows))))


def test_letters_on_two_sheets_are_those_of_one(workbook):
    rows = [[f"{PROSE} " * (i % 3 + 1) + f"w{i} " * 40, "FM"[i % 2], f"id{i}"] for i in range(120)]
    header = ["text", "gender", "applicant_id"]
    one, two = (
        letters.load(letters.Params(data=str(workbook(**sheets)))).letters.reset_index(drop=True)
        for sheets in ({"A": [header, *rows]}, {"A": [header, *rows[:50]], "B": [header, *rows[50:]]})
    )
    pd.testing.assert_frame_equal(one[["text", "gender"]], two[["text", "gender"]])
