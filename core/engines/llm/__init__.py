"""The engine that prompts a language model at any OpenAI-compatible endpoint."""

from graphmind.core.engines.llm.engine import LlmEngine, check_endpoint

__all__ = ["LlmEngine", "check_endpoint"]
