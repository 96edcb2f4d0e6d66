"""The words of a title that a search service is asked for."""

import re

from graphmind.core.support.text import fold
from graphmind.core.works.names import title_name

_FILLER = re.compile(
    r"a|an|and|are|as|at|by|can|do|does|for|from|how|in|into|is|it|its|of|on|or|the|through|to|"
    r"towards?|using|via|we|what|when|why|with|without|you|your|.",
    re.IGNORECASE,
)


def search_terms(title: str) -> list[str]:
    """Queries from a title, the narrowest first. A search needs every word, and no hyphens."""
    rest = title.partition(":")[2]
    topic = rest if 0 < len(title_name(title).split()) <= 2 and fold(rest) else title
    words = re.findall(r"[^\W_]+", topic)  # So that no sign can act as an operator.
    words = [word for word in words if not _FILLER.fullmatch(word)] or words
    queries = (words[:10], words[:4], words[-4:], words[-2:])
    return list(dict.fromkeys(" ".join(query) for query in queries if query))
