import docx
import matplotlib.pyplot as plt
import pandas as pd
import pytest

from biasbook.errors import UserError
from biasbook.letters import Params, load
from biasbook.letters.inputs import files
from biasbook.letters.inputs.synthetic import simulate
from biasbook.storage.documents import read_document

TABLE = simulate(people=50, strength=0.3, longest=6, seed=0)
KEPT = ["gender", "person", "degendered"]


@pytest.fixture
def corpus_of(tmp_path):
    def read(table, **parameters):
        table.to_csv(tmp_path / "letters.csv", index=False)
        return load(Params.parse({"data": tmp_path / "letters.csv", **parameters}))

    return read


def same(first, second):
    return first.letters[KEPT].to_numpy().tolist() == second.letters[KEPT].to_numpy().tolist()


def test_an_offices_workbook_reads_as_the_clean_file_does(corpus_of, tmp_path):
    typed = TABLE.assign(
        gender=[
            {"woman": [" F", "Female", "WOMAN"], "man": ["m", "Male ", "Man"]}[g][i % 3]
            for i, g in enumerate(TABLE["gender"])
        ],
        first=TABLE["name"].str.split().str[0],
        last=TABLE["name"].str.split().str[1],
        letter=range(len(TABLE)),
        writer_gender="F",
    ).drop(columns="name")
    header = {
        "person": "Applicant ID",
        "gender": "Applicant's Gender",
        "text": "Letter Text",
        "first": "First name",
    }
    header |= {"last": "Surname", "writer": "Recommender", "speciality": "Specialty"}
    with pd.ExcelWriter(tmp_path / "office.xlsx", engine="openpyxl") as book:
        pd.DataFrame({"Notes": ["Confidential"]}).to_excel(book, sheet_name="Read me", index=False)
        typed.rename(columns=header).to_excel(book, sheet_name="Letters", startrow=2, index=False)
        book.sheets["Letters"]["A1"] = "Admissions, 2024"
    office = load(Params(data=str(tmp_path / "office.xlsx")))
    assert same(office, corpus_of(TABLE)) and list(office.metadata) == ["recommender", "year", "specialty"]


def test_columns_and_codes_can_be_named(corpus_of):
    coded = TABLE.assign(gender=TABLE["gender"].map({"woman": 1.0, "man": 2.0}))
    coded = coded.rename(
        columns={"text": "Brief", "gender": "G", "person": "Nr", "name": "Wer", "writer": "Von"}
    )
    named = {"text_column": "Brief", "gender_column": "g", "person_column": "NR", "name_column": "Wer"}
    for codes in ("1=woman, 2=Male", {1: "f", 2: "m"}):
        assert same(corpus_of(coded, **named, writer_column="Von", gender_codes=codes), corpus_of(TABLE))


def test_what_is_left_out_is_counted(corpus_of):
    extra = TABLE.head(4).assign(
        person=list("abcd"), gender=["non-binary", "", "F", "X"], text=["a", "b", " ", "d"]
    )
    corpus = corpus_of(pd.concat([TABLE, extra, TABLE.head(1)]))
    assert corpus.left_out == {"no text": 1, "no gender given": 1, "another gender": 2, "a repeat": 1}
    assert same(corpus, corpus_of(TABLE))


def test_people_are_told_apart_by_id_then_name_then_not_at_all(corpus_of):
    named = TABLE.assign(
        name="Ann Z" + TABLE["person"].str[10:].map(lambda n: "z" * int(n)), id=range(len(TABLE))
    )
    assert corpus_of(named.drop(columns="person")).letters["person"].nunique() == 50
    numbers = TABLE["person"].str[10:] + [".0" * (row % 2) for row in range(len(TABLE))]
    assert corpus_of(TABLE.assign(person=numbers)).letters["person"].nunique() == 50
    bare = corpus_of(TABLE[["text", "gender"]])
    assert corpus_of(TABLE.assign(person="N/A")).unlinked == len(TABLE)
    assert corpus_of(TABLE.drop(columns="name")).unnamed == len(TABLE)  # the writer's name does not count
    assert corpus_of(TABLE[["text", "gender"]].assign(first_name="Ann")).unlinked == len(TABLE)
    assert bare.unlinked == bare.letters["person"].nunique() == len(TABLE)


@pytest.mark.parametrize(
    ("table", "parameters", "message"),
    [
        (TABLE.drop(columns="gender"), {}, "no column that is plainly the gender.*-p gender_column"),
        (TABLE.assign(letter=TABLE["text"]), {}, "text in 'text' or in 'letter'"),
        (TABLE.rename(columns={"text": "Essay"}).assign(comments="ok"), {}, "in 'comments' or in 'essay'"),
        (TABLE.rename(columns={"text": "Letter 1"}).assign(letter_2=""), {}, "one letter a row"),
        (TABLE.assign(text="letters/0.pdf"), {}, "holds no prose"),
        (TABLE.assign(gender="Female (cis)"), {}, "say so in gender_codes"),
        (TABLE, {"person_column": "who"}, "no column 'who'"),
        (TABLE.assign(gender=TABLE.index % 2), {}, "row 2, gives the gender as a code.*gender_codes"),
        (TABLE, {"gender_codes": "1=girl"}, "cannot have '1=girl'"),
        (TABLE.assign(gender="F"), {}, "50 women and 0 men"),
        (TABLE.head(12), {}, "at least 10 of each"),
        (
            pd.concat([TABLE, TABLE.query("gender == 'man'").head(1).assign(gender="F")]),
            {},
            r"rows \d+ and \d+.*twins",
        ),
        (TABLE, {"twins": True}, "nobody in"),
        (TABLE, {"metadata_columns": "gender"}, "cannot name the gender"),
        (TABLE.assign(text=["x" * 200_001, *TABLE["text"][1:]]), {}, "row 2, has over"),
        (TABLE.set_axis(TABLE.iloc[0], axis=1), {}, "seems to have no header"),
    ],
)
def test_an_unusable_file_gets_one_message_that_quotes_no_letter(corpus_of, table, parameters, message):
    with pytest.raises(UserError, match=message) as refusal:
        corpus_of(table, **parameters)
    assert "letters.csv" in str(refusal.value) or parameters
    assert "simulated" not in str(refusal.value).lower()


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"text_column": "a"}, "for a file of your own"),
        ({"data": "reviews", "people": 50}, "for simulated letters"),
        ({"epochs": 2}, "for transformers"),
        ({"data": "review"}, "Did you mean 'reviews'"),
    ],
)
def test_a_parameter_that_cannot_apply_is_refused(values, message):
    with pytest.raises(UserError, match=message):
        load(Params.parse(values))


def write_pdf(path, text):
    with plt.rc_context({"pdf.fonttype": 42}):
        figure = plt.figure()
        figure.text(0.1, 0.5, text)
        figure.savefig(path)
    plt.close(figure)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "letters" / "late").mkdir(parents=True)
    names = [f"late/L{i}.docx" if i % 9 == 0 else f"L{i}.txt" for i in TABLE.index]
    for name, text in zip(names, TABLE["text"], strict=True):
        if name.endswith(".txt"):
            (tmp_path / "letters" / name).write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
            continue
        document = docx.Document()
        for line in text.split("\n"):
            document.add_paragraph(line)
        document.save(tmp_path / "letters" / name)
    (tmp_path / "letters" / "~$L0.docx").write_text("Word's lock file")
    labels = TABLE.drop(columns="text").assign(File=[f"l{i}" for i in TABLE.index])
    labels.to_csv(tmp_path / "letters" / "labels.csv", index=False, sep=";")
    return tmp_path / "letters"


def test_a_folder_of_documents_reads_as_the_table_does(folder, corpus_of):
    assert same(load(Params(data=str(folder))), corpus_of(TABLE))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda folder: (folder / "labels.csv").unlink(), "needs a sheet of labels"),
        (lambda folder: (folder / "L1.txt").unlink(), "row 3, names no document"),
        (lambda folder: (folder / "late" / "L1.txt").write_text("x"), "row 3, names several"),
        (lambda folder: (folder / "new.txt").write_text("x"), "no row for new.txt"),
        (lambda folder: (folder / "late" / "L0.docx").write_text("x"), "not a readable .docx"),
    ],
)
def test_a_folder_that_does_not_match_its_sheet_is_refused(folder, change, message):
    change(folder)
    with pytest.raises(UserError, match=message):
        files.read_letters(Params(data=str(folder)))


def test_a_pdf_is_read_and_a_scan_is_refused(tmp_path):
    write_pdf(tmp_path / "typed.pdf", "He is good.")
    write_pdf(tmp_path / "scan.pdf", "")
    assert read_document(tmp_path / "typed.pdf") == "He is good."
    with pytest.raises(UserError, match="probably a scan"):
        read_document(tmp_path / "scan.pdf")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "Letter of Recommendation\nDear Sir,\nHe is good.",
            "Letter of Recommendation\nDear Madam,\nShe is good.",
        ),
        ('He said "yes", and, well, left.', 'She said "yes", and, well, left.'),
        ("id\ttext\n1\tHe is good.\n", "She is good."),
    ],
)
def test_a_txt_file_is_one_letter_unless_it_is_a_table(command, tmp_path, content, expected):
    (tmp_path / "in.txt").write_text(content)
    assert command("degender", "in.txt", "-o", "out.csv")[0] == 0
    assert pd.read_csv("out.csv")["degendered"].tolist() == [expected]
    code, printed = command("run", "letters", "-p", "data", "in.txt")
    assert code == 2 and ("reads as one letter" in printed) == ("\t" not in content)


def test_columns_may_share_a_name_unless_they_are_read(command, corpus_of, tmp_path):
    (tmp_path / "in.csv").write_text("Comments,Text,Comments\na,He is a good student.,b\n")
    assert command("degender", "in.csv", "-o", "out.csv")[0] == 0
    assert (tmp_path / "out.csv").read_text().splitlines() == [
        "Comments,Text,Comments,degendered",
        "a,He is a good student.,b,She is a good student.",
    ]
    for name in ("text", "gender", "name", "person", "writer"):
        with pytest.raises(UserError, match=f"two columns named '{name}'|could have the {name}"):
            corpus_of(TABLE[[*TABLE, name]])
