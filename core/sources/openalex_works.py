"""OpenAlex's record of a work, and the Work that it describes."""

import datetime as dt

from graphmind.core.library.formats.rows import to_work
from graphmind.core.records.neighbours import Work
from graphmind.core.support.identifiers import parse_arxiv_id
from graphmind.core.support.record import Record


class _Named(Record):
    display_name: str | None = None


class _Authorship(Record):
    author: _Named | None = None


class _Location(Record):
    landing_page_url: str | None = None
    pdf_url: str | None = None
    source: _Named | None = None


class Result(Record):
    """Its fields are the ones that are asked for."""

    id: str
    display_name: str | None = None
    doi: str | None = None
    publication_year: int | None = None
    publication_date: str | None = None
    abstract_inverted_index: dict[str, list[int]] | None = None  # Each word's positions.
    authorships: list[_Authorship] | None = None
    primary_location: _Location | None = None
    locations: list[_Location] | None = None
    is_retracted: bool | None = None

    def work(self) -> Work:
        primary = self.primary_location or _Location()
        places = [primary, *(self.locations or ())]
        links = [self.doi or "", *(place.landing_page_url or "" for place in places)]
        venue = primary.source and primary.source.display_name
        work = to_work(
            {
                "id": f"openalex:{self.id.rpartition('/')[2]}",
                "title": self.display_name,
                "abstract": self._abstract(),
                "authors": [
                    one.author.display_name for one in self.authorships or () if one.author
                ],
                "year": self.publication_year,
                "date": self.publication_date,
                "venue": venue and venue.removesuffix(" (Cornell University)"),
                "url": primary.landing_page_url or self.doi or self.id,
                "pdf_url": next(filter(None, (place.pdf_url for place in places)), None),
                "doi": self.doi,
                "arxiv_id": next(filter(None, map(parse_arxiv_id, links)), None),
            }
        )
        # Where it knows only the year, OpenAlex gives the first of January.
        is_new_year = work.date and work.date == dt.date(work.date.year, 1, 1)
        return work.but(date=None) if is_new_year else work

    def _abstract(self) -> str:
        index = self.abstract_inverted_index or {}
        placed = sorted((at, word) for word, positions in index.items() for at in positions)
        return " ".join(word for _, word in placed)


class Page(Record):
    results: list[Result]
