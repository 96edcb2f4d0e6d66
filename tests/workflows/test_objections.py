import pytest

from graphmind.core.chair import overview
from graphmind.core.chair.objections.detection import passed_over
from graphmind.core.chair.objections.evidence import citation_in_context
from graphmind.core.library import Library
from graphmind.core.records.assessment import Finding, OwnAccount
from graphmind.core.records.graph import Node, PaperGraph
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Citation, Paper, Quote, Reference
from graphmind.core.records.reviews import Ruling
from graphmind.core.store.reviews import change_review
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.tables import read_table
from graphmind.core.workflows import adding, exporting, objections, papers
from graphmind.core.workflows.reviews import paste_review, standings, standings_csv, with_flags
from helpers.chair import ANSWER, OBJECTION, assessment, import_files, load_example, table, thread

HEADER = ["title", "reviewer", "review", "novelty"]
NO_BARS = "The results have no error bars, so the variance across seeds is unknown."
NO_DEVIATIONS = "Please report standard deviations or error bars across several random seeds."
NO_ABLATION = "There is no ablation study to show what each component contributes."
OF_A_VOCODER = (
    "This paper proposes WaveSplit, a neural vocoder that synthesizes speech waveforms from mel "
    "spectrograms. A subband discriminator and a phase loss sharpen the harmonics, and listeners "
    "prefer its audio on LibriTTS to that of diffusion vocoders."
)


def rows(paper_id):
    return objections.panel_of(papers.get(paper_id)).rows


def rule(paper_id, row, choice=None, text=""):
    field = objections.ObjectionField.of(paper_id, row.point)
    field.change(lambda old: old.but(choice=choice, text=text))


def notes(paper_id):
    return objections.export([paper_id], "md").decode()


def panel(**texts):
    cells = [["Gates", reviewer, text, 2] for reviewer, text in texts.items()]
    (paper_id,) = import_files(table(HEADER, *cells)).changes
    return paper_id


def review(text, novelty=2):
    (paper_id,) = import_files(table(HEADER, ["Gates", "Ann", text, novelty])).changes
    return paper_id


@pytest.fixture
def ruled():
    paper_id = review(OBJECTION)
    rule(paper_id, rows(paper_id)[0], "upheld", "=Same *score*.")
    return paper_id


@pytest.mark.slow
def test_an_objection_stands_beside_its_claim_its_works_and_the_papers_own_account():
    dossier = load_example(Workspace())
    bullets = dossier.paper.sections[0].text.split("\n\n")[-3:]
    claims = [Node(id=str(n), type="claim", label=text) for n, text in enumerate(bullets)]
    account = OwnAccount(quote=Quote(text="Unlike earlier scores, ours is a margin."))
    run = assessment(findings=[Finding(claim=claims[0], own_accounts=[account])])
    Workspace().record(dossier.id, run, extracted=PaperGraph(nodes=claims))

    row = next(row for row in rows(dossier.id) if row.point.reviewers == ["Reviewer 1"])
    assert (row.claim, row.own_accounts) == (claims[0], [account])
    margin, proxy = row.works
    assert (margin.candidate.treatment, margin.citations) == ("not_cited", [])
    assert margin.passage.text in margin.named.work.abstract
    assert "Coleman" in proxy.citations[0].sentence


def test_an_objection_that_fits_no_claim_stands_beside_the_main_one():
    paper_id = review("The novelty is limited.")
    claims = [Node(id=text, type="claim", label=text) for text in ("Moats hold.", "Gates prune.")]
    Workspace().record(paper_id, assessment(), extracted=PaperGraph(nodes=claims))
    (row,) = rows(paper_id)
    assert (row.claim, row.attacked) == (claims[1], None)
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
    assert [answer.part.text for answer, _ in row.answers] == [ANSWER]


def test_a_reply_that_only_names_the_work_is_shown_as_that():
    paper_id = review(OBJECTION)
    reply = objections.ReplyField(paper_id=paper_id, reviewer="Ann")
    passing = "The typeface of Dividemix is mended on page two."
    reply.change(lambda old: old.but(text=f"We thank you for the careful reading.\n\n{passing}"))
    (row,) = rows(paper_id)
    names, answer, _ = row.named_in_reply
    assert (names, answer.part.text) == (["DivideMix"], passing)


@pytest.mark.slow
def test_reviewers_who_name_the_same_work_are_grouped():
    dossier = load_example(Workspace())
    paste_review(dossier.id, "This was already done by Pleiss et al. (2020).", "Di", 2)
    assert [row.point.reviewers for row in rows(dossier.id) if row.point.kind == "novelty"] == [
        ["Di", "Reviewer 1"],
        ["Reviewer 2"],
        ["Reviewer 3"],
    ]


def test_one_point_of_several_reviewers_is_one_row_with_one_ruling():
    paper_id = panel(Ann=f"{OBJECTION}\n\n{NO_BARS}", Bo=NO_DEVIATIONS)
    shared, _ = rows(paper_id)
    assert (shared.point.kind, shared.point.reviewers) == ("variance", ["Ann", "Bo"])
    rule(paper_id, shared, "answered", "Five seeds were added.")
    assert [(r.point.reviewers, r.point.decision) for r in rows(paper_id)] == [
        (["Ann", "Bo"], "answered"),
        (["Ann"], None),
    ]
    assert notes(paper_id).count("Five seeds were added") == 1


def test_a_ruling_does_not_cover_a_reviewer_who_makes_the_point_later():
    paper_id = panel(Ann=NO_BARS)
    rule(paper_id, rows(paper_id)[0], "upheld")
    panel(Bo=NO_DEVIATIONS)
    assert {r.point.reviewers[0]: r.point.decision for r in rows(paper_id)} == {
        "Ann": "upheld",
        "Bo": None,
    }


def test_the_chair_parts_a_row_and_a_stale_tab_leaves_the_other_ruling_alone():
    paper_id = panel(Ann=NO_BARS, Bo=NO_DEVIATIONS)
    (shared,) = rows(paper_id)
    objections.set_apart(paper_id, shared.point.voices[1])
    rule(paper_id, rows(paper_id)[1], "ask")
    rule(paper_id, shared, "upheld")
    assert [row.point.decision for row in rows(paper_id)] == ["upheld", "ask"]


def test_the_notes_go_by_ruling_and_hold_nothing_that_graphmind_found():
    paper_id = panel(Ann=f"{OBJECTION}\n\n{NO_BARS}\n\n{NO_ABLATION}")
    reply = objections.ReplyField(paper_id=paper_id, reviewer="Ann")
    reply.change(lambda old: old.but(text=f"> {OBJECTION}\n\n{ANSWER}"))
    novelty, ablation, _ = rows(paper_id)
    assert novelty.answers
    rule(paper_id, novelty, "answered", "One network fewer.")
    rule(paper_id, ablation, "upheld")
    assert notes(paper_id).split("\n\n")[2:] == [
        *("## Upheld", "### Ablation (Ann)", f"> {NO_ABLATION}"),
        *("## Answered", "### Novelty (Ann)", "One network fewer.", f"> {OBJECTION}"),
        *("## Left open", "### Not ruled on", f"- Variance (Ann): “{NO_BARS}”\n"),
    ]


def test_a_reworded_objection_is_open_again_and_keeps_the_words_that_were_ruled_on(ruled):
    reply = objections.ReplyField(paper_id=ruled, reviewer="Ann")
    reply.change(lambda old: old.but(text="We disagree."))
    review(f"Thank you.\n\n{OBJECTION} I still think so.", 3)
    (row,) = rows(ruled)
    assert (row.point.is_open, row.point.note) == (True, "=Same *score*.")
    assert reply.read().text == "We disagree."

    rule(ruled, row, text="Look again.")
    assert "## Upheld" not in notes(ruled)
    assert f"“Upheld” was ruled on these words:\n\n> {OBJECTION}\n\n" in notes(ruled)
    assert standings()[0].open == 1

    rule(ruled, row, "upheld")
    assert f"## Upheld\n\n### Novelty (Ann)\n\n> {OBJECTION} I still think so." in notes(ruled)


def test_a_ruling_holds_where_only_the_objection_is_cut_differently():
    paper_id = review(f"{OBJECTION} Both use margins.")
    ruling = Ruling(words=OBJECTION, decision="not_upheld")
    change_review(Workspace(), paper_id, "Ann", lambda old: old.but(rulings=[ruling]))
    (row,) = rows(paper_id)
    assert objections.ObjectionField.of(paper_id, row.point).read().choice == "not_upheld"
    assert (row.point.decision, row.point.is_reopened) == ("not_upheld", False)


@pytest.mark.slow
def test_the_chair_is_asked_about_a_review_of_another_paper_and_sets_it_aside():
    dossier = load_example(Workspace())
    paste_review(dossier.id, f"{OF_A_VOCODER}\n\n{NO_ABLATION}", "Di", 4)
    ((doubted, doubt),) = objections.panel_of(dossier).doubts
    assert (doubted.reviewer, doubt.foreign_names) == ("Di", ("WaveSplit", "LibriTTS"))
    assert "another paper" not in notes(dossier.id)

    objections.set_misplaced(dossier.id, "Di", True)
    assert objections.panel_of(dossier).doubts == []
    assert not any("Di" in row.point.reviewers for row in rows(dossier.id))
    assert "The review by Di is set aside" in notes(dossier.id)
    assert standings()[0].novel == 1
    assert [r.objections for r in objections.readings_of(dossier) if r.review.misplaced] == [[]]


def test_a_ruling_outlasts_the_objection(ruled):
    review("The rebuttal convinced me.", 3)
    (row,) = rows(ruled)
    assert (row.point.voices[0].text, row.point.is_withdrawn) == (OBJECTION, True)
    assert "(Ann), no longer in the review" in notes(ruled)


def test_a_bundle_carries_the_rulings(ruled):
    bundle = next(kind for kind in exporting.formats() if "bundle" in kind.name.lower())
    copy = adding.add_bundle(exporting.export(ruled, bundle))
    assert copy.id != ruled
    assert (rows(copy.id)[0].point.decision, rows(copy.id)[0].point.note) == (
        "upheld",
        "=Same *score*.",
    )


def test_the_chair_adds_a_missed_objection_and_dismisses_a_misread_one():
    paper_id = review(f"{OBJECTION}\n\n- I have **met** the gates. They were in Oslo.")
    (reading,) = objections.readings_of(papers.get(paper_id))
    (missed,) = passed_over(reading.entry.text, reading.objections)
    objections.add_objection(paper_id, "Ann", missed)
    objections.decide(paper_id, "Ann", reading.objections[0], "dismissed")
    assert [row.point.voices[0].text for row in rows(paper_id)] == [missed.text]
    assert standings()[0].decisions == (None,)


def test_the_exports_hold_the_ruling_and_keep_it_text(ruled):
    assert r"\=Same \*score\*." in notes(ruled)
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
    rule(paper_id, rows(paper_id)[0], "not_upheld")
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
