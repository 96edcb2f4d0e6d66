import datetime as dt

from graphmind.core.export.bundle import to_bundle
from graphmind.core.export.html import to_html
from graphmind.core.export.markdown import to_markdown
from graphmind.core.export.novelty_section import compose
from graphmind.core.workflows import adding, experiments, papers, rulings
from helpers.questions import LOSING, RIVAL, paper, store_with_questions, table
from helpers.records import stored


def question(dossier, kind):
    return next((question for question in dossier.questions if question.kind == kind), None)


def with_rival_asked():
    id_ = store_with_questions(LOSING)
    return experiments.ask(id_, question(stored(id_), "unmeasured_rival"))


def test_a_chosen_question_enters_the_review_with_its_work_and_can_be_taken_out():
    dossier = with_rival_asked()
    assert compose(dossier).startswith(
        "**Questions for the authors**\n\n1. The paper cites Yew (Yew and Zed, 2021), which"
    )
    assert "- Yew and Zed (2021). Yew: Merging keys." in compose(dossier).replace("\\", "")
    assert len(experiments.ask(dossier.id, dossier.asked[0]).asked) == 1
    assert compose(experiments.withdraw(dossier.id, dossier.asked[0])) == ""


def test_a_chosen_question_outlasts_a_run_that_no_longer_raises_it():
    id_ = store_with_questions(LOSING)
    dossier = experiments.ask(id_, question(stored(id_), "baseline_wins"))
    later = dossier.but(as_read=paper())
    assert not question(later, "baseline_wins")
    assert "Elm is ahead of Thimble" in compose(later)


def test_dismissing_a_work_takes_its_question_away_until_it_is_restored():
    dossier = rulings.dismiss(with_rival_asked().id, RIVAL.work)
    assert not question(dossier, "unmeasured_rival")
    assert compose(dossier) == ""
    assert "Yew" in compose(rulings.restore(dossier.id, RIVAL.work))


def test_an_earlier_date_or_a_corrected_treatment_changes_the_questions_at_once():
    dossier = with_rival_asked()
    choices = dossier.choices
    edits = choices.experiment_edits
    treated = edits.then(edits.now.treat(dossier.paper.references[-1], "compared"))
    corrected = dossier.but(choices=choices.but(experiment_edits=treated))
    assert not question(corrected, "unmeasured_rival")
    backdated = papers.choose(dossier, policy=choices.policy.but(date=dt.date(2020, 1, 1)))
    assert not question(backdated, "unmeasured_rival")
    assert compose(backdated) == ""


def test_chosen_questions_travel_in_a_bundle():
    dossier = with_rival_asked()
    imported = stored(adding.add_bundle(to_bundle(dossier).encode()).id)
    assert imported.choices.colleagues[0].novelty_section == compose(dossier)
    assert compose(imported) == ""


def test_reports_print_the_questions_as_text():
    hostile = table("Method|<b>*Sums*</b> <img src=x>", "Elm|58.0", "Ours|54.0", caption="Acc ↑")
    dossier = stored(store_with_questions(hostile))
    assert "## Questions about the experiments" in to_markdown(dossier)
    assert "under “*Sums* &lt;img src=x&gt;”" in to_html(dossier)
