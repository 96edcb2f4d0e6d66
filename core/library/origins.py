"""Marks that say which paper a record or full text in the library was copied from.

Deleting a paper finds its copies by them, however it has been retitled. They are hashes, and a
copy's marks are stored as one string, with spaces between them.
"""

from graphmind.core.records.paper import Paper
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import fold


def of_paper(paper_id: str) -> str:
    """The mark of a copy that was made from this paper of the workspace."""
    return f"paper:{paper_id}"


def of_text(paper: Paper) -> str:
    """The marks of a copy that was read from a file: its body, and its title with its abstract.

    Either is enough, since a later release may read the same file a little differently.
    """
    body = "".join(section.text for section in paper.body)
    return _marks(body=body, front=paper.abstract and paper.title + paper.abstract)


def by_wording(title: str, abstract: str) -> str:
    """The marks of a copy whose source is not known. Its title or its abstract is enough."""
    return _marks(title=title, abstract=abstract)


def of_any_copy(paper_id: str, *versions: Paper) -> set[str]:
    """Every mark that a copy of this paper may have. Give it as read and as corrected."""
    marks = [f"{of_text(paper)} {by_wording(paper.title, paper.abstract)}" for paper in versions]
    return set(" ".join([of_paper(paper_id), *marks]).split())


def _marks(**texts: str) -> str:
    folded = {kind: fold(text) for kind, text in texts.items()}
    return " ".join(f"{kind}:{fingerprint(text)}" for kind, text in folded.items() if text)
