"""One work has one date, timing and treatment on every page and in every export."""

import datetime as dt
import json
import re

import pytest

from graphmind.core.export.json_report import report_json
from graphmind.core.records.neighbours import TIMING_NAMES, TREATMENT_NAMES, Work
from graphmind.core.records.policy import Policy
from graphmind.core.support.jobs import Job
from graphmind.core.support.settings import load_settings
from graphmind.core.workflows import (
    adding,
    assessing,
    deleting,
    library,
    library_files,
    objections,
    paper_files,
    papers,
    related,
    reviews,
    rulings,
)
from helpers.everywhere import everywhere, places
from helpers.records import rule, store_assessed

pytestmark = pytest.mark.slow

TITLE = "Knowing when to abstain in open-domain trivia"
PAPER = f"""Under review as a conference paper at ICLR 2026

# Measuring Refusals

## Abstract

We propose a rank correlation between refusal and error, which measures how well chatbots abstain.
It needs only cheap prompting, and shows that larger language models refuse no more wisely.

## Related Work

Other (2025) introduce a score for chatbots that abstain on the items that they would get wrong.
Unlike Other (2025), we need no labels to tell whether a chatbot refuses wisely.

## References

Bo Other. {TITLE}. arXiv preprint arXiv:2502.01234, 2025.
""".encode()
# It had a preprint long before, and is at the paper's own conference.
RECORDS = [
    {
        "id": "rival",
        "title": TITLE,
        "abstract": "We introduce a score that tells whether a chatbot abstains on the very items "
        "it would get wrong. It is computed from two rounds of prompting.",
        "authors": ["Bo Other"],
        "year": 2025,
        "arxiv_id": "2502.01234",
    },
    {"id": "published", "title": TITLE, "authors": ["Bo Other"], "year": 2026, "venue": "iclr"},
]


def test_every_page_and_export_gives_one_answer():
    records = [RECORDS[0] | {"date": "2025-02-03"}, RECORDS[1]]
    library_files.add_upload("works.jsonl", "\n".join(map(json.dumps, records)).encode())
    paper = adding.add_file(PAPER, "paper.md").id
    dossier = assessing.assess_stored(paper, "local", Job())
    claim = dossier.graph.of_type("claim")[0]
    rulings.attach_work(paper, claim, dossier.candidate("rival"), "a score for abstaining")
    rule(paper, claim, "already_done")
    rulings.ask(paper, "compare", dossier.candidate("rival"))
    reviews.paste_review(paper, f"The novelty is limited. This was already done in “{TITLE}”.")

    found = everywhere(paper, work="rival")
    found["notes"] = objections.export([paper], "csv").decode()
    options = paper_files.Options(settings=load_settings())
    printed = report_json(paper_files.assess(paper_files.PaperFile("paper.md", PAPER), options))
    (listed,) = printed["assessment"]["read_first"]
    assert (listed["timing"], listed["treatment"]) == ("concurrent", "discussed")
    assert printed["reference_checks"][0]["treatment"] == "discussed"

    wanted = {"assessment", "related", "related: Table", "side_by_side", "compare", "notes"}
    wanted |= {"Markdown", "HTML", "BibTeX", "GraphML"}
    assert wanted <= {*places(found, "(?i)concurrent")}
    assert wanted <= {*places(found, f"(?i){TREATMENT_NAMES['discussed']}")}
    others = [name for treatment, name in TREATMENT_NAMES.items() if treatment != "discussed"]
    others += [TIMING_NAMES["earlier"], TIMING_NAMES["uncertain"]]
    assert places(found, rf"(?i)[>(,;] ?({'|'.join(others)})[<),;}}\n]") == []
    assert places(found, "has already been done in|Please compare") == []
    dates = {
        d for text in found.values() for d in re.findall(r"\w+ \d+, online since \w+ \d+", text)
    }
    assert dates == {"ICLR 2026, online since February 2025"}


def test_pins_and_evidence_follow_a_work_that_was_added_by_hand():
    paper, mine = store_assessed(), Work(id="added-1", title="Frist title", abstract="We prune.")
    dossier = related.add_work(papers.get(paper), mine, "contrasting")
    claim, candidate = dossier.graph.node("claim-1"), dossier.works.of(mine)
    rule(paper, claim, "incremental")
    rulings.pin(paper, candidate)
    dossier = rulings.attach_work(paper, claim, candidate, "prune")

    corrected = mine.but(title="First title")
    dossier = related.add_work(dossier, corrected, "contrasting", replacing=mine)
    found = everywhere(paper)
    assert places(found, "Frist title") == ["Bundle"]  # In the history, for undo.
    assert {"assessment", "related: Claims", "Markdown"} <= {*places(found, "First title")}

    history = dossier.choices.neighbour_edits
    dossier = papers.choose(dossier, neighbour_edits=history.then(history.now.remove(corrected)))
    assert places(everywhere(paper), "F(ir|ri)st title") == ["Bundle"]
    dossier = papers.choose(dossier, neighbour_edits=dossier.choices.neighbour_edits.undo())
    assert [c.work.title for c in dossier.rulings.pinned] == ["First title"]


def test_no_page_names_the_papers_retitled_version():
    version = RECORDS[0] | {"id": "own", "title": "RefuseScore: A Yardstick", "arxiv_id": None}
    abstract = PAPER.decode().split("## ")[1].removeprefix("Abstract").strip()
    version |= {"abstract": abstract, "authors": ["Secret Author"]}
    library_files.add_upload("works.jsonl", json.dumps(version).encode())
    paper = adding.add_file(PAPER, "paper.md").id
    assessing.assess_stored(paper, "local", Job())
    reviews.paste_review(paper, "The novelty is limited, as it is very similar to RefuseScore.")
    found = everywhere(paper, work="own") | {"notes": objections.export([paper], "csv").decode()}
    assert places(found, "Yardstick|Secret") == []


def test_a_deleted_papers_quotes_leave_other_papers(home):
    secret = adding.add_abstract(TITLE, RECORDS[0]["abstract"], Policy(date=dt.date(2024, 1, 1))).id
    library.add_papers([secret])
    paper = adding.add_file(PAPER.replace(TITLE.encode(), b"Another work"), "paper.md").id
    dossier = assessing.assess_stored(paper, "local", Job())
    claim, (copy,) = dossier.graph.of_type("claim")[0], library.titled(TITLE)
    rulings.attach_work(paper, claim, dossier.works.of(copy), "a score for abstaining")
    rule(paper, claim, "incremental")
    assert "assessment" in places(everywhere(paper, copy.id), "abstains on the very items")

    deleting.delete(secret, from_library=True)
    assert places(everywhere(paper, copy.id), "domain trivia|abstains on the very items") == []
    assert b"abstains on the very items" not in (home / "workspace.db").read_bytes()
    dossier = papers.get(paper)
    assert (dossier.state, dossier.rulings.on(claim).novelty) == ("Out of date", "incremental")
