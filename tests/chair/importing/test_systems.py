"""What OpenReview, CMT, HotCRP and EasyChair give a chair."""

from pathlib import Path

import pytest

from graphmind.core.records.reviews import Scale
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import BadInput
from graphmind.core.workflows import papers, review_import
from graphmind.core.workflows.reviews import paste_review, reviews_of
from helpers.chair import load_example

EXPORTS = Path(__file__).with_name("exports")
TIDAL, QUIET = "Tidal Batching for Sparse Routing Networks", "Quiet Gates for Crowded Experts"
SECRET = "I suspect that this was rejected elsewhere."


def read(text, name="reviews.txt"):
    found = review_import.preview([(name, text.encode())])
    assert found.questions == []
    assert "suspect" not in repr(found)
    assert "Quill" not in repr(found)
    return found.papers


def replies(paper):
    return {r.reviewer: [(reply.text, reply.to_all) for reply in r.replies] for r in paper.reviews}


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("cmt-reviews.xls", {TIDAL: [2, 4], QUIET: [1]}),
        ("cmt-bracket-headings.xlsx", {TIDAL: [2, 4], QUIET: [1]}),
        ("cmt-value-column.xlsx", {TIDAL: [2, 4], QUIET: [1]}),
        ("hotcrp-reviews.txt", {TIDAL: [2, 4], QUIET: [1]}),
        ("easychair-reviews.txt", {TIDAL: [2, 4]}),
        ("forum-page.txt", {TIDAL: [2, 4]}),
    ],
)
def test_a_systems_export_is_stored_without_its_confidential_parts(name, scores):
    review_import.store(review_import.preview([(name, (EXPORTS / name).read_bytes())]))
    stored = {title: reviews_of(id_) for id_, title in papers.names().items()}
    assert {title: [r.novelty for r in each] for title, each in stored.items()} == scores
    first, second = stored[TIDAL]
    assert "follow their load.\n" in first.text
    assert first.text.endswith("Abel et al. (2019) already resize batches by load.")
    assert second.text.endswith("The tables are hard to read.")
    on_disk = Workspace().database.path.read_bytes()
    assert not any(words in on_disk for words in (SECRET.encode(), b"Writer Alpha", b"example.org"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ((EXPORTS / "area-chair-console.csv").read_bytes(), "has no review text"),
        (b"number,forum,title,min rating,average rating\n1,a,Gates,2,4", "has no review text"),
        (b"<!DOCTYPE html><p>Summary, Authors</p>", "is a saved web page"),
        (b"\n", "is empty"),
    ],
)
def test_a_file_without_reviews_is_refused_for_what_it_is(content, cause):
    with pytest.raises(BadInput, match=cause):
        review_import.preview([("a.csv", content)])


def test_a_reviewers_name_wins_over_their_number():
    (paper,) = read("Title,Reviewer Number,Reviewer Name,Review\nGates,1,Ann,It is fine.", "a.csv")
    assert paper.reviews[0].reviewer == "Ann"


def test_an_xml_workbook_may_skip_cells_and_hold_control_characters():
    text = (EXPORTS / "cmt-reviews.xls").read_text().replace("not new", "not\x0bnew")
    mail = '<Cell><Data ss:Type="String">r0@example.org</Data></Cell>\n    <Cell>'
    review = read(text.replace(mail, '<Cell ss:Index="5">'), "Reviews.xls")[0].reviews[0]
    assert (review.novelty, "is not new" in review.text) == (2, True)
    with pytest.raises(BadInput, match="cut short"):
        read(text[:-200], "Reviews.xls")


def note(title, kind, who, body, day="28 Jul", readers="Everyone"):
    return f"{title}\n{kind}by {who}{day} 2026, 10:48{readers}Revisions\n{body}\nAdd:\n"


def review(name, body="Summary:\nFine.\n\nRating: 4"):
    title = f"Official Review of Submission1 by Reviewer {name}"
    return note(title, "Official Review", f"Reviewer {name}", body, day="02 Jul")


def comment(title, text, **details):
    return note(title, "Official Comment", "Authors (Ann Quill)", f"Comment:\n{text}", **details)


HEAD = "Go to V 2026 homepage\nGates\nDownload PDF\nAnn Quill\n03 May 2026\nAbstract:\nWe gate.\n"


def test_a_reply_goes_to_the_review_that_it_names_or_stands_under():
    page = [
        HEAD,
        note("Paper Decision", "Decision", "Program Chairs", f"Comment:\n{SECRET}"),
        comment("Changes", "We revised it."),
        review("v1i3"),
        comment("Part 2", "Second.", day="29 Jul"),
        comment("Part 1", "First."),
        note("Thanks", "Official Comment", "Reviewer v1i3", "Comment:\nI keep my score."),
        note("A worry", "Author AC Confidential Comment", "Authors", f"Comment:\n{SECRET}"),
        review("yeRc"),
        comment("Rebuttal", "Yours."),
        comment("Once more", "Third.", day="30 Jul", readers="Authors, Reviewer v1i3"),
        comment("General response", "Last.", day="31 Jul"),
        "About OpenReview\nHosting a Venue\n",
    ]
    (paper,) = read("".join(page))
    first, last = ("We revised it.", True), ("Last.", True)
    assert replies(paper) == {
        "Reviewer v1i3": [first, ("First.", False), ("Second.", False), ("Third.", False), last],
        "Reviewer yeRc": [first, ("Yours.", False), last],
    }
    assert (paper.submission.title, paper.submission.abstract) == ("Gates", "We gate.")


ROLLING_REVIEW = f"""Paper Summary:
It gates.
Summary Of Weaknesses:
Originality: It is old.
Datasets: 3 are too few.
Minor:
A typo.
Authors: Li et al.
Confidence: 3 =  Pretty sure.
Soundness: 2.5
Overall Assessment: 2.5 = Borderline Findings
Ethical Concerns:
There are none

Author Identity Guess: 5 = I know Ann Quill
Knowledge Of Or Educated Guess At Author Identity: Yes, Ann Quill
Confidential Comments:
{SECRET}
Questions:
Is Ann Quill honest?
Reviewer Certification: I certify this."""


def test_a_reviewers_own_headings_stay_text_and_confidential_ones_stay_confidential():
    (paper,) = read(HEAD + review("ab", ROLLING_REVIEW))
    (found,) = paper.reviews
    assert found.scores == {"confidence": 3, "soundness": 2.5, "overall": 2.5}
    assert found.text == (
        "PAPER SUMMARY:\nIt gates.\n\nSUMMARY OF WEAKNESSES:\n"
        "Originality: It is old.\nDatasets: 3 are too few.\nMinor:\nA typo.\nAuthors: Li et al."
    )


@pytest.mark.parametrize(
    "changes",
    [
        {"\n": "\r\n"},
        {"\n": "\n\n"},
        {"Originality: ": "Originality:\n", " ": "\xa0"},
        {"Reviewby": "Review by", "26 Jun": "\n26 Jun", ")Program": ")\nProgram"},
        {"2026, ": "2026 at ", "Add:\n": "Add:\nOfficial Comment\n−\n＝\n≡\n"},
        {"Summary:": "**Summary:**", "Originality:": "**Originality:**", "Rebuttal by": "#### R"},
    ],
)
def test_other_browsers_copy_the_same_page(changes):
    text = clean = (EXPORTS / "forum-page.txt").read_text()
    for old, new in changes.items():
        text = text.replace(old, new)
    assert read(text) == read(clean)


def test_pasted_reviews_that_name_no_paper_go_to_the_one_in_view():
    paper_id = load_example(Workspace()).id
    assert paste_review(paper_id, review("ab") + comment("Re", "Thanks."))
    assert not paste_review(paper_id, review("ab"))
    assert paste_review(paper_id, ROLLING_REVIEW)
    *_, of_page, bare = reviews_of(paper_id)
    assert (of_page.reviewer, of_page.replies[0].text) == ("Reviewer ab", "Thanks.")
    assert ("It is old." in bare.text, "Quill" in bare.text) == (True, False)


def underlined(heading, text, line="-", width=0):
    return f"{heading}\n{line * (width or len(heading))}\n{text}\n\n"


def test_hotcrp_has_wrapped_titles_a_response_and_the_committees_comments():
    download = [
        underlined("V 2026 Paper #7 Reviews and Comments", "Paper #7 Deep\nGates\n", "=", 75),
        underlined("Review #7A [R1]", "* Reviewer: Bo <bo@example.org>", "=", 75),
        underlined("Overall merit", "B. A fair paper, but I will not be the one to champion it"),
        underlined("Novelty", f"2. {'Small ' * 11}\n   step"),
        underlined("Areas to improve", "1. Compare it with moats."),
        underlined("Comments for PC", SECRET),
        underlined("Summary", "Ann Quill wrote it."),
        underlined("Rebuttal Response by Author [Ann Quill] (2 words)", "We disagree.", width=75),
        underlined("Comment @1 by Bo", SECRET, width=75),
    ]
    (paper,) = read("".join(download))
    (found,) = paper.reviews
    assert (paper.submission.title, found.novelty) == ("Deep Gates", 2)
    assert found.text == "1. Compare it with moats."
    assert replies(paper) == {"Reviewer A": [("We disagree.", True)]}


def test_hotcrps_offline_form_states_its_scale_and_what_is_hidden():
    choices = "".join(f"==-==    {n}. Option\n" for n in range(1, 6))
    (paper,) = read(
        "==+== Begin Review #7B\n==+== Reviewer: Bo <bo@example.org>\n\n==+== Paper #7\n"
        "==-== Title: Deep\n==-==        Gates\n\n==+== Review Readiness\n\nReady\n\n"
        f"==*== Novelty\n==-== Choices:\n{choices}==-== Enter the number of your choice:\n\n3\n\n"
        "==*== Weaknesses\n==-== Markdown styling is supported.\n\nIt is old.\n\n"
        f"==*== Further remarks\n==-== (hidden from authors)\n\n{SECRET}\n\n"
        f"==+== Scratchpad (for unsaved private notes)\n{SECRET}\n==+== End Review\n"
    )
    (found,) = paper.reviews
    assert (paper.submission.title, found.text) == ("Deep Gates", "It is old.")
    assert (found.novelty, found.scale) == (3, Scale(high=5))


def test_easychairs_list_of_reviews():
    (paper,) = read(
        "LIST OF REVIEWS\n\n*********************** PAPER 7 ***********************\n"
        "AUTHORS: Ann Quill\nTITLE: Gates: A Study\nPRELIMINARY DECISION: no decision\n"
        "================== SUMMARY OF REVIEWS =================\nBo Li: -1 (4)\n\n"
        f"++++++++++ METAREVIEW (Cy) +++++++++\n---- TEXT ----\n{SECRET}\n\n"
        "++++++++++ REVIEW 1 (Bo Li) +++++++++\nTOTAL SCORE: -1\n"
        "Overall evaluation: -1 (weak reject)\nReviewer's confidence: 4 (high)\nNovelty: 2 (low)\n"
        "---- OVERALL EVALUATION ----\nIt is old.\n"
        f"---- CONFIDENTIAL REMARKS FOR THE PROGRAM COMMITTEE ----\n{SECRET}\n"
    )
    (found,) = paper.reviews
    assert (paper.submission.title, found.reviewer) == ("Gates: A Study", "Bo Li")
    assert (found.text, found.novelty, found.confidence) == ("It is old.", 2, 4)


@pytest.mark.parametrize("reviewers", [1, 2])
def test_cmts_page_of_reviews(reviewers):
    page = "View Reviews\nPaper ID\n7\nPaper Title\nGates\n" + "".join(
        f"Reviewer #{n}\nQuestions\n1. Weaknesses\n1. Old ({n}).\n2. Slow ({n}).\n"
        f"2. Novelty – How novel is it?\n2=Low\n4. Confidential comments\n{SECRET}\n"
        for n in range(1, reviewers + 1)
    )
    (paper,) = read(page)
    assert [(r.text, r.novelty) for r in paper.reviews] == [
        (f"1. Old ({n}).\n2. Slow ({n}).", 2) for n in range(1, reviewers + 1)
    ]
