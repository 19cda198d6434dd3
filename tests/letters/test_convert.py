"""The `degender` command, whatever the style."""

import pandas as pd
import pytest


def test_the_degender_command_adds_a_column_and_keeps_the_rest(command, tmp_path):
    given = pd.DataFrame(
        {"Full Name": ["Xolani Dube", "NA"], "Letter": ["Xolani is a handsome man.", "-He"], "Sex": ["X", ""]}
    )
    given.to_excel("in.xlsx", index=False)
    for _ in range(2):  # the same output is no loss
        code, printed = command("degender", "in.xlsx", "-o", "out/new.csv")
        assert (
            code == 0
            and "does not anonymise" in printed
            and "handsome (1)" in printed
            and "names (1)" in printed
        )
    written = pd.read_csv("out/new.csv", keep_default_na=False)
    assert list(written) == [*given, "degendered"] and written["Full Name"].tolist() == ["Xolani Dube", "NA"]
    assert written["degendered"].tolist() == ["FIRST_NAME is a handsome woman.", "'-She"]


def test_the_degender_command_takes_a_folder_with_no_sheet_and_a_word_list(command, tmp_path):
    (tmp_path / "reviews").mkdir()
    (tmp_path / "reviews" / "a.txt").write_text("Mr. Zork is a danseur.")
    (tmp_path / "words.yml").write_text("danseur: ballerina")
    assert command("degender", "reviews", "-o", "out.csv", "-p", "words", "words.yml")[0] == 0
    assert pd.read_csv("out.csv").iloc[0].tolist() == [
        "a.txt",
        "Mr. Zork is a danseur.",
        "Ms. LAST_NAME is a ballerina.",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in.csv", "-o", "./in.csv"], "is the input"),
        (["in.csv", "-o", "grades.csv"], "Nothing was changed"),
        (["in.csv", "-o", "out.xlsx"], "must end in .csv"),
        (["in.csv", "-o", "out.csv", "-p", "text_colum", "a"], "Did you mean 'text_column'"),
        (["absent.csv", "-o", "out.csv"], "no file or folder"),
    ],
)
def test_the_degender_command_overwrites_nothing_of_the_users(command, tmp_path, arguments, message):
    for name in ("in.csv", "grades.csv"):
        (tmp_path / name).write_text("text\nHe is.\n")
    code, printed = command("degender", *arguments)
    assert code == 2 and message in printed
    assert [path.read_text() for path in tmp_path.iterdir()] == ["text\nHe is.\n"] * 2


def test_a_file_that_was_corrected_by_hand_is_kept(command, tmp_path):
    (tmp_path / "in.csv").write_text("text\nHe is good.\n")
    assert command("degender", "in.csv", "-o", "out.csv")[0] == 0
    corrected = (tmp_path / "out.csv").read_text().replace("She is", "She was")
    (tmp_path / "out.csv").write_text(corrected)
    code, printed = command("degender", "in.csv", "-o", "out.csv")
    assert code == 2 and "new name" in printed and (tmp_path / "out.csv").read_text() == corrected


def test_an_audit_writes_the_labels_that_a_folder_lacks(command, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.txt").write_text("He is a good student.")
    code, printed = command("audit", "letters", "-p", "data", "in")
    assert code == 2 and "Fill in" in printed
    assert (tmp_path / "in" / "labels.csv").read_text() == "file,name,gender\na.txt,,\n"
