"""What a run's predictions depend on, and how much an LLM run will send."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from graphmind.core.benchmark.datasets import ScoredPaper
from graphmind.core.benchmark.methods import prompted
from graphmind.core.benchmark.methods.base import RETRIEVING, Setup
from graphmind.core.benchmark.methods.pipelined import PARTS, gate_for, settings_for
from graphmind.core.library import Library
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.privacy.consent import destination
from graphmind.core.support.content_id import content_id
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import count
from graphmind.core.workflows.installation import embedder_id, installation, source_id
from graphmind.core.workflows.setup import make_engine, make_sources

_OF_REVIEWS = ("review", "reply", "novelty_sentences")  # Words in the names of their weights.
_CHARACTERS_A_TOKEN = 4
_INSTRUCTION_TOKENS = 450
# The requests and prompt tokens that each part costs for a typical paper.
_GRAPH, _CITATIONS, _SEMANTIC, _ASSESSMENT = (5, 9_000), (13, 16_000), (14, 20_000), (1, 4_000)


def conditions(setup: Setup, training: Sequence[ScoredPaper]) -> dict[str, str]:
    settings, gate = settings_for(setup), gate_for(setup)
    found = {"GraphMind": f"{version('graphmind')}, build {source_id()[:8]}"}
    if weights := weights_id(setup):
        found["Weights"] = weights
    if setup.method in RETRIEVING:
        found["Models"] = make_engine("llm" if setup.uses_llm else "local", settings, gate).model
        found["Embedding model"] = embedder_id()
        found |= {s.name: s.skip_reason() or s.version() for s in make_sources(settings, gate)}
    if setup.uses_llm:
        found |= {"Endpoint": settings.llm.base_url, "Context": str(settings.llm.context_tokens)}
        if setup.method == "basic" or settings.llm.demonstrations:
            examples = prompted.demonstrations(training)
            found["Demonstrations"] = f"{len(examples)}, set {fingerprint(examples)[:8]}"
    if setup.method in ("majority", "tfidf", "lora"):
        found["Trained on"] = count(len(training), "paper")
    return found


def worker_conditions(setups: Sequence[Setup]) -> dict[str, str]:
    """What a cluster's workers must share with this machine. Each reads its own settings."""
    found = installation(searching=any(setup.method in RETRIEVING for setup in setups))
    for setup in (setup for setup in setups if setup.uses_llm):
        llm = settings_for(setup).llm
        chosen = llm.base_url, llm.context_tokens, llm.method, llm.extraction_model
        examples = llm.demonstrations and content_id(Path(llm.demonstrations).expanduser())
        found["language model settings"] = fingerprint(chosen, examples)
    return found


def weights_id(setup: Setup) -> str | None:
    """Of the shipped weights that a method uses, if it uses any. None reads reviews."""
    if setup.imported:
        return None
    if setup.method in RETRIEVING:
        used = (path for path in sorted(WEIGHTS.iterdir()) if not _reads_reviews(path))
        return fingerprint(*map(content_id, used))
    uses_verdict = setup.method == "basic" and not setup.uses_llm
    return content_id(WEIGHTS / "verdict.json") if uses_verdict else None


def _reads_reviews(weights: Path) -> bool:
    return any(word in weights.stem for word in _OF_REVIEWS)


def ranker_id() -> str:
    return content_id(WEIGHTS / "ranker.npz")


def nothing_to_search(setups: Sequence[Setup]) -> str | None:
    """A warning, if a method looks for earlier work and there is nowhere to look."""
    offline = any(setup.method in RETRIEVING and not setup.online for setup in setups)
    reason = Library.default().skip_reason() if offline else None
    return reason and f"No earlier work will be found. {reason}"


def describe_size(
    setup: Setup, papers: Sequence[ScoredPaper], training: Sequence[ScoredPaper]
) -> str:
    """For the user to read before an LLM run. Answers in the cache will cost nothing."""
    examples = prompted.demonstrations(training) if setup.method == "basic" else []
    shown = sum(len(example.model_dump_json()) for example in examples) // _CHARACTERS_A_TOKEN
    costs = [cost for paper in papers for cost in _costs(setup, paper)]
    requests = sum(requests for requests, _ in costs)
    tokens = sum(tokens for _, tokens in costs) + shown * len(papers)
    searches = " The provider searches the web for each paper." if setup.method == "search" else ""
    endpoint = destination(settings_for(setup).llm)
    return (
        f"{setup.title}: {count(len(papers), 'paper')}, about {count(requests, 'request')} and "
        f"{round(tokens, -2):,} prompt tokens, sent to {endpoint}.{searches}"
    )


def _costs(setup: Setup, paper: ScoredPaper) -> list[tuple[int, int]]:
    brief = _INSTRUCTION_TOKENS + len(paper.title + paper.abstract) // _CHARACTERS_A_TOKEN
    if setup.method in ("basic", "search", "scimon"):
        return [(1, brief)]
    parts = PARTS[setup.method]
    sections = paper.parsed.body if paper.parsed else ()
    text = (sum(len(s.text) for s in sections) or len(paper.text)) // _CHARACTERS_A_TOKEN
    used = {
        (_GRAPH[0], _GRAPH[1] + text): parts.graph,
        _CITATIONS: parts.citations and paper.has_full_text,
        _SEMANTIC: parts.semantic,
        _ASSESSMENT: True,
    }
    return [cost for cost, is_used in used.items() if is_used]
