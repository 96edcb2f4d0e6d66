"""The engine that prompts an OpenAI-compatible endpoint."""
