import pytest

from graphmind.core.pipeline.findings.own_accounts import find_own_accounts
from graphmind.core.pipeline.stages import Pipeline
from graphmind.core.records.assessment import Finding
from graphmind.core.records.graph import Edge, Node, PaperGraph
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.paper import Citation, Paper, Reference, Section
from helpers.fakes import FakeEngine

PITCH = Node(id="pitch", type="claim", label="A decoder that restores the pitch of whispers")
CORPUS = Node(id="corpus", type="claim", label="A corpus of conversations in nine languages")
GRAPH = PaperGraph(nodes=[PITCH, CORPUS])
TITLE = "Turning whispered speech into voiced speech"
VOCODER = Work(id="v", title="VoxNet: Voicing Whispers with a Vocoder", year=2019)


def accounts(text, heading="Related Work", graph=GRAPH, **fields):
    citing = [f"{s.rstrip('.')}." for s in text.split(". ") if "[3]" in s]
    citations = [Citation(sentence=s, marker="[3]", section=heading) for s in citing]
    cited = Candidate(work=VOCODER, cited=True, citations=citations, similarity=0.5).but(**fields)
    paper = Paper(title=TITLE, sections=[Section(heading=heading, text=text)])
    return find_own_accounts(paper, graph, [cited])


@pytest.mark.parametrize(
    ("text", "relation"),
    [
        ("Most close to our work, Roe [3] converts murmurs to normal voices.", "closest"),
        ("We extend the decoder of Roe [3] to restore the pitch of whispers.", "extends"),
        ("Unlike VoxNet, our decoder restores the pitch of whispers directly.", "differs"),
        ("Roe [3] uses a vocoder. In contrast, we restore the pitch of whispers.", "differs"),
    ],
)
def test_an_account_names_its_predecessor_and_goes_to_its_claim(text, relation):
    found = accounts(text)
    (account,) = found["pitch"]
    assert (account.quote.text, account.quote.verified) == (text, True)
    assert (account.relation, account.predecessors[0].work) == (relation, VOCODER)
    assert found["corpus"] == ()


def test_an_account_is_found_through_the_section_of_the_claims_method():
    text = "Unlike Roe [3], we pay pairs of volunteers to chat in their native tongues."
    paper = Paper(title="Murmur", sections=[Section(heading="Recording", text=text)])
    method = Node(id="m", type="method", label="Recording", quote=paper.quote(text))
    graph = PaperGraph(nodes=[PITCH, CORPUS, method], edges=[Edge(source="corpus", target="m")])
    found = accounts(text, "Recording", graph)
    assert (len(found["corpus"]), found["pitch"]) == (1, ())


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("Like Roe [3], we use the whispered digits dataset to restore pitch.", "Method"),
        ("Unlike Roe [3], we restore the pitch of whispers in every run.", "Experiments"),
        ("Roe [3] restores the pitch of whispers with a decoder.", "Related Work"),
        ("Roe [3] uses a vocoder. In contrast, pitch depends on whether we whisper.", "Method"),
        ("Roe [3] uses a vocoder. In contrast, the pitch is lost if we whisper.", "Method"),
    ],
)
def test_set_up_and_plain_citations_are_no_accounts(text, heading):
    assert accounts(text, heading) == {"pitch": (), "corpus": ()}


def test_a_work_that_the_quote_does_not_show_is_no_predecessor():
    text = (
        "Roe [3] uses a vocoder. Phones are everywhere. Their microphones are poor. "
        "In contrast, we restore the pitch of whispers."
    )
    assert not any(account.predecessors for account in accounts(text)["pitch"])


def test_later_work_is_no_predecessor():
    found = accounts("Unlike VoxNet, our decoder restores the pitch of whispers.", timing="later")
    assert not any(account.predecessors for account in found["pitch"])


@pytest.mark.slow
def test_with_any_engine_a_named_predecessor_is_shown_and_never_reads_no_close_match():
    class SeesNothing(FakeEngine):
        def judge_overlap(self, paper, shortlists):
            return list(shortlists)

    text = "Closest to our work, Roe [3] sends every token to a few experts."
    citation = Citation(sentence=text, marker="[3]", section="Related Work")
    reference = Reference(id="3", title="Gated Experts", year=2019, citations=[citation])
    sections = [Section(heading="Related Work", text=text)]
    paper = Paper(title="Sparse routing", sections=sections, references=[reference])
    (finding,) = Pipeline(SeesNothing()).run(paper).assessment.findings
    assert finding.matches[0].candidate.work.title == "Gated Experts"
    assert finding.headline == "Authors name a predecessor"


def test_no_search_and_an_empty_search_read_differently():
    assert Finding(claim=PITCH, searched=False).headline == "Not searched"
    assert Finding(claim=PITCH).headline == "No close match found"
