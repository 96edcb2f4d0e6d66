"""Tells whether a server cut a prompt to fit its context, which Ollama does without an error."""

from collections.abc import Callable

_SMALLEST_CONTEXT = 1024
_FEWEST_CHARACTERS_A_TOKEN, _MOST_CHARACTERS_A_TOKEN = 2, 7  # Prose has four or five.
_ROUND_SIZES, _NEAR = (500, 512), 5


def was_cut(characters: int, tokens: int, count_longer: Callable[[], int] | None) -> bool:
    """Whether the `tokens` that a server read are less than the whole prompt.

    A cut prompt fills the context or half of it, so its count is about a round number. A whole one
    can be that by chance. Then `count_longer` sends a longer prompt: if that counts no more
    tokens, both were cut.
    """
    if not _SMALLEST_CONTEXT <= tokens < characters / _FEWEST_CHARACTERS_A_TOKEN:
        return False
    if tokens < characters / _MOST_CHARACTERS_A_TOKEN:
        return True
    is_round = any((tokens + _NEAR) % size <= 2 * _NEAR for size in _ROUND_SIZES)
    return is_round and count_longer is not None and count_longer() <= tokens
