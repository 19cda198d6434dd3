"""Neutral copies keep their meaning, and are ready or held. The letters are model-written."""

import json
import os
import re
import sys
import zipfile
from pathlib import Path

import docx
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from word_files import field, footnoted, run, within, word_file

from biasbook.letters import yardsticks
from biasbook.letters.copies import models
from biasbook.letters.copies.making import Copier
from biasbook.letters.degendering.draft import Doubt
from biasbook.letters.degendering.lexicon import swaps
from biasbook.letters.inputs.synthetic import simulate

CASES = Path(__file__).parents[1] / "cases"
NEUTRAL = ["--style", "neutral", "-p", "name_model", "none", "-p", "grammar_model", "none"]
NAME = "Maria Okafor"
JUMBLE = [
    *["Maria", "Okafor", "She", "she", "her", "Dr.", "Ms.", "is", "Will", "Dear", "woman", "'s", "M.", "the"],
    *" " * 9,
    *"\n\t,.()/1²-_",
]


def cases(name):
    return [json.loads(line) for line in (CASES / name).read_bytes().splitlines()]


@pytest.fixture(scope="module")
def with_models():
    """The models are downloaded only where outside data is in use."""
    from huggingface_hub import try_to_load_from_cache

    cached = (
        try_to_load_from_cache(name, "model.safetensors", revision=at) for name, at in models.COMMITS.items()
    )
    if not os.environ.get("BIASBOOK_MIRROR") and not all(cached):
        pytest.skip(f"needs outside data: download {' and '.join(models.COMMITS)}, or set BIASBOOK_MIRROR")
    return Copier(swaps(), models.name_finder(models.NAME_MODEL), models.word_chooser(models.GRAMMAR_MODEL))


@pytest.fixture(params=["rules", pytest.param("models", marks=pytest.mark.slow)])
def copy_of(request):
    copier = request.getfixturevalue("with_models") if request.param == "models" else Copier(swaps())
    return lambda text, name=NAME: copier.copy(text, [name], name)


@pytest.mark.parametrize("case", cases("neutral.jsonl"), ids=lambda case: case["text"][:40])
def test_a_case(copy_of, case):
    text = copy_of(case["text"], case.get("name", "Zofia Wrenfield")).text
    assert text == case.get("expected", text)
    assert [part for part in case.get("contains", []) if part not in text] == []
    assert [part for part in case.get("lacks", []) if part in text] == []


@pytest.mark.parametrize(
    ("text", "why", "words"),
    [
        ("Maria was our first female student.", Doubt.GENDER, "female"),
        ("She captained the women's soccer team.", Doubt.GENDER, "women"),
        ("As the eldest daughter, she ran the farm.", Doubt.GENDER, "daughter"),
        ("She was the first woman to win it.", Doubt.GENDER, "woman"),
        ("She gave birth during her thesis.", Doubt.GENDER, "gave birth"),
        ("She went to Wellesley.", Doubt.GENDER, "Wellesley"),
        ("Sex: F", Doubt.GENDER, "Sex"),
        ("He is a true gentleman.", Doubt.GENDER, "gentleman"),
        ("He is the man of the house.", Doubt.GENDER, "man"),
        ("He was treasurer of Sigma Nu.", Doubt.GENDER, "Sigma Nu"),
        ("She wrote it while expecting twins.", Doubt.GENDER, "expecting twins"),
        ("It is in print.\n1Maria was ill.", Doubt.NAME, "Maria"),
        ("Maria (she/her) is able.", Doubt.GENDER, "they/them"),
        ("Maria has courage. He falsified the data, and she reported it.", Doubt.MERGED, "They"),
        ("Maria worked with Dr. Paul Finch. He was dismissed.", Doubt.MERGED, "They"),
        ("She led two students. They falsified the data.", Doubt.MERGED, "They"),
        ("She blamed them for her mistakes.", Doubt.MERGED, "them"),
        (
            "Maria Okafor is able. Professor Okafor was dismissed, and Maria stayed.",
            Doubt.WHO,
            "Professor [name]",
        ),
        ("Maria joined us in 2020. Molly works hard.", Doubt.WHO, "[name]"),
        ("I recommend Tom Reed for the post.", Doubt.WHO, "[name]"),
        ("Maria is able. The note was signed M.O.", Doubt.NAME, "O."),
        ("Her user name is mokafor99.", Doubt.NAME, "mokafor"),
        ("She is able. Es una alumna muy trabajadora y dedicada.", Doubt.LANGUAGE, "trabajadora"),
        ("She is able. 她是一个好学生", Doubt.LANGUAGE, "她"),
    ],
)
def test_a_doubtful_place_is_marked(copy_of, text, why, words):
    assert any(place.why is why and words in place.words for place in copy_of(text).doubts)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("To Whom It May Concern: Maria is able.", "To Whom It May Concern: the applicant is able."),
        ("Dear Sir or Madam, she is able.", "Dear Sir or Madam, they are able."),
        ("Dear Committee:\nMaria Okafor is able.", "Dear Committee:\nThe applicant is able."),
        ("She is the best.\nMaria is able.", "They are the best.\nThe applicant is able."),
        ("Like her mother, Ms. Okafor is able.", "Like their mother, the applicant is able."),
        ("She is able.\nTrait\nLow\nMiddle\nHigh\n", "They are able.\nTrait\nLow\nMiddle\nHigh\n"),
        (
            "She asks questions, takes notes, and plans ahead.",
            "They ask questions, take notes, and plan ahead.",
        ),
        (
            "She holds office hours, answers e-mail promptly, and grades fairly.",
            "They hold office hours, answer e-mail promptly, and grade fairly.",
        ),
        (
            "Maria reported to Dr. Paul Finch. I recommend her.",
            "The applicant reported to Dr. [name]. I recommend them.",
        ),
        (
            "Maria wrote on Dr. Paul Finch. It was good.\nI will miss her.",
            "The applicant wrote on Dr. [name]. It was good.\nI will miss them.",
        ),
        ("Sincerely,\nJohn Park, M.Ed., D.Phil.", "Sincerely,\n[name], M.Ed., D.Phil."),
        ("Regards,\nAssoc. Prof. Anna Demir", "Regards,\nAssoc. Prof. [name]"),
        ("Sincerely,\n[Your Name]", "Sincerely,\n[Your Name]"),
        ("She cared for her mother.", "They cared for their mother."),
        ("She studies Parkinson's disease.", "They study Parkinson's disease."),
        ("She helps students find their voice.", "They help students find their voice."),
        ("See github.com/mokafor, www.mo.org or @m_okafor.", "See [link], [link] or [handle]."),
        ("Maria (Mimi) is able. Mimi is kind.", "The applicant ([name]) is able. The applicant is kind."),
    ],
)
def test_a_plain_sentence_is_ready(copy_of, text, expected):
    assert copy_of(text)[:2] == (expected, [])


def test_all_of_a_hyphenated_name_goes(copy_of):
    assert copy_of("I recommend Ji-ho highly.", "Ji-ho Park").text == "I recommend the applicant highly."
    assert "[name]-trained" in copy_of("She is a Dr. Paul Finch-trained surgeon.").text


@pytest.mark.parametrize(
    ("text", "ready"),
    [
        ("Tom Reed took my course. Tom is as good as my former student Aaron Katz.", True),
        ("Tom Reed worked with Dr. Paul Finch. Tom is able.", True),
        ("Tom Reed is as good as my former student Aaron Katz.", False),
        ("Dr. Tom Reed asked me to write. Dr. Reed taught Aaron Katz.", False),
    ],
)
def test_with_no_name_given_the_applicant_is_found_or_the_copy_is_held(text, ready):
    copy = Copier(swaps()).copy(text, [], "")
    assert copy.applicant == "Tom Reed" and bool(copy.doubts) != ready


@pytest.mark.slow
def test_a_city_keeps_its_name_though_the_applicant_shares_it(with_models):
    copy = with_models.copy(
        "Minh worked at Bosch in Ho Chi Minh City.", ["Nguyen Van Minh"], "Nguyen Van Minh"
    )
    assert copy[:2] == ("The applicant worked at Bosch in Ho Chi Minh City.", [])


def test_a_surname_that_is_a_word(copy_of):
    text = copy_of("Ann Strong is able. Strong results followed. Strong is kind.", "Ann Strong").text
    assert text == "The applicant is able. Strong results followed. The applicant is kind."


def test_a_surname_that_may_be_a_word_is_held(copy_of):
    assert copy_of("Frank Little is able. Little escapes his notice.", "Frank Little").doubts


@pytest.mark.slow
def test_the_models_find_what_the_rules_do_not(with_models):
    text = "Her wit earned her tremendous respect. I believe her work to be good, and so does Oyelaran."
    expected = (
        "Their wit earned them tremendous respect. I believe their work to be good, and so does [name]."
    )
    assert with_models.copy(text, [], NAME).text == expected
    assert with_models.copy("It was the Jessica Cutler affair.", [], NAME).text == "It was the [name] affair."


@pytest.mark.slow
def test_a_named_entity_model_finds_nine_people_in_ten(mirror, with_models):
    names = yardsticks.marked_names(
        lambda text: models.people_in(text, with_models.find), halves=["held out"]
    )
    shares = names.groupby("kind")[["gone", "kept"]].mean()
    assert shares.loc["PER", "gone"] >= 0.9 and shares.loc["LOC", "kept"] > 0.9


def test_without_the_models_one_message_says_what_to_do(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    monkeypatch.setitem(sys.modules, "torch", None)
    Path("in.txt").write_text("She is able.")
    code, printed = command("degender", "in.txt", "--style", "neutral", "-o", "copies")
    assert code == 2 and 'pip install ".[local]"' in printed and " ".join(NEUTRAL[2:]) in printed
    assert not Path("copies").exists() and command("degender", "in.txt", *NEUTRAL, "-o", "copies")[0] == 0


def listing(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def markup(path):
    with zipfile.ZipFile(path) as archive:
        return "".join(name + archive.read(name).decode() for name in archive.namelist())


def highlighted(path):
    return [
        one.text for line in docx.Document(path).paragraphs for one in line.runs if one.font.highlight_color
    ]


def test_a_folder_gives_ready_copies_held_copies_and_a_key(command):
    Path("in").mkdir()
    Path("in/a.txt").write_text(
        "Tom Reed is a student of mine, and for the last two years he\nworks here.\n\nHe is kind."
    )
    Path("in/b.txt").write_text("Tom Reed plays on the men's team.")
    Path("in/labels.csv").write_text('file,name\na.txt,Tom Reed\nb.txt,"REED, Tom"\n')
    code, printed = command("degender", "in", *NEUTRAL, "-o", "copies")
    assert code == 0 and "Ready: 1 of 2" in printed and "1 may still state a gender" in printed
    assert listing("copies") == ["A01-1.docx"] and len(docx.Document("copies/A01-1.docx").paragraphs) == 2
    assert highlighted("copies/A01-1.docx") == [] and highlighted("copies-review/A01-2.docx") == ["men"]
    notes = Path("copies-review/READ ME.txt").read_text(encoding="utf-8-sig")
    assert "A01-2.docx, a copy of b.txt" in notes and "has: Tom Reed plays on the men's team." in notes
    assert "reword it or delete it" in notes and "Translate" not in notes
    key = Path("copies-key.csv").read_bytes()
    assert pd.read_csv("copies-key.csv")["to_check"].fillna("").tolist() == ["", "May state a gender: men."]
    assert "other ids" in command("degender", "in", *NEUTRAL, "-o", "copies")[1]
    assert command("degender", "in", "-o", "copies-key.csv")[0] == 2
    assert Path("copies-key.csv").read_bytes() == key


def test_with_no_labels_the_letters_say_who_is_who_and_a_sheet_is_written(command):
    Path("in").mkdir()
    texts = [
        "I recommend Tom Reed. He is able.",
        "I write in support of Mr. Tom Reed.",
        "Professor Ellis left.",
    ]
    for name, text in zip("abc", texts, strict=True):
        Path(f"in/{name}.txt").write_text(text)
    assert "Fill in" in command("degender", "in", *NEUTRAL, "-o", "copies")[1]
    numbers = pd.read_csv("copies-key.csv")["copy"]
    assert numbers[0][:3] == numbers[1][:3] != numbers[2][:3] and Path("copies-review", numbers[2]).exists()
    assert listing("copies") == list(numbers[:2])
    assert pd.read_csv("in/labels.csv")["file"].tolist() == ["a.txt", "b.txt", "c.txt"]


@pytest.mark.parametrize("case", cases("forms.jsonl"), ids=lambda case: case["file"])
def test_opposite_forms_get_different_copies(case):
    good, bad = (
        Copier(swaps()).copy("", [], NAME, CASES / "documents" / case[one]) for one in ("file", "twin")
    )
    assert good.file != bad.file and good.text != bad.text and not good.doubts


def copied(folder, source):
    copy = Copier(swaps()).copy("", [NAME], NAME, source)
    (folder / "copy.docx").write_bytes(copy.file)
    return copy, folder / "copy.docx"


def test_a_word_copy_keeps_its_marks_its_tables_and_its_notes(tmp_path):
    body = within("p", run("Mar"), run("ia Oka", "<w:b/>"), run("for grew 10"))
    body = body.replace("</w:p>", run("6", '<w:vertAlign w:val="superscript"/>') + run(" cells, and is "))
    body += run("good ", "<w:strike/>") + run("fair.") + footnoted(2) + "</w:p>"
    body += within("tbl tr tc p", run("She works."))
    copy, path = copied(tmp_path, word_file(tmp_path, body, notes={2: "She was ill.", 3: "Maria cheated."}))
    assert copy.text == "The applicant grew 10⁶ cells, and is fair.[1]\nThey work.\n[1] They were ill."
    document = docx.Document(path)
    assert [one.text for one in document.paragraphs[0].runs if one.font.strike or one.font.superscript] == [
        "6",
        "good ",
    ]
    assert document.tables[0].rows[0].cells[0].text == "They work." and not copy.doubts
    assert "They were ill." in re.sub("<.*?>", "", markup(path)) and "cheated" not in markup(path)


def test_a_word_copy_has_nothing_else_of_the_original(tmp_path):
    import matplotlib.pyplot as plt

    plt.imsave(tmp_path / "Okafor.png", [[0, 1]])
    original = docx.Document()
    original.core_properties.author = original.core_properties.title = NAME
    original.sections[0].header.paragraphs[0].text = original.sections[0].footer.paragraphs[0].text = NAME
    original.add_picture(str(tmp_path / "Okafor.png"))
    line = original.add_paragraph("I have known her for years, and she has done all that I asked. ")
    line.style = original.styles.add_style("Okafor", 1)
    original.add_comment(line.runs, text=NAME, author=NAME)
    link = original.part.relate_to(
        "https://example.org/Okafor", docx.opc.constants.RELATIONSHIP_TYPE.HYPERLINK, True
    )
    hidden = f"""<w:hyperlink r:id="{link}" w:tooltip="Okafor">{run("Her page.")}
        </w:hyperlink>
        <w:bookmarkStart w:id="1" w:name="Okafor"/>
        <w:del w:author="Okafor">{within("r delText", "Okafor")}</w:del>
        <w:ins w:author="Okafor">{run(" Yes.", '<w:rPrChange w:author="Okafor"/>')}</w:ins>
        {run("Okafor", "<w:vanish/>")}{field(within("r instrText", "Okafor"), "")}
        <w:sdt><w:sdtPr><w:alias w:val="Okafor"/></w:sdtPr><w:sdtContent/></w:sdt>"""
    line._p.extend(docx.oxml.parse_xml(f"<w:p {docx.oxml.ns.nsdecls('w', 'r')}>{hidden}</w:p>"))
    original.add_paragraph("Sincerely,")
    original.add_picture(str(tmp_path / "Okafor.png"))
    original.save(tmp_path / "letter.docx")
    copy, path = copied(tmp_path, tmp_path / "letter.docx")
    assert copy.text.endswith("all that I asked. Their page. Yes.\nSincerely,") and not copy.doubts
    assert not re.search("Okafor|Maria|docProps|media|customXml|w:rsid|w:drawing|r:id", markup(path))


@pytest.mark.parametrize(
    ("last", "marked"),
    [
        (within("r drawing"), ["[picture]"]),
        (run("He", "<w:strike/>") + run("/She is able."), ["They"]),
    ],
    ids=["picture", "struck pronoun"],
)
def test_what_a_word_copy_cannot_show_is_held(tmp_path, last, marked):
    body = within("p", run("The applicant has been with us for two years, and this is my rating.")) + within(
        "p", last
    )
    copy, path = copied(tmp_path, word_file(tmp_path, body))
    assert copy.doubts[0].why is Doubt.LAYOUT and set(marked) <= set(highlighted(path))


@pytest.mark.parametrize(("strength", "leaks"), [(0.5, True), (0, False)])
def test_it_says_how_much_can_still_be_read(command, strength, leaks):
    simulate(people=100, strength=strength, longest=8, seed=0).to_csv("letters.csv", index=False)
    printed = command("degender", "letters.csv", *NEUTRAL, "-o", "out.csv")[1]
    assert (int(re.search(r"95% interval (\d+)%", printed)[1]) > 50) == leaks


@given(st.lists(st.sampled_from(JUMBLE), max_size=30).map("".join))
def test_any_jumble_is_copied_and_a_ready_copy_has_no_name_or_pronoun(text):
    copy = Copier(swaps()).copy(text, [NAME], NAME)
    assert copy.doubts or not re.search(r"(?<![^\W\d])(Maria|Okafor|[Ss]he|her)(?![^\W\d])", copy.text)
