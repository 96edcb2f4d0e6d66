"""Where text for a language model really goes, and whether the user agreed to that."""

import re

from graphmind.core.records.policy import Sharing
from graphmind.core.support.addresses import is_local
from graphmind.core.support.settings import LlmSettings, Settings

_CLOUD_MODEL = re.compile(r"[-:]cloud(:|$)", re.IGNORECASE)  # Ollama forwards these.


def destination(llm: LlmSettings) -> str:
    """What a consent names, and the log shows. Empty if no endpoint is set."""
    if llm.base_url and _is_forwarded(llm):
        return f"ollama.com (through {llm.base_url})"
    return llm.base_url


def stays_on_this_machine(llm: LlmSettings) -> bool:
    return is_local(llm.base_url) and not _is_forwarded(llm)


def allows_text(sharing: Sharing, llm: LlmSettings) -> bool:
    return sharing.llm_endpoint == destination(llm)


def default_sharing(settings: Settings) -> Sharing:
    """What a new paper starts with. A default given for another destination counts for nothing."""
    current = destination(settings.llm)
    approved = settings.share_text and current and settings.share_text_with == current
    return Sharing(
        queries=settings.share_queries,
        openalex=settings.share_openalex,
        llm_endpoint=current if approved else None,
    )


def _is_forwarded(llm: LlmSettings) -> bool:
    models = llm.extraction_model, llm.assessment_model
    return any(_CLOUD_MODEL.search(model.strip()) for model in models)
