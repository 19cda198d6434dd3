import csv
import io

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from biasbook.errors import UserError
from biasbook.storage import limits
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
        ("t.jsonl", b'{"event": "a"}\n{"event"\n', "line 2"),
    ],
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
    monkeypatch.setattr(limits, "MOST_ROWS", 49)
    with pytest.raises(UserError, match="has 50 rows, and the limit is 49"):
        rows_of(path)
    monkeypatch.setattr(limits, "MOST_ROWS", 50)
    assert len(rows_of(path)) == 51
    monkeypatch.setattr(limits, "MOST_TABLE_BYTES", 400_000)
    with pytest.raises(UserError, match="MB, and the limit is"):
        rows_of(path)
