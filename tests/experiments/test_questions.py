import datetime as dt

import pytest

from graphmind.core.experiments.lexicon import IN_ABSTRACTS, IN_EXPERIMENTS, save_lexicon
from graphmind.core.experiments.questions import datasets, find_questions
from graphmind.core.records.experiments import Entry, Mention, Reports
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.paper import Paper
from graphmind.core.records.policy import SubmissionDate
from graphmind.core.records.tables import PaperTable
from helpers.questions import CITING, EXPERIMENTS, LOSING, RIVAL, paper, table

SUBMITTED = SubmissionDate(day=dt.date(2024, 1, 1))
FILLER = "More details follow here. " * 50


def asked(kind, read, *candidates, experiments=EXPERIMENTS):
    """The text of the question of one kind, or None."""
    questions = find_questions(read, experiments, candidates, SUBMITTED)
    return next((question.text for question in questions if question.kind == kind), None)


def uncited(name, abstract="We propose to fold keys.", year=2022):
    work = Work(id=name, title=f"{name}: Folding keys", abstract=abstract, year=year)
    return Candidate(work=work, timing="earlier", treatment="not_cited", similarity=0.8)


def test_theory_and_an_abstract_alone_get_no_questions():
    theory = EXPERIMENTS.but(empirical=False)
    assert find_questions(paper(LOSING), theory, [RIVAL], SUBMITTED) == ()
    assert find_questions(Paper(title="T", abstract="A."), EXPERIMENTS, [RIVAL], SUBMITTED) == ()


def test_a_baseline_that_wins_is_named_with_both_numbers_and_its_table():
    [first, *_] = find_questions(paper(LOSING), EXPERIMENTS, [], SUBMITTED)
    assert first.text.startswith(
        "In Table 1, Elm is ahead of Thimble, with 58.0 against 54.0 under “Sums”."
    )
    assert first.where == "(Table 1)"


def test_a_concurrent_or_unknown_winner_is_not_held_against_the_paper():
    concurrent = RIVAL.but(reference_id="Elm", timing="concurrent", treatment="compared")
    assert not asked("baseline_wins", paper(LOSING), concurrent)
    corrected = EXPERIMENTS.but(baselines=EXPERIMENTS.baselines[:1])
    assert not asked("baseline_wins", paper(LOSING), experiments=corrected)


def test_a_difference_inside_the_deviation_is_neither_a_win_nor_a_loss():
    close = table("Method|Tales|Sums", "Oak|70.0 ± 2.0|50.0 ± 3.0", "Ours|71.0 ± 0.5|48.0 ± 0.1")
    assert "71.0 ± 0.5 against 70.0 ± 2.0 under “Tales”" in asked("within_deviation", paper(close))
    assert not asked("baseline_wins", paper(close))
    assert not asked("within_deviation", paper(close, experiments="A t-test confirms this."))


def test_the_strongest_baseline_is_missed_in_a_like_table_unless_that_is_explained():
    first = table("Method|Tales", "Oak|1", "Ash|2", "Elm|3", "Ours|4")
    second = table("Method|Sums", "Oak|1", "Ash|2", "Ours|4", label="2")
    assert "Elm is among" in asked("missing_baseline", paper(first, second))
    assert "not in Table 2 (Sums)" in asked("missing_baseline", paper(first, second))
    assert not asked("missing_baseline", paper(first, second, experiments="Elm cannot do sums."))
    unread = PaperTable(label="3", caption="More results on Sums.")
    assert not asked("missing_baseline", paper(first, second, unread))


def test_a_close_cited_rival_is_asked_about_with_where_we_looked():
    text = asked("unmeasured_rival", paper(LOSING, appendix=FILLER), RIVAL)
    assert text.startswith("The paper cites “Yew: Merging keys” (2021), which")
    assert "appendices included" in text


@pytest.mark.parametrize(
    "changes",
    [
        {"treatment": "compared"},
        {"treatment": "uses"},
        {"timing": "concurrent"},
        {"timing": "uncertain"},
        {"similarity": 0.5},
        {"citations": [CITING.but(section="Experiments")]},
        {"citations": [CITING.but(sentence="Yew cannot be applied to text.")]},
        {"work": RIVAL.work.but(title="A survey of keys")},
    ],
)
def test_other_cited_works_are_no_rivals(changes):
    assert not asked("unmeasured_rival", paper(LOSING), RIVAL.but(**changes))


def test_a_rival_may_be_in_an_appendix_or_in_tables_that_were_lost():
    assert not asked("unmeasured_rival", paper(LOSING, appendix="YEW reaches 61%."), RIVAL)
    assert not asked("unmeasured_rival", paper(PaperTable(label="1")), RIVAL)


def test_old_baselines_are_set_beside_newer_work():
    text = asked("baseline_age", paper(), uncited("Fir"), uncited("Box", year=2020))
    assert "is Ash, cited as from 2020" in text
    assert "such as “Fir: Folding keys” (2022). Could" in text
    assert not asked("baseline_age", paper(), uncited("Fir").but(timing="concurrent"))
    assert not asked("baseline_age", paper(), uncited("Fir"), RIVAL.but(treatment="compared"))
    undated = EXPERIMENTS.but(baselines=[*EXPERIMENTS.baselines, Entry(name="Box-L")])
    assert not asked("baseline_age", paper(), uncited("Fir"), uncited("Box"), experiments=undated)


@pytest.mark.parametrize(
    ("topic", "sentence"),
    [
        ("variance", "Ours has a narrower variance."),
        ("variance", "Shaded areas show the spread."),
        ("cost", "Training takes 3 hours."),
    ],
)
def test_something_is_not_found_only_if_both_readings_miss_it(topic, sentence):
    kind = f"no_{topic}"
    assert "appendices included" in asked(kind, paper(LOSING, appendix=FILLER))
    assert not asked(kind, paper(LOSING, appendix=sentence))
    reported = EXPERIMENTS.but(reports=Reports(**{topic: Mention(text="Here.")}))
    assert not asked(kind, paper(LOSING), experiments=reported)


def test_a_missing_supplement_is_not_claimed_to_have_been_searched():
    text = asked("no_cost", paper(LOSING, experiments="See Appendix B."))
    assert "not seen any separate supplement" in text


def test_a_data_set_is_suggested_by_works_on_the_same_task(tmp_path, monkeypatch):
    for name in (IN_ABSTRACTS, IN_EXPERIMENTS):
        save_lexicon(tmp_path / name, ["tofu", "wmdp"], [[9, 0, 9, 0, 0, 0]] * 2)
    monkeypatch.setattr(datasets, "WEIGHTS", tmp_path)
    alike = [uncited(name, "Experiments on TOFU and WMDP show gains.") for name in ("Fir", "Box")]
    apart = [uncited(name, "Experiments on WMDP show gains.") for name in ("Fir", "Box")]
    read = paper(experiments="We use TOFU.")
    assert "results on WMDP, among them “Fir" in asked("unused_dataset", read, *alike)
    assert not asked("unused_dataset", read, *apart)
    assert not asked("unused_dataset", paper(appendix="TOFU and WMDP-bio."), *alike)


def test_a_section_on_cost_answers_the_question_whatever_its_words():
    read = paper(LOSING, appendix="See the figure.")
    sections = [*read.sections[:-1], read.sections[-1].but(heading="Computational Complexity")]
    assert not asked("no_cost", read.but(sections=sections))
