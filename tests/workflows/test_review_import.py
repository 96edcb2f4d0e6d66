import datetime as dt
import json

import pytest

from graphmind.core import reading
from graphmind.core.chair.importing.preview import NEW, SKIP
from graphmind.core.chair.opinions import entries_of
from graphmind.core.chair.voting.ballots import BOARD
from graphmind.core.records.reviews import Scale
from graphmind.core.store import rows
from graphmind.core.store.matches import matches_on
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import BadInput
from graphmind.core.workflows import adding, objections, papers, review_import, voting
from graphmind.core.workflows.reviews import (
    notes,
    paste_review,
    remove_review,
    reviewed_papers,
    reviews_of,
    standings,
)
from helpers.chair import assessment, import_files, load_example, preview, table, thread

HEADER = ["title", "reviewer", "review", "novelty"]
FIRST = table(HEADER, ["Gates", "Ann", "It is not novel.", 2], ["Gates", "Bo", "Fine.", 4])
REVISED = table(HEADER, ["Gates", "Ann", "It is not novel.", 3], ["Gates", "Cy", "Good.", 3])
LONG = "Provable Guarantees for Learning in {} Settings with Linear Function Approximation"


def scores():
    return {
        paper.name: [(review.reviewer, review.novelty) for review in reviews_of(paper.id)]
        for paper in papers.overviews()
    }


def undo():
    return review_import.undo(review_import.last_import())


def test_a_preview_stores_nothing_and_a_second_import_adds_nothing():
    assert [len(paper.reviews) for paper in preview(FIRST).papers] == [2]
    assert scores() == {}
    assert str(import_files(FIRST)).startswith("Added 2 reviews to 1 paper.")
    assert "Already there: 2 reviews" in str(import_files(FIRST))
    assert scores() == {"Gates": [("Ann", 2), ("Bo", 4)]}


def test_a_revised_review_replaces_the_old_one_and_shows_the_change():
    import_files(FIRST)
    assert [*map(str, preview(REVISED).papers[0].changes)] == ["novelty 2 → 3", "new"]
    (paper_id,) = import_files(REVISED).changes
    assert scores() == {"Gates": [("Ann", 3), ("Bo", 4), ("Cy", 3)]}
    assert reviews_of(paper_id)[0].earlier_novelty == 2


def test_an_unnamed_review_is_known_by_its_text():
    text = "The gates are well described, and the experiments are convincing on all counts. " * 2
    import_files(table(["title", "review", "novelty"], ["Gates", text, 2]))
    import_files(table(["title", "review", "novelty"], ["Gates", f"{text} I raise my score.", 3]))
    assert scores() == {"Gates": [("Reviewer 1", 3)]}


def test_imports_are_undone_one_by_one():
    import_files(FIRST)
    import_files(REVISED)
    last = review_import.last_import()
    undo()
    assert scores() == {"Gates": [("Ann", 2), ("Bo", 4)]}
    with pytest.raises(BadInput, match="undone already"):
        review_import.undo(last)
    undo()
    assert (scores(), review_import.last_import()) == ({}, None)


def test_undo_takes_back_the_deadline_and_keeps_what_was_ruled_on():
    (paper_id,) = import_files(table(HEADER, ["Gates", "Di", "Eh.", 1])).changes
    import_files(FIRST, deadline=dt.date(2025, 1, 1))
    assert papers.get(paper_id).choices.policy.date == dt.date(2025, 1, 1)
    (row,) = objections.panel_of(papers.get(paper_id)).rows[0].point.voices
    objections.decide(paper_id, "Ann", row.objection, "upheld")
    assert "Kept, as you have worked on them: 1 review" in undo()
    assert scores() == {"Gates": [("Di", 1), ("Ann", 2)]}
    assert papers.get(paper_id).choices.policy.date is None


@pytest.mark.parametrize("words", [("Online", "Offline"), ("Convex", "Concave"), ("Test", "Text")])
def test_titles_that_differ_in_a_word_are_two_papers(words):
    for word in words:
        import_files(table(HEADER, [LONG.format(word), "Ann", f"On {word}.", 2]))
    assert len(scores()) == 2


def test_two_submissions_with_one_title_stay_apart_on_every_import():
    data = table(["paper_id", *HEADER], [1, "Gates", "Ann", "A.", 1], [2, "Gates", "Ann", "B.", 4])
    first, again = import_files(data), import_files(data)
    assert [[r.text for r in reviews_of(id_)] for id_ in first.changes] == [["A."], ["B."]]
    assert list(again.changes) == list(first.changes)


def test_reviews_find_a_loaded_paper_by_its_title_and_leave_its_date():
    dossier = load_example(Workspace())
    title = dossier.paper.title.upper().replace(":", " -").replace("SIFT", "SIT")
    imported = import_files(table(HEADER, [title, "", "Fine.", 3]), deadline=dt.date(2020, 1, 1))
    assert list(imported.changes) == [dossier.id]
    assert reviews_of(dossier.id)[-1].reviewer == "Reviewer 4"
    assert papers.get(dossier.id).choices == dossier.choices


def test_a_loaded_paper_does_not_take_the_reviews_of_a_title_two_letters_off():
    dossier = load_example(Workspace())
    title = dossier.paper.title.replace("Pruning", "Tuning")
    (paper,) = preview(table(HEADER, [title, "", "Fine.", 3])).papers
    assert (paper.destination, paper.similar_title) == (NEW, dossier.paper.title)


def test_reviews_without_a_title_wait_for_an_answer():
    dossier, data = load_example(Workspace()), b"review\nFine."
    with pytest.raises(BadInput, match="No title says"):
        import_files(data)
    key = preview(data).papers[0].key
    assert list(import_files(data, papers={key: dossier.id}).changes) == [dossier.id]


def test_papers_and_reviews_can_be_left_out_or_renamed():
    data = table(HEADER, ["A", "Ann", "x", 1], ["A", "Bo", "y", 2], ["B", "Cy", "z", 3])
    a, b = (paper.key for paper in preview(data).papers)
    import_files(data, papers={b: SKIP}, titles={a: "Gates"}, skipped_reviews={(a, 0)})
    assert scores() == {"Gates": [("Bo", 2)]}


def test_a_forum_gets_its_title_from_a_later_file():
    import_files(table(["forum", "signatures", "review"], ["forum1", "Reviewer_ab", "Fine."]))
    import_files(thread())
    assert scores() == {"Sieve": [("Reviewer ab", 4), ("Reviewer cd", 2)]}


def test_pasting_keeps_names_distinct_and_removing_takes_one():
    dossier = load_example(Workspace())
    assert paste_review(dossier.id, "Another view.", "Reviewer 1", 4)
    assert not paste_review(dossier.id, "Another  view.\r\n")
    with pytest.raises(BadInput):
        paste_review(dossier.id, " ")
    remove_review(dossier.id, "Reviewer 2")
    names = [review.reviewer for review in reviews_of(dossier.id)]
    assert names == ["Reviewer 1", "Reviewer 3", "Reviewer 1 (2)"]


FULL_TEXT = b"# Gates\n\n## Abstract\n\nWe gate.\n\n## Method\n\nA gate prunes the data."


def test_reviews_find_a_file_that_still_waits_to_be_read():
    adding.add_file(b"%PDF", "broken.pdf")
    paper_id = adding.add_file(FULL_TEXT, "17.md").id
    assert list(import_files(FIRST).changes) == [paper_id]


def test_reviews_follow_a_full_text_that_came_after_them():
    (bare_id,) = import_files(FIRST, deadline=dt.date(2025, 9, 24)).changes
    ann = next(r for r in objections.readings_of(papers.get(bare_id)) if r.objections)
    objections.decide(bare_id, "Ann", ann.objections[0], "upheld")
    assert review_import.late_full_texts() == {}
    full_id = adding.add_file(FULL_TEXT, "17.md").id
    Workspace().record(full_id, as_read=reading.read_bytes(FULL_TEXT, "17.md"))

    late = review_import.late_full_texts()
    assert late == {bare_id: full_id}
    for _ in range(2):
        review_import.move_to_full_texts(late)
    assert [paper.id for paper in papers.overviews()] == [full_id]
    assert reviews_of(full_id)[0].rulings[0].decision == "upheld"
    assert papers.get(full_id).choices.policy.date == dt.date(2025, 9, 24)
    assert "Removed 1 review." in undo()
    assert scores() == {"Gates": [("Ann", 2)]}


def test_a_data_sets_paper_comes_with_its_full_text():
    row = {"title": "Moats", "text": FULL_TEXT.decode()[9:], "reviews": [{"text": "Not new."}]}
    (paper_id,) = import_files(json.dumps(row).encode()).changes
    paper = papers.get(paper_id).paper
    assert (paper.title, paper.abstract) == ("Moats", "We gate.")
    assert [section.heading for section in paper.sections] == ["Method"]
    assert not any("title" in warning for warning in paper.problems)


def only_paper():
    (paper_id,) = papers.names()
    return papers.get(paper_id)


def test_a_full_text_takes_over_the_votes_runs_and_notes():
    (bare_id,) = import_files(FIRST).changes
    bare = papers.choose(Workspace().record(bare_id, assessment()), notes="Ask Bo.")
    ballot, _ = voting.ballots(bare_id, entries_of(bare, reviews_of(bare_id))).open
    voting.vote(bare, ballot, {"clarity": "left"}, "")
    full_id = adding.add_file(FULL_TEXT, "17.md").id
    Workspace().record(full_id, as_read=reading.read_bytes(FULL_TEXT, "17.md"))
    review_import.move_to_full_texts(review_import.late_full_texts())
    full = only_paper()
    assert (full.id, full.choices.notes, full.state) == (full_id, "Ask Bo.", "Out of date")
    assert [match.paper for match in matches_on(Workspace(), BOARD)] == [full_id]
    assert len(voting.ballots(full_id, entries_of(full, reviews_of(full_id))).cast) == 1


def test_an_import_after_the_full_text_came_brings_the_earlier_reviews_along():
    (bare_id,) = import_files(FIRST).changes
    ann = next(r for r in objections.readings_of(papers.get(bare_id)) if r.objections)
    objections.decide(bare_id, "Ann", ann.objections[0], "upheld")
    full_id = adding.add_file(FULL_TEXT, "17.md").id
    assert [*map(str, preview(REVISED).papers[0].changes)] == ["novelty 2 → 3", "new"]
    import_files(REVISED)
    assert (only_paper().id, scores()) == (full_id, {"Gates": [("Ann", 3), ("Bo", 4), ("Cy", 3)]})
    assert reviews_of(full_id)[0].rulings[0].decision == "upheld"


def test_undo_keeps_a_review_that_was_set_aside():
    (paper_id,) = import_files(FIRST).changes
    objections.set_misplaced(paper_id, "Ann", True)
    undo()
    assert scores() == {"Gates": [("Ann", 2)]}


def test_undo_after_the_same_rows_again_leaves_the_first_import():
    for _ in range(2):
        import_files(FIRST)
    assert undo().startswith("Nothing to undo")
    assert scores() == {"Gates": [("Ann", 2), ("Bo", 4)]}
    assert "Removed 2 reviews" in undo()


def test_a_corrected_deadline_is_used_and_can_be_undone():
    wrong, right = dt.date(2025, 1, 1), dt.date(2025, 9, 24)
    import_files(FIRST, deadline=wrong)
    assert "Given the submission date: 1 paper" in str(import_files(FIRST, deadline=right))
    assert only_paper().choices.policy.date == right
    undo()
    assert only_paper().choices.policy.date == wrong
    undo()
    assert scores() == {}


@pytest.mark.parametrize("names", [("HgQy", "Reviewer HgQy"), ("Reviewer #2", "R2")])
def test_a_reviewer_is_the_same_with_or_without_the_word(names):
    for name, text in zip(names, ("It is old.", "Fine now."), strict=True):
        import_files(table(HEADER, ["Gates", name, text, 2]))
    assert [review.text for review in reviews_of(only_paper().id)] == ["Fine now."]


def test_a_rewritten_or_blank_column_stays_its_reviewers():
    header = ["title", "Review 1", "Review 2", "Review 3"]
    import_files(table(header, ["Gates", "Old.", "", "Slow."]))
    import_files(table(header, ["Gates", "", "Late.", "Quite rewritten."]))
    assert sorted((r.reviewer, r.text) for r in reviews_of(only_paper().id)) == [
        ("Reviewer 1", "Old."),
        ("Reviewer 2", "Late."),
        ("Reviewer 3", "Quite rewritten."),
    ]


def test_a_scale_is_remembered_for_its_form_until_its_import_is_undone():
    second = table(HEADER, ["Moats", "Cy", "Good.", 3])
    import_files(FIRST, scale=Scale(high=5))
    found = preview(second)
    assert (found.open_scale, found.papers[0].reviews[0].label) == (None, 0)
    assert preview(table(["title", "review", "originality"], ["Moats", "Good.", 3])).open_scale
    undo()
    assert "not stated" in preview(second).open_scale.question


@pytest.mark.parametrize("by_import", [True, False])
def test_a_three_has_no_verdict_until_its_scale_is_given(by_import):
    rows = [["Gates", name, "Fine.", score] for name, score in zip("ABC", (2, 3, 4), strict=True)]
    (paper_id,) = import_files(table(HEADER, *rows), scale=None).changes
    assert [review.label for review in reviews_of(paper_id)] == [0, None, 1]
    if by_import:
        import_files(table(HEADER, ["Moats", "D", "Fine.", 5]), scale=Scale(high=5))
    else:
        review_import.settle_scale(reviews_of(paper_id)[0].form, Scale(high=5))
    assert [review.label for review in reviews_of(paper_id)] == [0, 0, 1]


def test_on_some_scales_one_is_the_most_novel():
    (paper_id,) = import_files(FIRST, scale=Scale(top_first=True)).changes
    assert [review.label for review in reviews_of(paper_id)] == [1, 0]


def test_without_novelty_scores_the_widest_gap_in_ratings_comes_first():
    panels = {"Agreed": (6, 6), "Split": (2, 8), "Near": (4, 6)}
    rows = [[title, "Fine.", rating] for title, panel in panels.items() for rating in panel]
    import_files(table(["title", "review", "rating"], *rows))
    assert [row.name for row in standings()] == ["Split", "Near", "Agreed"]


def test_an_import_and_the_lists_load_only_the_papers_that_changed(monkeypatch):
    import_files(table(HEADER, *([f"Paper {n}", "Ann", "It is not novel.", 2] for n in "ABCDE")))
    ids = reviewed_papers()
    for format_ in ("md", "csv"):
        assert notes(ids, format_) == objections.export(ids, format_)
    standings()
    loaded, load = set(), rows.load
    monkeypatch.setattr(rows, "load", lambda db, id_: loaded.add(id_) or load(db, id_))
    changed = import_files(table(HEADER, ["Paper C", "Bo", "The novelty is limited.", 2])).changes
    assert sum(len(row.reviews) for row in standings()) == 6
    assert b"Bo" in notes(ids, "md")
    assert loaded == set(changed)


def test_the_notes_are_worked_out_again_after_each_run(monkeypatch):
    (paper_id,) = import_files(FIRST).changes
    Workspace().record(paper_id, assessment())
    notes([paper_id], "md")
    Workspace().record(paper_id, assessment())  # It has the same verdict, and may differ in claims.
    monkeypatch.setattr(objections, "export", lambda *_: b"New.")
    assert notes([paper_id], "md") == b"New."
