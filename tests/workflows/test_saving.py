"""Writes that know what they were based on, from one tab and from two."""

import pytest

from graphmind.core.store.reviews import change_review
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import BadInput, Conflict
from graphmind.core.workflows import objections, papers, review_text, saving
from graphmind.core.workflows.review_text import NotesField, RulingField, SectionField
from graphmind.core.workflows.reviews import paste_review, remove_review
from graphmind.core.workflows.saving import Entry, FormField, Write
from helpers.chair import OBJECTION
from helpers.records import rule, store_assessed

EMPTY = Entry()


@pytest.fixture
def paper(monkeypatch):
    monkeypatch.setattr(saving, "_last_writes", {})
    return store_assessed()


@pytest.fixture
def ruling(paper):
    return RulingField(paper_id=paper, claim=papers.get(paper).graph.node("claim-1"))


def write(field, writer, number=1, base=EMPTY, settles=(), **entry):
    versions = [rival.version for rival in settles]
    sent = Write(writer=writer, number=number, base=base.version, entry=entry, settles=versions)
    return saving.save(field, sent)


def test_a_stale_write_is_kept_beside_the_stored_one_until_the_user_chooses(ruling):
    theirs = write(ruling, "a", choice="already_done", text="copied from Smith").stored
    state = write(ruling, "b", choice="new")
    assert (state.stored, state.rivals) == (theirs, {"b": Entry(choice="new")})

    theirs = write(ruling, "a", 2, theirs, choice="already_done", text="copied").stored
    (rival,) = saving.state_of(ruling, theirs).rivals.values()
    state = write(ruling, "c", base=theirs, settles=[rival], choice="new")
    assert (ruling.read(), state.rivals) == (rival, {})


@pytest.mark.parametrize("order", [(1, 2), (2, 1), (1, 2, 2)])
def test_a_closing_tabs_last_write_wins_in_whatever_order_they_arrive(paper, order):
    notes = NotesField(paper_id=paper)
    for number in order:
        write(notes, "a", number, text="x" * number)
    assert saving.state_of(notes, notes.read()) == saving.FieldState(
        stored=Entry(text="xx"), rivals={}
    )


def test_bad_entries_are_refused_and_change_nothing(paper, ruling):
    with pytest.raises(BadInput, match="over the limit"):
        write(ruling, "a", text="x" * (saving.MAX_CHARACTERS + 1))
    with pytest.raises(ValueError, match="novelty"):
        write(ruling, "a", choice="brilliant")
    assert papers.get(paper).revision == 0


def test_an_edited_section_is_kept_through_new_rulings_and_never_lost(paper, ruling):
    section = SectionField(paper_id=paper)
    rule(paper, ruling.claim, "new")
    review_text.begin_editing(paper)
    assert review_text.compose_again(paper).choices.notes == ""

    review_text.begin_editing(paper)
    mine = write(section, "a", base=section.read(), text="My own text.").stored
    assert review_text.novelty_section(papers.get(paper)) == ("My own text.", True, False)
    dossier = rule(paper, ruling.claim, "incremental")
    assert review_text.novelty_section(dossier) == ("My own text.", True, True)

    dossier = review_text.compose_again(paper)
    assert "incremental" in review_text.novelty_section(dossier).text
    assert dossier.choices.notes == "My own text."
    assert write(section, "a", 2, mine, text="Still typing").rivals["a"].text == "Still typing"


def test_a_stale_tab_cannot_undo_a_chairs_ruling(paper):
    paste_review(paper, OBJECTION, "Ann", None)
    (shown,) = objections.readings_of(papers.get(paper))[0].objections
    objections.decide(paper, "Ann", shown, "upheld")
    with pytest.raises(Conflict):
        objections.decide(paper, "Ann", shown, "dismissed")


def test_a_chairs_note_is_found_by_the_words_that_a_stale_tab_knows(paper):
    paste_review(paper, OBJECTION, "Ann", None)
    field = objections.ObjectionField(paper_id=paper, reviewer="Ann", words=OBJECTION)
    base = write(field, "a", choice="ask", text="Why").stored
    change_review(Workspace(), paper, "Ann", lambda r: r.but(text=r.text.replace("very ", "")))
    assert not write(field, "a", 2, base, choice="ask", text="Why not?").rivals
    (objection,) = objections.readings_of(papers.get(paper))[0].objections
    assert (objection.note, objection.is_reworded) == ("Why not?", True)


def test_each_tab_has_its_own_draft_of_a_form(paper):
    form = FormField(paper_id=paper, name="review")
    write(form, "a", text="One")
    write(form, "b", text="Another")
    assert [entry.text for _, entry in saving.drafts(paper)] == ["Another", "One"]
    write(form, "b", 2, text="")
    assert saving.drafts(paper) == [("review", Entry(text="One"))]
    assert saving.drafts(None) == []


def test_a_draft_with_a_confidential_field_is_not_kept(paper):
    form = FormField(paper_id=paper, name="review")
    write(form, "a", text="Summary:\nFine.")
    write(form, "a", 2, text="Summary:\nFine.\nConfidential Comments:\nIt is Ann's.")
    assert saving.drafts(paper) == []


def test_unsaved_text_goes_with_its_review_and_with_its_paper(paper):
    paste_review(paper, OBJECTION, "Ann", None)
    reply = objections.ReplyField(paper_id=paper, reviewer="Ann")
    write(reply, "a", text="First")
    write(reply, "b", text="A secret reply")
    write(FormField(paper_id=paper, name="review"), "c", text="A secret review")
    file = Workspace().database.path

    remove_review(paper, "Ann")
    assert b"A secret reply" not in file.read_bytes()
    Workspace().delete(paper)
    assert b"A secret" not in file.read_bytes()


def edit(shown, change):
    history = shown.choices.graph_edits
    return papers.choose(shown, graph_edits=history.then(change(history.now, shown.extracted)))


def test_unrelated_changes_in_two_tabs_both_succeed(paper, ruling):
    stale = papers.get(paper)
    write(ruling, "a", choice="new", text="Nobody did")
    papers.choose(stale, policy=stale.choices.policy.but(window_months=1))
    papers.choose(stale, own_verdict="novel", policy=stale.choices.policy.but(date=None))
    edit(stale, lambda edits, graph: edits.remove(graph, "method-2"))
    dossier = edit(stale, lambda edits, graph: edits.change(graph, "method-1", "method", "M", ""))

    choices = dossier.choices
    assert (choices.own_verdict, ruling.read().text) == ("novel", "Nobody did")
    assert (choices.policy.window_months, choices.policy.date) == (1, None)
    assert [node.label for node in dossier.graph.of_type("method")] == ["M"]
    assert choices.graph_edits.undo().now.removed_nodes == ("method-2",)


def test_changes_to_the_same_thing_in_two_tabs_conflict(paper, ruling):
    stale = papers.get(paper)
    edit(stale, lambda edits, graph: edits.change(graph, "method-1", "method", "Theirs", ""))
    with pytest.raises(Conflict):
        edit(stale, lambda edits, graph: edits.change(graph, "method-1", "method", "Mine", ""))
    write(ruling, "a", text="copied from Smith")
    with pytest.raises(Conflict):
        papers.choose(stale, rulings=stale.choices.rulings.rule(ruling.claim, "new"))
