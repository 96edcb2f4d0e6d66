"""Puts a pipeline together from the user's settings."""

from graphmind.core import example
from graphmind.core.engines.base import Engine
from graphmind.core.privacy.consent import default_sharing
from graphmind.core.privacy.gate import Gate
from graphmind.core.records.policy import SEARCH_SERVICES, Policy
from graphmind.core.sources.base import Source
from graphmind.core.support.settings import EngineName, Settings, load_key


def default_policy(settings: Settings, *, public: bool = False) -> Policy:
    """A public paper starts online. Sending text to an LLM always takes the user's say."""
    sharing = default_sharing(settings)
    if public:
        sharing = sharing.searching(SEARCH_SERVICES)
    return Policy(
        window_months=settings.window_months, evidence_only=settings.evidence_only, sharing=sharing
    )


# The imports below wait until they are needed, as a page that only lists papers needs none.


def make_engine(name: EngineName, settings: Settings, gate: Gate) -> Engine:
    from graphmind.core.engines.local import LocalEngine

    if name == "local":
        return LocalEngine()
    from graphmind.core.engines.llm import LlmEngine, QuickEngine

    engine = LlmEngine(settings.llm, gate, load_key("llm"))
    return QuickEngine(engine.client, LocalEngine()) if settings.llm.method == "quick" else engine


def make_sources(settings: Settings, gate: Gate, for_example: bool = False) -> list[Source]:
    from graphmind.core.library import Library
    from graphmind.core.sources.openalex import OpenAlex
    from graphmind.core.sources.semantic_scholar import SemanticScholar

    libraries = [example.library(), Library.default()] if for_example else [Library.default()]
    scholar = SemanticScholar(settings.semantic_scholar_url, gate, load_key("semantic_scholar"))
    sources: list[Source] = [*libraries, scholar]
    if gate.sharing.openalex:  # Otherwise an offline paper would be told twice that it is offline.
        sources.append(OpenAlex(settings.openalex_url, gate, load_key("openalex")))
    return sources
