"""Finding a node again when a new extraction words it slightly differently.

A node's id is a hash of its words, so one corrected letter gives it a new one.
"""

from collections.abc import Callable, Iterable, Mapping

from rapidfuzz import fuzz

from graphmind.core.records.graph import Node
from graphmind.core.support.text import fold

SAME_WORDS = 85  # Of 100, by edit distance. Allows a corrected word or two in a sentence.


def wording(node: Node) -> str:
    """The paper's words for a node, whatever the reviewer has since called it."""
    return node.quote.text if node.quote else node.statement


def successors(
    gone: Mapping[str, str],
    nodes: Iterable[Node],
    distinct: Callable[[str, str], bool] = lambda *_: False,
) -> dict[str, Node]:
    """Match wordings, given by their old ids, one to one with nodes. The closest pairs go first.

    `distinct` says of an old and a new id that they are known to be two nodes.
    """
    pairs = [
        (fuzz.ratio(fold(words), fold(wording(node))), old_id, node)
        for node in nodes
        for old_id, words in gone.items()
        if _kind(old_id) == _kind(node.id) and not distinct(old_id, node.id)
    ]
    found: dict[str, Node] = {}
    for likeness, old_id, node in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness >= SAME_WORDS and old_id not in found and node not in found.values():
            found[old_id] = node
    return found


def _kind(node_id: str) -> str:
    """The type that a node was made with."""
    return node_id.partition("-")[0]
