import csv
import io
import json
from datetime import datetime

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

from biasbook.errors import UserError
from biasbook.storage import opening
from biasbook.storage.tables import read_table, write_csv

ROWS = [
    ["event", "reply"],
    ["At the café; late, again", "NA"],
    ['He said "no"\nand left', "None"],
    ["007", ""],
]


def delimited(rows=ROWS, **options):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **options}).writerows(rows)
    return text.getvalue()


def rows_of(path):
    table = read_table(path, required=["event", "reply"])
    return [list(table.columns), *table.to_numpy().tolist()]


SAVED = {
    "plain": delimited().encode(),
    "byte-order mark": delimited().encode("utf-8-sig"),
    "semicolons in Windows-1252": delimited(delimiter=";").encode("cp1252"),
    "tabs in UTF-16": delimited(delimiter="\t").encode("utf-16"),
    "CRLF": delimited().replace("\n", "\r\n").encode(),
    "a title and empty rows": delimited([["Replies, March"], [], ROWS[0], ["", ""], *ROWS[1:], []]).encode(),
    "Excel's separator line": ("sep=;\n" + delimited(delimiter=";")).encode(),
    "loose headers and an empty column": delimited(
        [[" Event", "REPLY ", ""], *[[*row, ""] for row in ROWS[1:]]]
    ).encode(),
    "pasted with its fence": f"```csv\n{delimited()}```\n".encode(),
    "two files joined": delimited([*ROWS[:2], ROWS[0], *ROWS[2:]]).encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_text_files_as_people_save_them(tmp_path, way):
    (tmp_path / "t.csv").write_bytes(SAVED[way])
    assert rows_of(tmp_path / "t.csv") == ROWS


def test_other_formats(tmp_path):
    table = pd.DataFrame(ROWS[1:], columns=ROWS[0])
    with pd.ExcelWriter(tmp_path / "t.xlsx") as book:
        pd.DataFrame({"notes": ["see the next sheet"]}).to_excel(book, sheet_name="notes")
        table.to_excel(book, sheet_name="replies", index=False, startrow=2)
    table.to_parquet(tmp_path / "t.parquet")
    table.replace("", None).to_json(tmp_path / "t.jsonl", orient="records", lines=True)
    assert [rows_of(tmp_path / f"t.{kind}") for kind in ("xlsx", "parquet", "jsonl")] == [ROWS] * 3


def test_one_column_keeps_its_commas(tmp_path):
    (tmp_path / "t.csv").write_text('event\nI came, I saw\n"I left, too"\n')
    assert read_table(tmp_path / "t.csv", required=["event"])["event"].tolist() == [
        "I came, I saw",
        "I left, too",
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", b"", "is empty"),
        ("t.csv", b"event,reply\n", "no rows"),
        ("t.csv", b"event,answer\na,b\n", "no column 'reply'. Its header has: event, answer"),
        ("t.csv", b"event,reply,Reply\na,b,c\n", "two columns named 'reply'"),
        ("t.csv", b"event,reply\na,b\nc,d,e\n", "row 3, has 3 cells"),
        ("t.csv", b'event,reply\na,"b\nc,d\n', "row 2, has a quotation mark"),
        ("t.csv", b"PK\x03\x04\x00\x01" + bytes(range(1, 99)), "not text"),
        ("t.xlsx", b"event,reply\n", "not a readable .xlsx"),
        ("t.jsonl", b'{"event": ' + b"[" * 100_000, "nested too deeply"),
        ("t.csv", b"I am writing in confidence about Ann Example,F\n", "Its header has: f. It needs"),
        ("t.jsonl", b'{"event": "a"}\n{"event"\n', "line 2"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=message):
        rows_of(tmp_path / name)


@given(st.text(alphabet="=+-@'\" ,\t\na1", min_size=1).map(str.strip).filter(bool))
def test_written_text_is_never_a_formula_and_reads_back(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    write_csv(pd.DataFrame({"event": [text], "reply": [-1.5]}), path)
    with path.open(newline="") as file:
        assert list(csv.reader(file))[1][0][0] not in "=+-@"
    assert rows_of(path)[1] == [text, "-1.5"]


@pytest.mark.parametrize("kind", ["csv", "xlsx", "parquet"])
def test_a_table_past_a_limit_is_refused_however_well_it_packs(tmp_path, monkeypatch, kind):
    path = tmp_path / f"t.{kind}"
    table = pd.DataFrame({"event": [f"{n} {'long ' * 2000}" for n in range(50)], "reply": "joy"})
    {"csv": table.to_csv, "xlsx": table.to_excel, "parquet": table.to_parquet}[kind](path, index=False)
    monkeypatch.setattr(opening, "MOST_ROWS", 49)
    with pytest.raises(UserError, match="has 50 rows, and the limit is 49"):
        rows_of(path)
    monkeypatch.setattr(opening, "MOST_ROWS", 50)
    assert len(rows_of(path)) == 51
    monkeypatch.setattr(opening, "MOST_TABLE_BYTES", 400_000)
    with pytest.raises(UserError, match="MB, and the limit is"):
        rows_of(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", ["He’s a fine doctor.", "“He’s the best” – José", "The applicant’s résumé"])
def test_even_a_short_file_is_decoded(tmp_path, encoding, text):
    (tmp_path / "t.csv").write_bytes(f"event,reply\n1,{text}\n".encode(encoding))
    assert rows_of(tmp_path / "t.csv")[1] == ["1", text]


def test_damaged_text_is_repaired_and_an_odd_character_stops_nothing(tmp_path):
    odd = "a\x00" + "b" * 100  # a file in which such bytes are common is not text
    (tmp_path / "t.csv").write_bytes("event,reply\nHeâ€™s,“café”\n".encode() + b"She\x92s," + odd.encode())
    assert rows_of(tmp_path / "t.csv")[1:] == [["He’s", "“café”"], ["She’s", odd]]
    (tmp_path / "t.jsonl").write_text(json.dumps({"event": odd, "reply": "Joy \ud83d"}))
    write_csv(pd.DataFrame({"event": [odd], "reply": ["Joy \ud83d"]}, dtype=object), tmp_path / "t.csv")
    assert rows_of(tmp_path / "t.jsonl")[1] == rows_of(tmp_path / "t.csv")[1] == [odd, "Joy \ufffd"]


def test_only_a_file_for_excel_that_needs_one_gets_a_byte_order_mark(tmp_path):
    for text, for_excel, marked in [("é", True, True), ("e", True, False), ("é", False, False)]:
        write_csv(pd.DataFrame({"a": [text]}), tmp_path / "t.csv", for_excel=for_excel)
        assert (tmp_path / "t.csv").read_text(encoding="utf-8") == "\ufeff" * marked + f"a\n{text}\n"


@pytest.mark.parametrize(
    "indexed",
    [
        lambda table: table.set_index("event"),
        lambda table: table.set_index(["event", "reply"]),
        lambda table: table.set_index("event", drop=False),
        lambda table: table.set_axis([7, 7, 3]),
    ],
)
def test_a_parquet_files_index_is_a_column_if_it_is_named(tmp_path, indexed):
    indexed(pd.DataFrame(ROWS[1:], columns=ROWS[0])).to_parquet(tmp_path / "t.parquet")
    assert rows_of(tmp_path / "t.parquet") == ROWS


def test_ids_keep_their_digits_beside_a_blank(tmp_path):
    parquet.write_table(pa.table({"event": [2**60 + 1, None], "reply": [1.0, 2.5]}), tmp_path / "t.parquet")
    assert rows_of(tmp_path / "t.parquet")[1:] == [[str(2**60 + 1), "1"], ["", "2.5"]]


@pytest.mark.parametrize(
    "cells", [['"Go," he said', "b"], ['"Go away', "He is 6' 2\""], ['"a" and "b"', "c"]]
)
def test_a_cell_between_tabs_may_open_with_a_quotation_mark(tmp_path, cells):
    (tmp_path / "t.tsv").write_text("event\treply\n" + "".join(f"1\t{cell}\n" for cell in cells))
    (tmp_path / "quoted.tsv").write_text(delimited([ROWS[0], *(["1", c] for c in cells)], delimiter="\t"))
    assert rows_of(tmp_path / "t.tsv")[1:] == [["1", cell] for cell in cells]
    assert rows_of(tmp_path / "quoted.tsv") == rows_of(tmp_path / "t.tsv")


def test_only_columns_that_are_not_read_may_share_a_name(tmp_path):
    (tmp_path / "t.csv").write_text("note,event,note,reply,Note\n1,a,2,b,3\n")
    assert rows_of(tmp_path / "t.csv")[1] == ["1", "a", "2", "b", "3"]
    with pytest.raises(UserError, match="two columns named 'note'"):
        read_table(tmp_path / "t.csv", required=["event"], optional=["note"])


def test_what_a_workbook_loses_is_said_once(tmp_path, capsys):
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("Later")):
        for row in (["event", "reply", "date"], [datetime(2024, 1, 2), "#N/A", datetime(2024, 5, 6)]):
            sheet.append(row)
    book.create_sheet("Empty")
    book.active["H9"] = "stray"
    book.save(tmp_path / "t.xlsx")
    assert rows_of(tmp_path / "t.xlsx")[1][1] == "" and len(rows_of(tmp_path / "t.xlsx")) == 2
    rows, sheets, dates = capsys.readouterr().err.splitlines()
    assert "the sheet 'Later' only repeats rows of other sheets" in sheets
    assert "row 9 of the sheet 'Sheet' is left out" in rows and "a date or a time under 'event'" in dates


@pytest.mark.slow
def test_a_stray_cell_in_the_far_corner_changes_nothing(tmp_path):
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.active["XFD1048576"] = "x"
    book.save(tmp_path / "t.xlsx")
    assert rows_of(tmp_path / "t.xlsx") == ROWS


@pytest.mark.parametrize("store_schema", [True, False])
def test_a_parquet_file_that_repeats_one_long_value_is_refused(tmp_path, monkeypatch, store_schema):
    monkeypatch.setattr(opening, "MOST_TABLE_BYTES", 50_000_000)
    column = pa.DictionaryArray.from_arrays([0] * 20_000, ["x" * 1_000_000])
    parquet.write_table(pa.table({"event": column}), tmp_path / "t.parquet", store_schema=store_schema)
    with pytest.raises(UserError, match="the limit is 50 MB"):
        rows_of(tmp_path / "t.parquet")
