"""Neutral copies, and the check of one letter. The sentences are model-written."""

import re
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reports import text_of

from biasbook.letters import degender
from biasbook.letters.inputs.synthetic import simulate
from biasbook.storage.resources import stored_tables

#: [what is written|what it becomes]
CASES = """
[She|They] [works|work] and [has|have] fun.
[He|They] [designs|design] experiments, [analyses|analyse] data, and [mentors|mentor] students.
[She|They] [writes|write] papers and reviews.
[He|They] [is|are] kind to patients and families and always [tries|try] hard.
[She|They] [listens|listen] when patients speak and [responds|respond] with care.
[He|They] [works|work] in a lab that is large and has funding.
[She|They] joined us in 2019 and [was|were] promoted a year later.
[He|They] not only [teaches|teach] but also [coaches|coach] the team.
[She|They], too, [is|are] ready, and the department is proud and hopes for more.
[He|They] rarely [misses|miss] a deadline and [doesn’t|don’t] complain.
[She's|They've] published two papers, and [she's|they're] respected by all.
[He’s|They’ve] been here a year.
Not only [does|do] [she|they] lead, but [she|they] also [listens|listen].
[Is|Are] [he|they] ready? The truth is [he|they] [is|are].
[Her|Their] work, which [she|they] [loves|love], is good.
I gave [her|them] feedback, watched [her|them] grow, and read [her|their] thesis.
I recommend [her|them] highly, and wish [her|them] every success.
I met [her|them] last year, in [her|their] first year.
We found [her|them] thoughtful and [her|their] clinical judgement sound.
The idea was [his|theirs], and [he|they] tested it [himself|themself].
[His|Their] in-depth study and [his|their] "can do" attitude stand out.
A student must do [his or her|their] best if [he or she|they] [wants|want] to pass.
[SHE|THEY] [IS|ARE] READY.
[He|They] [is|are] a fine young [man|person], and a [father|parent] of two.
[She|They] [is|are] one of the best women I have taught, and the first chairwoman.
As a woman in physics, [she|they] led the maternity ward and took [maternity|parental] leave.
The patient was a woman, and 90% of the women in [her|their] trial recovered.
[He|They] [is|are] a leading male fertility expert.
It was [her|their] weekly column that made [her|them] well-known.
As [chairwoman|chair], [she|they] met a [policeman|police officer] and [her|their] [husband|spouse].
[She|They] treated a 60-year-old man, and [studies|study] women's health.
[He|They] purified the protein with a His tag.
Really nice [guy|person], and [hes|they're] fair.
The committee meets on Monday and has a long agenda.
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_a_sentence(case):
    written, neutral = (re.sub(r"\[(.*?)\|(.*?)\]", side, case) for side in (r"\1", r"\2"))
    assert degender(written, style="neutral") == neutral


@given(
    st.lists(
        st.sampled_from(
            [*CASES.replace("[", " ").replace("|", " ").replace("]", " ").split(), "\n", "(", "'"]
        )
    )
)
def test_no_gendered_pronoun_is_left_in_any_jumble(words):
    copy = degender(" ".join(words), style="neutral")
    assert not re.search(r"\b(s?he|him|his|her|himself|She|Her)\b", copy)


@pytest.mark.parametrize("names", [["Maria Okafor", "Tom Reed"], []])
def test_the_applicant_and_other_people(names):
    text = "Dear Dr. Lee,\n\nI recommend Ms. Maria Okafor. Maria's work with Mr. Paul Finch is good. "
    text += "Dr. Okafor is kind.\n\nSincerely,\nTom Reed"
    assert degender(text, names=names, style="neutral") == (
        "Dear Dr. [name],\n\nI recommend the applicant. The applicant's work with [name] is good. "
        "The applicant is kind.\n\nSincerely,\n[name]"
    )


def test_the_leak_within_a_group_is_on_the_first_page(command):
    letters = simulate(people=80, strength=0.5, longest=8, seed=0)
    letters.assign(department=letters.index % 2).to_csv("letters.csv", index=False)
    command("audit", "letters", "-p", "data", "letters.csv", "-p", "permutations", 39, "-p", "resamples", 200)
    within = pd.read_csv("runs/letters/tables/within.csv").set_index("shared").loc["department", "auc"]
    assert f"same department, it is {within:.0%}" in text_of("runs/letters/report.html", first_page=True)


def test_one_letter(command):
    cues = stored_tables("reviews")("cues").query("confirmed and pos == 'adjective'")
    cue = cues["forms"].iloc[-1].split()[0]
    Path("letter.txt").write_text(f"She is a {cue} woman, and she was our host.")
    code, printed = command("check", "letter.txt")
    assert code == 0 and "Gendered words: she (2), woman (1)." in printed and f"  {cue}: in " in printed
    assert "very little" in printed and [path.name for path in Path().iterdir()] == ["letter.txt"]
