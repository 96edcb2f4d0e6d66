import pickle

import pytest

from graphmind.core.benchmark.conditions import describe_size
from graphmind.core.benchmark.methods import (
    METHOD_NAMES,
    Setup,
    pipelined,
    predict,
    prepare,
    settle,
)
from graphmind.core.benchmark.methods.base import Subject
from graphmind.core.benchmark.methods.key_terms import key_terms
from graphmind.core.library import Library
from graphmind.core.models.embeddings import SentenceEmbedder
from graphmind.core.records.neighbours import Neighbour, Neighbourhood
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import BadInput, ServiceUnavailable
from helpers.benchmark import FULL_TEXT, scored, spare_the_transformer
from helpers.llm import completion, serve_llm
from helpers.server import Reply, serve
from helpers.works import BANDITS, DIFFUSION, PRUNING, WORKS

PAPER = scored(0, text=FULL_TEXT)
TRAINING = [scored(number, split="train") for number in range(8, 32)]


@pytest.fixture
def library(monkeypatch):
    spare_the_transformer(monkeypatch)
    Library.default().add(WORKS)


@pytest.fixture
def llm(monkeypatch):
    with serve_llm() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


def test_every_title_names_its_engine(llm):
    titles = {m: settle(Setup(method=m, engine="llm")).title for m in METHOD_NAMES}
    assert titles["no-graph"] == "No graph (llm: large)"
    assert titles["tfidf"] == "TF-IDF (local)"
    assert titles["lora"] == "Fine-tuned (LoRA: SmolLM2-135M)"
    assert settle(Setup(method="graphmind")).title == "GraphMind (local)"


@pytest.mark.slow
def test_graphmind_uses_only_work_from_before_the_deadline(library):
    prediction = predict(Setup(method="graphmind"), PAPER.but(deadline="2021-10-05"))
    titles = [work.title for work in prediction.closest]
    assert titles[0] == PRUNING.title
    assert DIFFUSION.title not in titles
    assert prediction.factors
    assert PRUNING.title in prediction.rationale


def test_a_quote_that_is_not_shipped_is_found_again_in_the_paper(library):
    prediction = predict(Setup(method="graphmind"), PAPER)
    shipped = prediction.without_quotes()
    assert "learned gates" not in shipped.model_dump_json()
    assert prediction.claims
    assert [c.quote_in(PAPER.paper()) for c in shipped.claims] == [
        c.quote for c in prediction.claims
    ]


@pytest.mark.parametrize("method", ["graphmind", "basic", "scimon"])
@pytest.mark.slow
def test_no_method_sees_the_reviews_or_the_decision(library, method):
    flipped = PAPER.but(accepted=True, reviews=scored(1).reviews, meta_review="Accept.")
    assert predict(Setup(method=method), flipped) == predict(Setup(method=method), PAPER)


def test_local_baselines_get_only_their_own_inputs(library):
    basic, scimon = (predict(Setup(method=method), PAPER) for method in ("basic", "scimon"))
    assert basic == predict(Setup(method="basic"), PAPER.but(text=""))
    assert (scimon.closest[0].title, basic.closest) == (PRUNING.title, ())
    assert "Related papers" in scimon.rationale
    assert "Related papers" not in basic.rationale
    assert "SnipGate" not in scimon.rationale + basic.rationale


@pytest.mark.slow
def test_a_failed_search_is_a_failure_and_not_an_answer(library, monkeypatch):
    with serve(lambda _: Reply({}, 401)) as server:
        monkeypatch.setenv("GRAPHMIND_SEMANTIC_SCHOLAR_URL", server.url)
        predict(Setup(method="graphmind"), scored(0))
        assert not server.requests
        with pytest.raises(ServiceUnavailable, match="Semantic Scholar: the search failed"):
            predict(Setup(method="graphmind", online=True), scored(0))


def test_key_terms_come_from_three_kinds_of_neighbour():
    cited = Neighbour(work=PRUNING, group="contrasting", stance="contrasting")
    similar = Neighbour(work=BANDITS, group="same_method", stance="supporting")
    around = Neighbourhood(candidates=[cited, similar], neighbours=[cited, similar])
    terms = key_terms(scored(0, abstract="We study delayed rewards.").brief(), around)
    used = {
        source: " ".join(term.term for term in terms if term.source == source)
        for source in ("citation", "semantic", "term_graph")
    }
    assert "convolutional" in used["citation"]
    assert "multi armed" in used["semantic"]
    assert used["term_graph"] == "regret bound"
    assert all(term.shared == (term.term == "delayed reward") for term in terms)


@pytest.mark.slow
def test_llm_basic_shows_five_examples_of_each_label_but_never_the_paper_itself(llm):
    opinion = {"rationale": "Routine.", "label": 0, "confidence": 0.9}
    llm.script["baseline_basic"] = lambda _: completion(opinion, odds={"0": 0.7, "1": 0.3})
    prediction = predict(Setup(method="basic", engine="llm", model="other"), PAPER, TRAINING)
    assert (prediction.label, prediction.rationale) == (0, "Routine.")
    assert prediction.probability == pytest.approx(0.3)
    (call,) = llm.calls
    assert call.body["model"] == "other"
    assert sorted(example["label"] for example in call.data["demonstrations"]) == [0] * 5 + [1] * 5
    assert "SnipGate" not in str(call.body)
    assert len(Workspace().requests()) == 1

    predict(Setup(method="basic", engine="llm"), TRAINING[0], TRAINING[:2])
    assert [example["title"] for example in llm.calls[1].data["demonstrations"]] == ["Study 9"]


def test_search_asks_for_the_providers_web_search(llm):
    predict(Setup(method="search", engine="llm"), PAPER, TRAINING)
    (call,) = llm.calls
    assert "web_search_options" in call.body
    assert call.data.keys() == {"submitted", "title", "abstract"}
    with pytest.raises(BadInput, match="needs the llm engine"):
        predict(Setup(method="search"), PAPER)


def test_llm_scimon_is_one_request_with_key_terms(llm, library):
    predict(Setup(method="scimon", engine="llm"), PAPER)
    (call,) = llm.calls
    assert {"citation", "semantic"} <= call.data["key_terms"].keys()


@pytest.mark.parametrize(
    ("method", "graph", "cited", "searched"),
    [
        ("graphmind", True, True, True),
        ("no-citation", True, False, True),
        ("no-semantic", True, True, False),
        ("no-related", True, False, False),
        ("no-graph", False, True, True),
    ],
)
@pytest.mark.slow
def test_an_ablation_leaves_out_its_part(llm, library, method, graph, cited, searched):
    prediction = predict(Setup(method=method, engine="llm"), PAPER)
    (evidence,) = llm.calls_to("evidence")
    assert ("structure" in evidence.data) == graph
    assert bool(llm.calls_to("citations")) == cited
    assert (BANDITS.title in str(evidence.data)) == searched
    assert prediction.usage.requests == len(llm.calls)


def test_the_size_of_an_llm_run_is_known_without_a_request(llm):
    size = describe_size(settle(Setup(method="basic", engine="llm")), TRAINING, TRAINING)
    assert "24 papers, about 24 requests" in size
    assert llm.url in size
    assert not llm.calls


def test_tfidf_learns_and_can_be_sent_to_a_worker():
    predictor = pickle.loads(pickle.dumps(prepare(Setup(method="tfidf"), TRAINING)))
    assert predictor(Subject(scored(1))).probability > predictor(Subject(scored(2))).probability
    with pytest.raises(BadInput, match="train split"):
        prepare(Setup(method="tfidf"), [])


def test_the_majority_class_comes_from_training():
    assert predict(Setup(method="majority"), scored(1), TRAINING[:3]).label == 0


def test_one_more_reviewer_is_never_the_one_who_set_the_label():
    panels = [scored(number, scores=(4, 2, 1)) for number in range(20)]
    opinions = [predict(Setup(method="reviewer"), paper) for paper in panels]
    assert {opinion.label for opinion in opinions} == {0}
    assert len({opinion.probability for opinion in opinions}) == 2


@pytest.mark.slow
def test_lora_teaches_a_causal_model_the_labels(tmp_path, monkeypatch, home):
    pytest.importorskip("peft")
    from graphmind.core.benchmark.methods import lora

    monkeypatch.setattr(lora, "LEARNING_RATE", 0.01)
    setup = Setup(method="lora", model=str(tiny_model(tmp_path / "model")))
    training = [scored(number) for number in range(8, 200)]
    assert [predict(setup, scored(n), training).label for n in range(4)] == [0, 1, 0, 1]
    assert len(list(home.glob("adapters/*/*.safetensors"))) == 1


def tiny_model(folder):
    import tokenizers
    import torch
    import transformers

    torch.manual_seed(0)
    words = ["unknown", "0", "1", "prove", "bound", "bandits", "prune", "networks"]
    by_word = tokenizers.models.WordLevel({w: n for n, w in enumerate(words)}, "unknown")
    tokenizer = tokenizers.Tokenizer(by_word)
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    shape = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1}
    config = transformers.LlamaConfig(vocab_size=len(words), num_attention_heads=2, **shape)
    transformers.LlamaForCausalLM(config).save_pretrained(folder)
    return folder


def test_a_run_in_the_quick_setting_is_not_taken_for_the_models_verdict(llm, monkeypatch):
    monkeypatch.setenv("GRAPHMIND_LLM_METHOD", "quick")
    whole, basic = (settle(Setup(method=name, engine="llm")) for name in ("graphmind", "basic"))
    assert whole.title.endswith("quick with the local verdict)")
    assert "quick" not in basic.title


def test_the_local_verdict_needs_no_reranking(library, monkeypatch):
    setup = Setup(method="graphmind")
    monkeypatch.setattr(pipelined, "ranking_embedder", SentenceEmbedder)
    verdict = pipelined.run_pipeline(setup, Subject(PAPER), reranked=True).assessment.verdict
    monkeypatch.setattr(pipelined, "ranking_embedder", lambda: pytest.fail("It was asked for"))
    assert predict(setup, PAPER).probability == verdict.probability
