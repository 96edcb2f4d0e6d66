import pytest

from graphmind.core.chair import overview
from graphmind.core.chair.objections.detection import passed_over
from graphmind.core.chair.objections.evidence import citation_in_context
from graphmind.core.library import Library
from graphmind.core.records.assessment import Finding, OwnAccount
from graphmind.core.records.graph import Node, PaperGraph
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Citation, Paper, Quote, Reference
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.tables import read_table
from graphmind.core.workflows import adding, exporting, objections, papers
from graphmind.core.workflows.reviews import paste_review, standings, standings_csv, with_flags
from helpers.chair import ANSWER, OBJECTION, assessment, import_files, load_example, table, thread

HEADER = ["title", "reviewer", "review", "novelty"]


def rows(paper_id):
    return [row for group in objections.panel_of(papers.get(paper_id)).groups for row in group.rows]


def review(text, novelty=2):
    (paper_id,) = import_files(table(HEADER, ["Gates", "Ann", text, novelty])).changes
    return paper_id


@pytest.fixture
def ruled():
    paper_id = review(OBJECTION)
    (row,) = rows(paper_id)
    objections.decide(paper_id, "Ann", row.objection, "upheld")
    field = objections.ObjectionField(paper_id=paper_id, reviewer="Ann", words=row.objection.text)
    field.change(lambda old: old.but(text="=Same *score*."))
    return paper_id


@pytest.mark.slow
def test_an_objection_stands_beside_its_claim_its_works_and_the_papers_own_account():
    dossier = load_example(Workspace())
    bullets = dossier.paper.sections[0].text.split("\n\n")[-3:]
    claims = [Node(id=str(n), type="claim", label=text) for n, text in enumerate(bullets)]
    account = OwnAccount(quote=Quote(text="Unlike earlier scores, ours is a margin."))
    run = assessment(findings=[Finding(claim=claims[0], own_accounts=[account])])
    Workspace().record(dossier.id, run, extracted=PaperGraph(nodes=claims))

    row = rows(dossier.id)[0]
    assert (row.review.reviewer, row.claim, row.own_accounts) == (
        "Reviewer 1",
        claims[0],
        [account],
    )
    margin, proxy = row.works
    assert (margin.candidate.treatment, margin.citations) == ("not_cited", [])
    assert margin.passage.text in margin.named.work.abstract
    assert "Coleman" in proxy.citations[0].sentence


def test_an_objection_that_fits_no_claim_stands_beside_the_main_one():
    paper_id = review("The novelty is limited.")
    claims = [Node(id=text, type="claim", label=text) for text in ("Moats hold.", "Gates prune.")]
    Workspace().record(paper_id, assessment(), extracted=PaperGraph(nodes=claims))
    (row,) = rows(paper_id)
    assert (row.claim, row.attacks_claim) == (claims[1], False)
    assert b"claim" not in objections.export([paper_id], "md")


def test_a_sentence_about_the_work_alone_comes_before_a_list_of_works():
    paper_id = review("The novelty is limited: pruning data with gates was done in [1].")
    listed = Citation(sentence="Pruning data with gates was done often [1-9].")
    alone = Citation(sentence="In [1], gates are used for pruning layers.")
    references = [
        Reference(id=str(n), title=f"Work {n}", citations=[listed, alone] if n == 1 else [listed])
        for n in range(1, 10)
    ]
    Workspace().record(paper_id, as_read=Paper(title="Gates", references=references))
    assert rows(paper_id)[0].works[0].citations == [alone, listed]


def test_a_long_citing_sentence_is_cut_round_its_citation():
    sentence = f"We compare with {'a rule, ' * 50}and One-Shot (Jeon, 2023), {'and so on ' * 50}."
    before, marker, after = citation_in_context(
        Citation(sentence=sentence, marker="Jeon, 2023"), 80
    )
    assert before.startswith("We compare with")
    assert before.endswith("and One-Shot (")
    assert marker == "Jeon, 2023"
    assert len(before + after) < 120
    assert citation_in_context(Citation(sentence="It is old."), 80) == ("It is old.", "", "")


def test_the_passage_that_answers_an_objection_is_picked_from_the_reply():
    (paper_id,) = import_files(thread()).changes
    (row,) = rows(paper_id)
    assert (row.objection.text, row.answer[0]) == (OBJECTION, ANSWER)


@pytest.mark.slow
def test_reviewers_who_name_the_same_work_are_grouped():
    dossier = load_example(Workspace())
    paste_review(dossier.id, "This was already done by Pleiss et al. (2020).", "Di", 2)
    groups = objections.panel_of(dossier).groups
    assert [group.reviewers for group in groups] == [
        ["Di", "Reviewer 1"],
        ["Reviewer 2"],
        ["Reviewer 3"],
    ]
    assert groups[0].shared.startswith("Di and Reviewer 1 name “Identifying Mislabeled")


def test_a_ruling_and_a_pasted_reply_survive_a_revision_of_the_review(ruled):
    reply = objections.ReplyField(paper_id=ruled, reviewer="Ann")
    reply.change(lambda old: old.but(text="We disagree."))
    review(f"Thank you.\n\n{OBJECTION} I still think so.", 3)
    (row,) = rows(ruled)
    assert (row.objection.decision, row.objection.note) == ("upheld", "=Same *score*.")
    assert (row.objection.is_reworded, row.answer[0]) == (True, "We disagree.")


def test_a_ruling_outlasts_the_objection(ruled):
    review("The rebuttal convinced me.", 3)
    (row,) = rows(ruled)
    assert (row.objection.text, row.objection.stands) == (OBJECTION, False)
    assert "Ann (no longer in the review)" in objections.export([ruled], "md").decode()


def test_a_bundle_carries_the_rulings(ruled):
    bundle = next(kind for kind in exporting.formats() if "bundle" in kind.name.lower())
    copy = adding.add_bundle(exporting.export(ruled, bundle))
    assert copy.id != ruled
    assert rows(copy.id)[0].objection.ruling == rows(ruled)[0].objection.ruling


def test_the_chair_adds_a_missed_objection_and_dismisses_a_misread_one():
    paper_id = review(f"{OBJECTION}\n\n- I have **met** the gates. They were in Oslo.")
    (reading,) = objections.readings_of(papers.get(paper_id))
    (missed,) = passed_over(reading.entry.text, reading.objections)
    objections.add_objection(paper_id, "Ann", missed)
    objections.decide(paper_id, "Ann", reading.objections[0], "dismissed")
    assert [row.objection for row in rows(paper_id)] == [
        missed._replace(ruling=rows(paper_id)[0].objection.ruling)
    ]
    assert standings()[0].decisions == (None,)


def test_the_exports_hold_the_ruling_and_keep_it_text(ruled):
    notes = objections.export([ruled], "md").decode()
    assert f"## Upheld\n\n### Ann\n\n> {OBJECTION}" in notes
    assert r"**Chair's note:** \=Same \*score\*." in notes
    data = objections.export([ruled], "csv")
    (cells,) = read_table(data, "rulings.csv", ["ruling"])
    assert (cells["ruling"], cells["note"], b"'=Same" in data) == ("Upheld", "=Same *score*.", True)


def test_the_overview_puts_what_is_open_first_and_reads_a_paper_only_when_it_changes(monkeypatch):
    panels = {"Agreed": (3, 3), "Alone": (1,), "Split": (1, 4), "Near": (3, 4)}
    cells = [[title, f"R{n}", "Fine.", s] for title, p in panels.items() for n, s in enumerate(p)]
    import_files(table(HEADER, *cells))
    paper_id = review("The novelty is limited.")
    assert [(row.name, row.open) for row in standings()][:2] == [("Gates", 1), ("Split", 0)]
    (first, *_) = read_table(standings_csv(), "a.csv", ["paper"])
    assert (first["names_no_work"], first["open"]) == ("Ann", "1")

    read, original = [], overview.analyse_reviews
    monkeypatch.setattr(
        overview, "analyse_reviews", lambda d, r: read.append(d.id) or original(d, r)
    )
    objections.decide(paper_id, "Ann", rows(paper_id)[0].objection, "not_upheld")
    assert [row.name for row in standings()] == ["Split", "Near", "Agreed", "Alone", "Gates"]
    assert read == [paper_id]


def test_flags_are_raised_when_asked_for_and_again_with_a_new_library():
    review("It is not novel, as snipping gates by their margins shows little.")
    assert standings()[0].flagged == {}
    assert [row.flagged for row in with_flags(standings())] == [{"no_work": ("Ann",)}]
    Library.default().add([Work(id="a", title="Snipping Gates by Their Margins Shows Little")])
    assert [row.flagged for row in with_flags(standings())] == [{}]


def test_a_split_counts_for_more_than_the_same_distance_on_one_side():
    disagreement = overview.disagreement
    assert disagreement([0, 1]) == 1 > disagreement([1 / 3, 2 / 3]) > disagreement([2 / 3, 1]) > 0
    assert (disagreement([1, 1]), disagreement([1])) == (0, None)
