"""BM25 over titles and abstracts, by tantivy. Text is split into terms, never parsed as a query.

The user's own works have a small index of their own, which can be rewritten to erase one. The two
are searched as one.
"""

import math
import shutil
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import tantivy
from numpy.typing import NDArray
from tantivy import FieldType, Filter, Occur, Query, TextAnalyzerBuilder, Tokenizer

from graphmind.core.library.soundness import OWN, PUBLIC, segment_files
from graphmind.core.records.neighbours import Work

_QUERY_TERMS = 32  # The most terms in a query. Commoner ones cost time and change little.
_ANALYSER = (
    TextAnalyzerBuilder(Tokenizer.simple())
    .filter(Filter.remove_long(60))
    .filter(Filter.lowercase())
    .filter(Filter.ascii_fold())
    .filter(Filter.stopword("english"))
    .filter(Filter.stemmer("english"))
    .build()
)
_SCHEMA = (
    tantivy.SchemaBuilder()
    .add_integer_field("position", fast=True)
    .add_integer_field("day", fast=True)
    .add_text_field("title", tokenizer_name="english", index_option="freq")
    .add_text_field("text", tokenizer_name="english", index_option="freq")
    .build()
)


class Part:
    """One of the two tantivy indexes, as it stood when this object was made."""

    def __init__(self, folder: Path) -> None:
        try:
            self.searcher = _open(folder if folder.exists() else None).searcher()
        except ValueError:  # Even to read, tantivy writes a lock file, which a folder may forbid.
            with TemporaryDirectory(ignore_cleanup_errors=True) as copy:
                for name in ("meta.json", *segment_files(folder)):
                    shutil.copyfile(folder / name, Path(copy, name))
                self.searcher = _open(Path(copy)).searcher()

    def search(self, query: Query, limit: int) -> dict[int, float]:
        limit = max(1, min(limit, self.searcher.num_docs))
        hits = self.searcher.search(query, limit, count=False).hits
        positions = self._positions([place for _, place in hits])
        return {at: score for at, (score, _) in zip(positions, hits, strict=True)}

    def segment_mates(self, wanted: NDArray[np.bool_]) -> list[int]:
        """Every position in the segments that hold one of those in this mask.

        A deleted document's words stay in its segment's files, until no document is left there.
        """
        hits = self.searcher.search(Query.all_query(), self.searcher.num_docs or 1).hits
        places = [place for _, place in hits]
        segments = dict(zip(self._positions(places), (p.segment_ord for p in places), strict=True))
        touched = {segment for at, segment in segments.items() if at < len(wanted) and wanted[at]}
        return [at for at, segment in segments.items() if segment in touched]

    def _positions(self, places: list[tantivy.DocAddress]) -> list[int]:
        return [int(at or 0) for at in self.searcher.fast_field_values("position", places)]


class Bm25:
    """A searcher over the text indexes in an index's folder."""

    def __init__(self, folder: Path) -> None:
        self.public, self.own = Part(folder / PUBLIC), Part(folder / OWN)
        self._parts = [part for part in (self.public, self.own) if part.searcher.num_docs]

    def __len__(self) -> int:
        return sum(part.searcher.num_docs for part in self._parts)

    def like(self, text: str, before_day: int, limit: int) -> dict[int, float]:
        """BM25 scores by position, best first, of the works from before that day."""
        counts = Counter(_ANALYSER.analyze(text))
        found_in = {term: self._found_in("text", term) for term in counts}
        rarity = {term: math.log(1 + len(self) / n) for term, n in found_in.items() if n}
        # Terms found in only one document do not count towards the 32-term limit. Such a term
        # may be a name that the paper itself coined, which says nothing about other works.
        unique = [term for term in rarity if found_in[term] == 1]
        by_weight = sorted(rarity, key=lambda term: -rarity[term] * counts[term])
        chosen = unique + [term for term in by_weight if found_in[term] > 1][:_QUERY_TERMS]
        later = Query.range_query(_SCHEMA, "day", FieldType.Integer, before_day, None)

        def query(part: Part) -> Query:
            terms = [self._term(part, "text", term, counts[term] ** 0.7) for term in chosen]
            return Query.boolean_query([(Occur.Must, _any(terms)), (Occur.MustNot, later)])

        return self._search(query, limit)

    def titled(self, text: str, limit: int) -> dict[int, float]:
        """Search the titles. The last word also matches as a prefix, for a search box."""
        terms = _ANALYSER.analyze(text)[:_QUERY_TERMS]
        begun = [Query.fuzzy_term_query(_SCHEMA, "title", t, 0, prefix=True) for t in terms[-1:]]
        return self._search(
            lambda part: _any([self._term(part, "title", term) for term in terms] + begun), limit
        )

    def _found_in(self, field: str, term: str) -> int:
        return sum(part.searcher.doc_freq(field, term) for part in self._parts)

    def _term(self, part: Part, field: str, term: str, weight: float = 1) -> Query:
        """A query for one part, weighted by the term's rarity in both instead of in that part."""
        overall = _idf(self._found_in(field, term), len(self))
        within = _idf(part.searcher.doc_freq(field, term), part.searcher.num_docs)
        query = Query.term_query(_SCHEMA, field, term, "freq")
        return Query.boost_query(query, weight * overall / within)

    def _search(self, query: Callable[[Part], Query], limit: int) -> dict[int, float]:
        hits = [hit for part in self._parts for hit in part.search(query(part), limit).items()]
        return dict(sorted(hits, key=lambda hit: -hit[1])[:limit])


@dataclass(frozen=True)
class Bm25Writer:
    public: tantivy.IndexWriter
    own: tantivy.IndexWriter

    def add(self, position: int, day: int, work: Work, own: bool, analysed: Sequence[str]) -> None:
        """Add a work with the `stems` of its title and abstract, which are found in batches."""
        document, (title, abstract) = tantivy.Document(), analysed
        document.add_integer("position", position)
        document.add_integer("day", day)
        document.add_text("title", " ".join([title, *map(stems, work.other_titles)]))
        document.add_text("text", f"{title} {title} {abstract}")
        (self.own if own else self.public).add_document(document)

    def delete(self, positions: Collection[int]) -> None:
        """Delete documents, a run of positions at a time: that field only has range queries."""
        for _, run in groupby(enumerate(sorted(positions)), lambda pair: pair[1] - pair[0]):
            within = [position for _, position in run]
            self.delete_range(within[0], within[-1])

    def delete_range(self, first: int, last: int | None) -> None:
        query = Query.range_query(_SCHEMA, "position", FieldType.Integer, first, last)
        for writer in (self.public, self.own):
            writer.delete_documents_by_query(query)


@contextmanager
def bm25_writer(folder: Path, start: int) -> Iterator[Bm25Writer]:
    """Open a writer that commits on success.

    It first deletes the documents from position `start` on, which an interrupted run may have left.
    """
    with ExitStack() as stack:
        writers = []
        for name in (PUBLIC, OWN):
            (folder / name).mkdir(parents=True, exist_ok=True)
            writers.append(_open(folder / name).writer(num_threads=1))
            stack.callback(writers[-1].wait_merging_threads)
        (both := Bm25Writer(*writers)).delete_range(start, None)
        yield both
        both.own.commit()  # First, so that a crash loses no document that moves there.
        both.public.commit()


def stems(text: str) -> str:
    """The terms under which a text is indexed, with spaces between them."""
    return " ".join(_ANALYSER.analyze(text))


def _open(folder: Path | None) -> tantivy.Index:
    """Open or create the index in a folder. With None, an empty one in memory."""
    index = tantivy.Index(_SCHEMA, str(folder) if folder else None)
    index.register_tokenizer("english", TextAnalyzerBuilder(Tokenizer.whitespace()).build())
    index.config_reader("manual")
    return index


def _idf(found_in: int, documents: int) -> float:
    """Inverse document frequency, as tantivy computes it."""
    return math.log(1 + (max(documents - found_in, 0) + 0.5) / (found_in + 0.5))


def _any(queries: list[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])
