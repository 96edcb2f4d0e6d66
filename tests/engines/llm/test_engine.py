import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphmind.core import example, reading
from graphmind.core.engines.llm import LlmEngine
from graphmind.core.engines.llm.fitting import fit_paper
from graphmind.core.records.assessment import Evidence, Finding, Passage
from graphmind.core.records.graph import PRIMARY_AREAS, Node, PaperGraph
from graphmind.core.records.neighbours import Candidate, Neighbour, Neighbourhood, Work
from graphmind.core.records.paper import Citation, Paper, Section
from graphmind.core.support.errors import BadInput, EngineFailed
from helpers.llm import completion, default_answer, serve_llm

CLAIM = "We forecast sea ice from radar images alone."
EARLIER = "We predict the drift of ice with a wind model."
PAPER = Paper(
    title="Sea Ice from Radar",
    abstract=f"Sea ice is hard to forecast. {CLAIM} The error is halved.",
    sections=(
        Section(
            heading="Method", text="A recur-\nrent network reads each image.", page_starts=((0, 3),)
        ),
        Section(heading="Results", text="It is tested on ten winters.", asides=("| Error | 2 |",)),
        Section(heading="Checklist", text="Did you state the limits?", kind="checklist"),
    ),
)
WORKS = [
    Work(id="wind", title="Wind and Ice", abstract=f"Ice drifts. {EARLIER}", authors=("Hidden",)),
    Work(id="snow", title="Snow Depth", abstract="We measure snow depth from orbit."),
]
NEIGHBOURS = [
    Neighbour(work=WORKS[0], group="same_problem", stance="contrasting"),
    Neighbour(work=WORKS[1], group="same_method", stance="supporting"),
]
SHORTLIST = Finding(
    claim=Node(id="claim-1", type="claim", label="Radar forecasts", quote=PAPER.quote(CLAIM)),
    matches=[Passage(candidate=Candidate(work=work), sentence=work.title) for work in WORKS[::-1]],
)
EVIDENCE = Evidence(
    paper=PAPER,
    graph=PaperGraph(nodes=[SHORTLIST.claim]),
    neighbourhood=Neighbourhood(neighbours=NEIGHBOURS),
    findings=[SHORTLIST],
)


@pytest.fixture
def llm():
    with serve_llm() as server:
        yield server


@pytest.fixture
def engine(llm):
    return LlmEngine(llm.settings, llm.gate, None)


def changed(**fields):
    return lambda call: default_answer(call) | fields


def item(label, quote=CLAIM, **children):
    return {"label": label, "detail": f"About {label}.", "quote": quote, **children}


def test_the_graph_is_valid_and_comes_from_the_main_text_with_its_tables(llm, engine):
    graph = engine.extract_graph(PAPER)
    assert graph.problems() == []
    assert graph.notices == ()
    assert (len(graph.of_type("claim")), len(graph.of_type("method"))) == (2, 1)
    assert "| Error | 2 |" in str(llm.calls[0].data)
    assert "limits" not in str(llm.calls[0].data)


def test_the_area_and_keywords_trace_to_the_paper(llm, engine):
    llm.script["graph"] = changed(keywords=["Radar images", "Never mentioned"])
    graph = engine.extract_graph(PAPER.but(title="Ice"))
    used, unused = graph.of_type("keyword")
    assert (used.quote.text, used.quote.section, unused.quote) == (CLAIM, "Abstract", None)
    assert graph.of_type("primary_area")[0].quote.verified
    assert all(node.detail for node in graph.nodes if node.type != "title")
    assert '"default"' not in json.dumps(llm.calls[0].body["response_format"])


def test_the_version_changes_with_the_endpoint_and_the_context(llm):
    changes = [{}, {"base_url": f"{llm.url}/other"}, {"context_tokens": 4096}]
    assert len({LlmEngine(llm.settings.but(**c), llm.gate, None).version for c in changes}) == 3


@pytest.mark.slow
def test_quotes_are_checked_and_a_paper_without_experiments_is_reported(llm, engine):
    methods = [item("Network", "A recurrent network reads each image."), item("Short", "ice")]
    llm.script["graph"] = changed(claims=[item("Invented", "We prove it all.", methods=methods)])
    graph = engine.extract_graph(PAPER)
    quotes = {node.label: node.quote for node in graph.nodes}
    assert (quotes["Network"].section, quotes["Network"].page) == ("Method", 3)
    assert not quotes["Invented"].verified
    assert not quotes["Short"].verified
    assert "No experiments" in graph.notices[0]
    assert "2 quotes" in graph.notices[1]
    assert len(llm.calls) == 1


@pytest.mark.slow
def test_experiments_that_the_model_missed_are_asked_for_and_never_denied(llm, engine):
    llm.script["graph"] = changed(claims=[item("Claim", methods=[item("Method")])])
    graph = engine.extract_graph(reading.read_path(example.PAPER))
    assert "No experiment is listed" in llm.calls[1].body["messages"][-1]["content"]
    assert "the paper reports some (see " in graph.notices[0]
    assert "survey" not in str(graph.notices)


def test_one_repair_round_lists_every_problem_and_its_result_is_cached(llm, engine):
    llm.script["graph"] = [changed(claims=[item("Alone")], keywords=[], primary_area="Ice")]
    graph = engine.extract_graph(PAPER)
    repair = llm.calls[1].body["messages"][-1]["content"]
    assert all(words in repair for words in ("“Alone” leads to no Method", "Keyword", "area"))
    assert graph.of_type("primary_area")[0].label in PRIMARY_AREAS
    assert engine.extract_graph(PAPER) == graph
    assert len(llm.calls) == 2


def test_a_graph_that_stays_invalid_is_an_error_and_is_not_cached(llm, engine):
    llm.script["graph"] = [changed(claims=[])] * 2
    with pytest.raises(EngineFailed, match=r"invalid graph.*no Claim"):
        engine.extract_graph(PAPER)
    assert len(llm.calls) == 2
    assert engine.extract_graph(PAPER).problems() == []


def test_a_gap_that_stays_is_shown_and_nothing_is_invented_to_fill_it(llm, engine):
    llm.script["graph"] = changed(claims=[item("Alone")])
    graph = engine.extract_graph(PAPER)
    assert not graph.of_type("method")
    assert "gaps" in graph.notices[-1]


@pytest.mark.slow
def test_a_long_paper_keeps_whole_sections_and_a_notice_names_the_rest(llm):
    long = Section(heading="Proofs", text="So it goes on. " * 5000)
    engine = LlmEngine(llm.settings.but(context_tokens=4096), llm.gate, None)
    graph = engine.extract_graph(PAPER.but(sections=(long, *PAPER.sections)))
    assert sum(len(message["content"]) for message in llm.calls[0].body["messages"]) < 3 * 4096
    assert "ten winters" in str(llm.calls[0].data)
    assert graph.notices[0].endswith("Sections left out or cut short: Proofs.")
    with pytest.raises(BadInput, match="too small"):
        LlmEngine(llm.settings.but(context_tokens=1024), llm.gate, None).extract_graph(PAPER)


def test_related_work_is_the_first_thing_that_a_small_context_goes_without():
    paper = reading.read_path(example.PAPER)
    kept, _, _ = fit_paper(paper, 4500)
    whole = [s["heading"] for s in kept if not s["text"].endswith("…")]
    assert {"Introduction", "Conclusion"} < {heading.lstrip("0123456789. ") for heading in whole}
    assert "Related Work" not in str(whole)


@given(st.lists(st.text('ab "\n', max_size=200), max_size=6), st.integers(2, 800))
@pytest.mark.slow
def test_what_is_kept_fits_and_any_cut_is_announced(texts, room):
    kept, _, notices = fit_paper(
        PAPER.but(sections=[Section(heading="H", text=text) for text in texts]), room
    )
    assert len(json.dumps(kept, ensure_ascii=False)) <= room
    assert bool(notices) == ([section["text"] for section in kept] != texts)


def test_citations_are_batched_in_order_and_cached_one_by_one(llm, engine):
    citations = [Citation(sentence=f"{'Unlike' if n % 3 else 'As in'} [{n}].") for n in range(60)]
    expected = ["supporting", "contrasting", "contrasting"] * 20
    assert engine.classify_citations(PAPER, citations) == expected
    assert len(llm.calls) == 3
    more = [Citation(sentence="We use [99]."), *citations, citations[1]]
    assert engine.classify_citations(PAPER, more) == ["supporting", *expected, "contrasting"]
    assert [len(call.data) for call in llm.calls[3:]] == [1]


def test_a_batch_that_comes_back_short_is_an_error(llm, engine):
    llm.script["citations"] = {"item1": "supporting"}
    with pytest.raises(EngineFailed, match="item2"):
        engine.classify_citations(PAPER, [Citation(sentence="One."), Citation(sentence="Two.")])


def test_splitting_keeps_every_sentence_and_skips_empty_abstracts(llm, engine):
    llm.script["abstracts"] = {"item1": [3, 1, 99]}
    empty, parts = engine.split_abstracts(["", PAPER.abstract])
    assert parts.background == "Sea ice is hard to forecast. The error is halved."
    assert parts.methodology == CLAIM
    assert empty.background == empty.methodology == ""


def test_a_summary_follows_the_stance_and_only_a_flipped_one_is_asked_again(llm, engine):
    llm.script["contrasting"] = {"summary": "It uses wind.", "quote": EARLIER.upper()}
    llm.script["supporting"] = {"summary": 'It says "radar is all you need".', "quote": CLAIM}
    first, second = engine.summarise(PAPER, NEIGHBOURS)
    assert first.startswith("It uses wind. In its own words: “We predict the drift")
    assert second.count("quote not verified") == 2
    engine.summarise(PAPER, [NEIGHBOURS[0], NEIGHBOURS[1].but(stance="contrasting")])
    assert [call.prompt for call in llm.calls[2:]] == ["contrasting"]


@pytest.mark.parametrize(
    ("quote", "overlap"), [(EARLIER, "anticipated"), (CLAIM, "none"), ("ice", "none"), ("", "none")]
)
@pytest.mark.slow
def test_only_a_true_quote_supports_a_finding(llm, engine, quote, overlap):
    works = {"work1": WORKS[1].abstract, "work2": quote}
    llm.script["overlap"] = changed(works=works, closest="work2", overlap="anticipated")
    nothing, finding = engine.judge_overlap(PAPER, [SHORTLIST.but(matches=()), SHORTLIST])
    assert finding.overlap == overlap
    assert [match.candidate.work.id for match in finding.matches] == ["wind", "snow"]
    assert finding.matches[0].verified == (overlap != "none")
    assert (nothing.overlap, len(llm.calls)) == ("none", 1)


def test_a_passage_from_the_full_text_is_shown_and_can_support_a_finding(llm, engine):
    body = SHORTLIST.matches[0].but(sentence="Our network reads radar images.", section="Method")
    llm.script["overlap"] = changed(works={"work1": body.sentence}, overlap="partial")
    (finding,) = engine.judge_overlap(PAPER, [SHORTLIST.but(matches=[body])])
    assert body.sentence in str(llm.calls[0].data)
    assert (finding.overlap, finding.matches[0].sentence) == ("partial", body.sentence)


def test_statements_point_only_at_what_exists(llm, engine):
    real = {"text": f"It says “{CLAIM}”", "node_id": "claim-1", "work_id": "wind"}
    made_up = {"text": "Others wrote “we did all this”.", "node_id": "claim-9", "work_id": "x"}
    llm.script["evidence"] = changed(evidence_for=[real], evidence_against=[made_up])
    rationale = engine.assess(EVIDENCE).rationale
    assert dict(rationale.evidence_for[0]) == real
    (against,) = rationale.evidence_against
    assert (against.node_id, against.work_id) == (None, None)
    assert "[quote not verified]" in against.text
    assert llm.calls[0].body["model"] == "large"
    assert "Hidden" not in str(llm.calls[0].body)


@pytest.mark.parametrize(
    ("label", "confidence", "odds", "probability", "basis"),
    [
        (1, 0.9, {"1": 0.3, "0": 0.1, "The": 0.6}, 0.75, "logprobs"),
        (0, 0.9, {"0": 0.4, " 0": 0.2, "1": 0.4}, 0.4, "logprobs"),
        (0, 0.9, {"0": 0.2, "1": 0.8}, 0.1, "stated"),
        (0, 0.7, None, 0.3, "stated"),
        ("1", 80, None, 0.8, "stated"),
    ],
)
@pytest.mark.slow
def test_the_probability(llm, engine, label, confidence, odds, probability, basis):
    answer = changed(label=label, confidence=confidence)
    llm.script["evidence"] = lambda call: completion(answer(call), odds=odds)
    verdict = engine.assess(EVIDENCE).verdict
    assert (verdict.label, verdict.basis) == (int(label), basis)
    assert verdict.probability == pytest.approx(probability)
    assert engine.assess(EVIDENCE).verdict == verdict


def test_without_a_verdict_no_label_is_asked_for(llm, engine):
    assert engine.assess(EVIDENCE, with_verdict=False).verdict is None
    assert "label" not in json.dumps(llm.calls[0].body)


def test_an_ablation_leaves_its_parts_out(llm, engine):
    engine.assess(Evidence(paper=PAPER))
    assert set(llm.calls[0].data) == {"title", "abstract", "coverage"}
    assert "not searched" in llm.calls[0].data["coverage"][0]


def test_demonstrations_are_shown_except_the_paper_itself(llm, tmp_path):
    path = tmp_path / "examples.jsonl"
    settings = llm.settings.but(demonstrations=str(path))
    rows = [{"title": "Other", "rationale": "Why.", "label": 0}, {"title": PAPER.title, "label": 1}]
    path.write_text("\n".join(map(json.dumps, rows)))
    LlmEngine(settings, llm.gate, None).assess(EVIDENCE)
    assert [row["title"] for row in llm.calls[0].data["demonstrations"]] == ["Other"]
    path.write_text('{"title": "No label"}')
    with pytest.raises(BadInput, match="label of 0 or 1"):
        LlmEngine(settings, llm.gate, None)
