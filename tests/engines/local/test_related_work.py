import pytest

from graphmind.core.engines.local import LocalEngine
from graphmind.core.pipeline.findings.bearing import BearingJudge
from graphmind.core.pipeline.reading_list.suggestions import explain
from graphmind.core.records.assessment import Finding, OwnAccount, Passage
from graphmind.core.records.graph import Node, PaperGraph
from graphmind.core.records.neighbours import Candidate, Neighbour, Work
from graphmind.core.records.paper import Citation, Paper, Quote, Reference, Section
from helpers.local_paper import ABSTRACT, PAPER

ENGINE = LocalEngine()
CLAIM = "We propose a speech recognition model that restores the missing pitch of whispered speech."
SCENE = "Whispered speech is hard for speech recognition because its pitch is missing."
PARAPHRASE = "We present a recogniser that rebuilds the pitch of whispered speech before decoding."
BOAST = "Experiments on LibriSpeech and TIMIT show that we outperform the state of the art."
WORK = Work(id="w", title="Voicing Whispers", year=2019, abstract=f"{SCENE} {PARAPHRASE} {BOAST}")
OBJECTED = Citation(
    sentence="Most recognisers are trained on normal speech (Doe, 2019).",
    marker="Doe, 2019",
    section="Introduction",
)


@pytest.mark.parametrize(
    ("sentence", "section", "polarity"),
    [
        ("Unlike [3], our decoder needs no transcripts.", "Related Work", "contrasting"),
        ("Our recogniser is far more accurate than that of [3].", "Results", "contrasting"),
        ("We compare with the vocoder of [3].", "Experiments", "contrasting"),
        ("Following [3], we tune each baseline on held-out data.", "Experiments", "supporting"),
        ("Our work builds on the decoder of [3].", "Related Work", "supporting"),
        ("Whispering has been studied in phonetics [3].", "Introduction", "mention"),
        ("A filter is often applied to improve contrast [3].", "Background", "mention"),
    ],
)
def test_citation_stance(sentence, section, polarity):
    citation = Citation(sentence=sentence, marker="[3]", section=section)
    assert ENGINE.classify_citations(PAPER, [citation]) == [polarity]


def test_an_objection_in_the_next_sentence_makes_a_contrast():
    assert ENGINE.classify_citations(PAPER, [OBJECTED]) == ["contrasting"]
    assert ENGINE.classify_citations(PAPER.but(sections=()), [OBJECTED]) == ["mention"]


def test_a_work_that_is_only_mentioned_is_not_contrasting():
    sentence = "While results differ from one group to another [1, 2, 3], speech is much studied."
    citation = Citation(sentence=sentence, marker="[1, 2, 3]", section="Introduction")
    paper = Paper(title="Whispers", sections=[Section(heading="Introduction", text=sentence)])
    assert ENGINE.classify_citations(paper, [citation]) == ["contrasting"]
    listed = [Reference(id=id, title="On speech", citations=[citation]) for id in "123"]
    assert ENGINE.classify_citations(paper.but(references=listed), [citation]) == ["mention"]


def test_an_abstract_splits_into_background_and_the_rest():
    parts, empty = ENGINE.split_abstracts([ABSTRACT, ""])
    assert parts.background.endswith("it has no pitch.")
    assert f"{parts.background} {parts.methodology}" == ABSTRACT
    assert (empty.background, empty.methodology) == ("", "")


def test_an_opening_contribution_is_no_background():
    abstract = (
        "We propose methods for restoring the pitch of whispered speech under the presence of "
        "noise in both the source and target recordings. The proposed methods extend the theory "
        "of vocoders. We then train them on long calls."
    )
    assert ENGINE.split_abstracts([abstract])[0].methodology == abstract


def summary(work=WORK, group="same_problem", stance="contrasting", **fields):
    return ENGINE.summarise(PAPER, [Neighbour(work=work, group=group, stance=stance, **fields)])[0]


def test_a_summary_quotes_the_contribution():
    assert summary() == f"Its abstract says: “{PARAPHRASE}”"


def test_a_summary_without_an_abstract_rests_on_the_citing_text():
    text = summary(WORK.but(abstract=""), "contrasting", cited=True, citations=[OBJECTED])
    assert text.startswith("The authors say:")
    assert "cannot follow a speaker who whispers" in text


LISTED = Citation(
    sentence="Speech has been studied for many years in many settings [3, 4, 5].",
    marker="[3, 4, 5]",
    section="Background",
)
DESCRIBED = Citation(
    sentence="Roe et al. [3] propose to predict the pitch of whispers from 20 spectral bands.",
    marker="[3]",
    section="Related Work",
)


def test_the_sentence_that_tells_most_of_a_work_is_quoted():
    text = summary(cited=True, citations=[LISTED, DESCRIBED])
    assert text == f"The authors say: “{DESCRIBED.sentence}”"


def test_a_mere_listing_gives_way_to_the_abstract():
    assert summary(cited=True, citations=[LISTED]).startswith("Its abstract says:")
    assert LISTED.sentence in summary(WORK.but(abstract=""), cited=True, citations=[LISTED])


def test_one_sentence_is_not_quoted_for_two_works_of_a_list():
    twins = [Candidate(work=WORK.but(id=id), cited=True, citations=[DESCRIBED]) for id in "ab"]
    first, second = explain(twins, PAPER, BearingJudge(PAPER, PaperGraph(), twins), [])
    assert DESCRIBED.sentence in first.reason
    assert second.reason.startswith("Its abstract says:")


def match(sentence=PARAPHRASE, similarity=0.8, bearing=0.6, timing="earlier", verified=True):
    passage = Passage(candidate=Candidate(work=WORK, timing=timing), sentence=sentence)
    return passage.but(similarity=similarity, bearing=bearing, verified=verified)


def judge(*matches, claim=CLAIM, **fields):
    node = Node(id="c", type="claim", label=claim[:9], detail=claim)
    return ENGINE.judge_overlap(PAPER, [Finding(claim=node, matches=matches, **fields)])[0]


@pytest.mark.parametrize(
    ("found", "overlap"),
    [
        (match(CLAIM, similarity=0.99, bearing=0.1), "anticipated"),
        (match(CLAIM, similarity=0.99, timing="concurrent"), "partial"),
        (match(bearing=0.95), "partial"),
        (match(similarity=0.4), "partial"),
        (match(bearing=0.3), "none"),
        (match(BOAST, similarity=0.9), "none"),
        (match(verified=False), "none"),
    ],
)
def test_only_a_near_restatement_anticipates(found, overlap):
    finding = judge(found)
    assert finding.overlap == overlap
    assert "“Voicing Whispers” (2019)" in finding.explanation
    assert "says nothing" not in finding.explanation


def test_two_sentences_that_only_name_a_task_anticipate_nothing():
    claim = "We introduce a novel zero-shot method to detect generated images."
    rival = match("We introduce a novel few-shot method to detect generated images.", 0.95)
    assert judge(rival, claim=claim).overlap == "partial"


@pytest.mark.parametrize("found", [match(CLAIM, 0.99), match(similarity=0.1, bearing=0.1)])
def test_a_predecessor_that_the_authors_name_is_worth_reading_however_alike(found):
    account = OwnAccount(quote=Quote(text="We generalise [3]."), predecessors=[found.candidate])
    finding = judge(found, own_accounts=[account])
    assert (finding.overlap, finding.matches) == ("partial", (found,))
    assert "The authors themselves" in finding.explanation


def test_the_match_that_decides_comes_first_and_poor_ones_go():
    boast, real, poor = match(BOAST, 0.95), match(), match(similarity=0.3, bearing=0.05)
    assert judge(boast, poor, real).matches == (real, boast)


def test_the_work_that_bears_most_leads_whatever_its_wording():
    likely, alike = match(similarity=0.5, bearing=0.8), match(similarity=0.8, bearing=0.5)
    assert judge(alike, likely).matches == (likely, alike)


def test_an_uncited_work_is_shown_where_a_cited_one_is_too_unlikely():
    uncited = match(similarity=0.5, bearing=0.1)
    cited = uncited.but(candidate=uncited.candidate.but(cited=True))
    assert judge(cited, uncited).matches == (uncited,)


def test_a_passage_in_much_the_same_words_is_shown_whatever_its_work():
    assert judge(found := match(similarity=0.8, bearing=0.01)).matches == (found,)


def test_a_boast_is_never_anticipated():
    finding = judge(match(BOAST, 1.0), claim=BOAST)
    assert (finding.overlap, finding.matches) == ("none", ())


@pytest.mark.parametrize(
    ("claim", "is_matched"),
    [
        ("Beyond its efficacy, our index reveals a gap between accuracy and refusal.", True),
        ("We demonstrate the efficacy of our index on refusal and factual accuracy.", False),
    ],
)
def test_a_word_of_praise_alone_makes_no_boast(claim, is_matched):
    assert bool(judge(match(), claim=claim).matches) == is_matched


def test_nothing_to_compare_differs_from_nothing_close():
    assert "no earlier work to compare" in judge().explanation
    assert "comes close" in judge(match(similarity=0.3, bearing=0.05)).explanation
