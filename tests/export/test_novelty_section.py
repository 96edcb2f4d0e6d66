import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from graphmind.core.dossier.choices import Choices
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.saved_rulings import SavedRulings as Rulings
from graphmind.core.export.novelty_section import compose
from graphmind.core.records.assessment import Passage
from graphmind.core.records.graph import Node, PaperGraph
from graphmind.core.records.neighbours import Candidate, ReferenceCheck, RelatedWork, Work
from graphmind.core.records.paper import Paper, Reference
from graphmind.core.records.policy import Policy

LABELS = ("Margin score", "Proxy network", "Fatigue prior")
MARGIN, PROXY, FATIGUE = CLAIMS = [Node(id=text, type="claim", label=text) for text in LABELS]


CITED = {"Proxies?": "discussed", "Baseline": "compared"}


def work(title, date=dt.date(2020, 1, 5), **fields):
    return Candidate(work=Work(id=title, title=title, date=date, **fields))


def section(rulings, claims=CLAIMS, **choices):
    policy = Policy(date=dt.date(2023, 9, 28))
    return compose(
        Dossier(
            id="paper",
            file_name="paper.md",
            added=dt.datetime.now(dt.UTC),
            as_read=Paper(title="Sift", references=[Reference(id=t, title=t) for t in CITED]),
            found=RelatedWork(
                references=[
                    ReferenceCheck(reference_id=t, title=t, state="found", treatment=how)
                    for t, how in CITED.items()
                ]
            ),
            extracted=PaperGraph(nodes=claims),
            choices=Choices(policy=policy, rulings=rulings, **choices),
        )
    )


def test_a_whole_section():
    area = work("Area Under the Margin", authors=("Ana", "Bo", "Cy"), url="https://example.org/a")
    passage = Passage(candidate=area, sentence="We average margins.", section="Method", page=3)
    rulings = Rulings().attach(MARGIN, passage).rule(MARGIN, "already_done").rule(PROXY, "new")
    rulings = rulings.annotate(MARGIN, "Only the name differs").pin(work("Proxies?"))
    assert section(rulings, own_verdict="not_novel").split("\n\n") == [
        "**Novelty.** Overall, I do not find the work novel. (1) *Margin score* has already been "
        "done in [1], which states (Method, page 3): “We average margins.” Only the name differs. "
        "(2) *Proxy network* is new.",
        "**Not assessed.** *Fatigue prior*.",
        "**Missing comparisons.** [1] is not cited. [2] is discussed, but not compared with.",
        "**Questions for the authors.** What does (1) add to [1]? "
        "Can you compare with [1, 2], or say why that does not apply?",
        "[1] Ana et al. Area Under the Margin. January 2020. <https://example.org/a>  \n"
        "[2] Proxies? January 2020.",
    ]


def test_a_quote_names_its_source_among_several():
    first = Passage(candidate=work("A"), sentence="We prune.")
    second = Passage(candidate=work("B"), sentence="We average.", section="Method")
    rulings = Rulings().attach(MARGIN, first).attach(MARGIN, second).rule(MARGIN, "incremental")
    assert "is incremental over [1, 2]. [2] states (Method): “We average.”" in section(rulings)


def test_nothing_is_said_that_was_not_ruled():
    assert section(Rulings()) == ""
    assert section(Rulings().annotate(MARGIN, "A first thought")) == ""
    text = section(Rulings().attach(MARGIN, Passage(candidate=work("Baseline"), sentence="B")))
    assert text.split("\n\n")[:2] == [
        "**Not assessed.** *Margin score*; *Proxy network*; *Fatigue prior*.",
        "**Also relevant.** [1].",
    ]


@pytest.mark.parametrize(("month", "timing"), [(8, "concurrent"), (11, "later")])
def test_work_that_did_not_come_first_is_not_held_against_the_paper(month, timing):
    passage = Passage(candidate=work("Rival", date=dt.date(2023, month, 1)), sentence="We too.")
    text = section(Rulings().attach(MARGIN, passage).rule(MARGIN, "incremental"))
    assert "*Margin score* is incremental." in text
    assert f"[1] ({timing} work)" in text
    assert "Missing" not in text
    assert "Questions" not in text


def test_a_ruling_stands_when_a_new_extraction_lacks_its_claim():
    assert "*Margin score* is new." in section(Rulings().rule(MARGIN, "new"), claims=[PROXY])


@given(st.text("*_`<>[]()!#\\$ab \n", min_size=1))
@pytest.mark.slow
def test_a_title_or_quote_cannot_add_markup(text):
    passage = Passage(candidate=work(f"T {text}"), sentence=f"S {text}")
    written = section(Rulings().attach(MARGIN, passage).rule(MARGIN, "incremental"), [MARGIN])
    kinds = [t.type for block in MarkdownIt().parse(written) for t in block.children or ()]
    assert [kind for kind in kinds if kind.endswith("_open") or "inline" in kind] == [
        "strong_open",
        "em_open",
        "strong_open",
        "strong_open",
    ]
