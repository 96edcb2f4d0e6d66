import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from graphmind.core.dossier.choices import Choices
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.saved_rulings import Draft, SavedRulings
from graphmind.core.export.html import to_html
from graphmind.core.export.novelty_section import compose
from graphmind.core.records.assessment import Passage
from graphmind.core.records.graph import Node, PaperGraph
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.paper import Paper, Quote
from graphmind.core.records.policy import Policy

SAID = Quote(text="In this paper, we score by margins.", section="Abstract", verified=True)
MARGIN, PROXY, FATIGUE = CLAIMS = [
    Node(id="margin", type="claim", label="Margin score", quote=SAID),
    Node(id="proxy", type="claim", label="Proxy network"),
    Node(id="fatigue", type="claim", label="Fatigue prior"),
]


def work(title, date=dt.date(2020, 1, 5), **fields):
    return Candidate(work=Work(id=title, title=title, date=date, **fields))


def dossier(rulings, claims=CLAIMS, **choices):
    return Dossier(
        id="paper",
        file_name="paper.md",
        added=dt.datetime.now(dt.UTC),
        as_read=Paper(title="Sift"),
        extracted=PaperGraph(nodes=claims),
        choices=Choices(policy=Policy(date=dt.date(2023, 9, 28)), rulings=rulings, **choices),
    )


def section(*arguments, **choices):
    return compose(dossier(*arguments, **choices))


def test_a_whole_section():
    authors = ("Ana Ruiz", "Bo Li", "Cy Ott")
    area = work("Area Under the Margin", authors=authors, year=2020, url="https://example.org/a")
    passage = Passage(candidate=area, sentence="We average margins.", section="Method", page=3)
    mix = work("DivideMix: Learning with Noise", authors=("Li, Junnan",), year=2020)
    rulings = SavedRulings().rule(PROXY, "new").attach(MARGIN, passage).rule(MARGIN, "already_done")
    rulings = rulings.annotate(MARGIN, "Only the name differs")
    rulings = rulings.add_to("cite", area).add_to("compare", mix)
    assert section(rulings, own_verdict="not_novel").split("\n\n") == [
        "Overall, I do not find the work novel.",
        "The authors write: “we score by margins” (abstract). This has already been done in "
        "Ruiz et al. (2020), who write: “We average margins” (p. 3). Only the name differs.",
        "One claim is *Proxy network*. I find this new.",
        "The paper should cite Ruiz et al. (2020). "
        "Please compare with DivideMix (Li, 2020), or explain why this is not needed.",
        "**References**",
        "- Li (2020). DivideMix: Learning with Noise. January 2020.\n"
        "- Ruiz et al. (2020). Area Under the Margin. January 2020. <https://example.org/a>",
    ]


def test_each_passage_is_quoted_once_and_under_its_works_name():
    first, second = (
        Passage(candidate=work(title, authors=["Bo Li"], year=2020), sentence=f"We do {title}.")
        for title in "AB"
    )
    rulings = (
        SavedRulings().attach(MARGIN, first).attach(MARGIN, second).rule(MARGIN, "incremental")
    )
    text = section(rulings.attach(PROXY, first).rule(PROXY, "incremental"))
    assert "incremental over Li (2020a) and Li (2020b). Li (2020a) writes: “We do A”" in text
    assert "Li (2020b) writes: “We do B”" in text
    assert text.count("We do A") == 1


def test_nothing_is_said_that_was_not_ruled_or_asked_for():
    passage = Passage(candidate=work("Rival"), sentence="We too.")
    unruled = SavedRulings().annotate(MARGIN, "A first thought").attach(MARGIN, passage)
    assert section(unruled.add_to("pinned", work("Other"))) == ""

    text = section(unruled.rule(MARGIN, "incremental"))
    assert not any(word in text for word in ("?", "compare", "cite", "Proxy", "Fatigue"))
    assert "Rival" not in section(unruled.rule(MARGIN, "new").detach(MARGIN, passage))


@pytest.mark.parametrize(("month", "timing"), [(8, "concurrent"), (11, "later")])
def test_work_that_did_not_come_first_is_not_held_against_the_paper(month, timing):
    rival = work("Rival", date=dt.date(2023, month, 1))
    rulings = SavedRulings().attach(MARGIN, Passage(candidate=rival, sentence="We too."))
    text = section(rulings.rule(MARGIN, "incremental").add_to("compare", rival))
    assert f"I find this incremental. See also “Rival”, which I count as {timing} work." in text
    assert "would be welcome" in text
    assert "Please" not in text


@pytest.mark.parametrize(
    ("month", "caution"), [(None, "no evidence"), (8, "only on concurrent work"), (1, "")]
)
def test_already_done_needs_earlier_evidence(month, caution):
    rulings = SavedRulings().rule(MARGIN, "already_done")
    if month:
        rival = work("Rival", date=dt.date(2023, month, 1))
        rulings = rulings.attach(MARGIN, Passage(candidate=rival, sentence="We too."))
    said = dossier(rulings).rulings.on(MARGIN).caution
    assert caution in said
    assert bool(said) == bool(caution)


def test_a_ruling_stands_when_a_new_extraction_lacks_its_claim():
    assert "by margins” (abstract). I find this new." in section(
        SavedRulings().rule(MARGIN, "new"), [PROXY]
    )


@given(st.text("*_`<>[]()!#\\$ab \n", min_size=1))
@pytest.mark.slow
def test_a_title_or_quote_cannot_add_markup(text):
    passage = Passage(candidate=work(f"T {text}"), sentence=f"S {text}")
    written = section(SavedRulings().attach(MARGIN, passage).rule(MARGIN, "incremental"), [MARGIN])
    kinds = [t.type for block in MarkdownIt().parse(written) for t in block.children or ()]
    assert [kind for kind in kinds if kind.endswith("_open") or "inline" in kind] == ["strong_open"]


def test_the_html_report_renders_the_section_and_no_typed_html():
    typed = Draft(text="**Mine** <b>x</b> ![i](https://example.org/i.png)", composed="")
    page = to_html(dossier(SavedRulings(draft=typed)))
    assert "<strong>Mine</strong> &lt;b&gt;" in page
    assert "<img" not in page


def test_attached_work_without_an_abstract_keeps_what_the_paper_says_of_it():
    passage = Passage(candidate=work("Rival"), sentence="Rival", citing="Rival averages margins.")
    rulings = SavedRulings().attach(MARGIN, passage.but(citing="")).attach(MARGIN, passage)
    [kept] = dossier(rulings).rulings.claims[0].evidence
    assert kept.citing == "Rival averages margins."
    assert not dossier(rulings.detach(MARGIN, kept)).rulings.claims[0].evidence
