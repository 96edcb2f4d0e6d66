"""Names works in running text by author and year, and lists them for the end of that text."""

from collections.abc import Iterable
from string import ascii_lowercase

from graphmind.core.export.escaping import escape, safe_link
from graphmind.core.reading.names import surname
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.works import dates
from graphmind.core.works.names import cited_name, proposed_name, title_name


class Bibliography:
    """The works that one text names. Two by the same authors in one year get "a" and "b"."""

    def __init__(self, candidates: Iterable[Candidate]) -> None:
        works = {candidate.work.id: candidate.work for candidate in candidates}.values()
        self._works = sorted(works, key=lambda work: (_authors(work) or work.title, work.title))

    def name(self, candidate: Candidate) -> str:
        """As in "DivideMix (Li et al., 2020)", "Li et al. (2020)", or a title without authors."""
        work = candidate.work
        if not work.authors:
            return escape(work.titled)
        if method := method_of(candidate):
            return escape(f"{method} ({_authors(work)}, {self._year(work)})")
        return escape(f"{_authors(work)} ({self._year(work)})")

    def entries(self) -> str:
        """A Markdown list, in alphabetical order."""
        return "\n".join(f"- {self._entry(work)}" for work in self._works)

    def _year(self, work: Work) -> str:
        alike = [w.id for w in self._works if (_authors(w), w.year) == (_authors(work), work.year)]
        letter = ascii_lowercase[alike.index(work.id) % 26] if len(alike) > 1 else ""
        return f"{work.year or 'undated'}{letter}"

    def _entry(self, work: Work) -> str:
        authors = f"{_authors(work)} ({self._year(work)})" if work.authors else ""
        when = dates.when(work) if dates.period_of(work) else ""
        fields = authors, work.title, "" if authors and when == str(work.year) else when
        text = " ".join(as_sentence(escape(field)) for field in fields if field)
        return f"{text} <{link}>" if (link := safe_link(work)) else text


def method_of(candidate: Candidate) -> str:
    """The name in a work's title, or the one in its abstract if the paper calls it so too."""
    if 0 < len((name := title_name(candidate.work.title)).split()) <= 2:
        return name
    name = proposed_name(candidate.work.abstract)
    return name if name in map(cited_name, candidate.citations) else ""


def as_sentence(text: str) -> str:
    """The text with a full stop, unless it ends as a sentence does."""
    return text if not text or text.rstrip('"”’)').endswith((".", "?", "!")) else f"{text}."


def _authors(work: Work) -> str:
    names = [surname(author.partition(",")[0]) for author in work.authors[:3]]
    return " and ".join(names) if len(names) < 3 else f"{names[0]} et al."
