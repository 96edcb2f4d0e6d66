"""The methods that the benchmark compares, behind one interface."""

from collections.abc import Sequence
from functools import partial

from graphmind.core.benchmark.datasets import ScoredPaper
from graphmind.core.benchmark.methods import lora, pipelined, prompted, simple
from graphmind.core.benchmark.methods.base import (
    ABLATIONS,
    METHOD_NAMES,
    RETRIEVING,
    Prediction,
    Predictor,
    Setup,
    Subject,
)
from graphmind.core.support.errors import BadInput

__all__ = ["METHOD_NAMES", "Prediction", "Setup", "predict", "prepare", "settle"]


def predict(setup: Setup, paper: ScoredPaper, training: Sequence[ScoredPaper] = ()) -> Prediction:
    """One paper by one method. For many papers, prepare the method once."""
    return prepare(settle(setup), training)(Subject(paper))


def settle(setup: Setup) -> Setup:
    """Check a setup, fill in its default model, and clear the options that its method ignores."""
    if setup.method not in METHOD_NAMES:
        raise BadInput(
            f"There is no method “{setup.method}”. Choose from: {', '.join(METHOD_NAMES)}."
        )
    if setup.method == "search" and not setup.uses_llm:
        raise BadInput("Search is an LLM provider's own web search, so it needs the llm engine.")
    online = setup.online and setup.method in RETRIEVING
    if setup.uses_llm:
        client, whole_pipeline = prompted.client(setup), setup.method in ("graphmind", *ABLATIONS)
        quick = whole_pipeline and client.settings.method == "quick"
        return setup.but(model=client.model("assessment"), quick=quick, online=online)
    model = (setup.model or lora.DEFAULT_MODEL) if setup.method == "lora" else ""
    return Setup(method=setup.method, model=model, online=online)


def prepare(setup: Setup, training: Sequence[ScoredPaper]) -> Predictor:
    """Fit the method where it needs that. The result can be pickled for another process."""
    match setup.method:
        case "always-novel":
            return partial(simple.constant, 1.0)
        case "majority":
            return partial(simple.constant, simple.novel_share(_both_labels(setup, training)))
        case "reviewer":
            return simple.one_more_reviewer
        case "tfidf":
            return simple.fit_tfidf(_both_labels(setup, training))
        case "lora":
            return lora.fit(setup.model, _both_labels(setup, training))
        case "basic" if setup.uses_llm:
            return partial(prompted.basic, setup, prompted.demonstrations(training))
    if setup.method in ("basic", "scimon", "search"):
        return partial(_baseline, setup)
    return partial(pipelined.graphmind, setup)


def _baseline(setup: Setup, subject: Subject) -> Prediction:
    if setup.method == "search":
        return prompted.search(setup, subject)
    terms, closest = (
        pipelined.related_terms(setup, subject) if setup.method == "scimon" else ((), ())
    )
    if setup.uses_llm:
        return prompted.scimon(setup, subject, terms).but(closest=closest)
    return pipelined.judge_locally(subject, terms).but(closest=closest)


def _both_labels(setup: Setup, training: Sequence[ScoredPaper]) -> Sequence[ScoredPaper]:
    if {paper.label for paper in training} != {0, 1}:
        raise BadInput(
            f"{METHOD_NAMES[setup.method]} learns from a train split with papers of both labels, "
            "and this set has none. Choose another set for it to learn from."
        )
    return training
