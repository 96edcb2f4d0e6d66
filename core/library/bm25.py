"""BM25 over titles and abstracts, by tantivy. Text is split into terms, never parsed as a query."""

import math
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import tantivy
from tantivy import FieldType, Filter, Occur, Query

from graphmind.core.library.soundness import segment_files

_QUERY_TERMS = 32  # The most terms in a query. Commoner ones cost time and change little.
_ANALYSER = (
    tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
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


class Bm25:
    """A searcher over the text index, as it stood when this object was made."""

    def __init__(self, folder: Path) -> None:
        try:
            self._searcher = _open(folder).searcher()
        except ValueError:  # Even to read, tantivy writes a lock file, which a folder may forbid.
            with TemporaryDirectory(ignore_cleanup_errors=True) as copy:
                for name in ("meta.json", *segment_files(folder)):
                    shutil.copyfile(folder / name, Path(copy, name))
                self._searcher = _open(Path(copy)).searcher()

    def __len__(self) -> int:
        return self._searcher.num_docs

    def like(self, text: str, before_day: int, limit: int) -> dict[int, float]:
        """BM25 scores by position, best first, of the works from before that day."""
        counts = Counter(_ANALYSER.analyze(text))
        found_in = {term: self._searcher.doc_freq("text", term) for term in counts}
        rarity = {t: math.log(1 + self._searcher.num_docs / n) for t, n in found_in.items() if n}
        # Terms found in only one document do not count towards the 32-term limit. Such a term
        # may be a name that the paper itself coined, which says nothing about other works.
        unique = [term for term in rarity if found_in[term] == 1]
        by_weight = sorted(rarity, key=lambda term: -rarity[term] * counts[term])
        chosen = unique + [term for term in by_weight if found_in[term] > 1][:_QUERY_TERMS]
        terms = [Query.boost_query(_term("text", term), counts[term] ** 0.7) for term in chosen]
        later = Query.range_query(_SCHEMA, "day", FieldType.Integer, before_day, None)
        return self._search([(Occur.Must, _any(terms)), (Occur.MustNot, later)], limit)

    def titled(self, text: str, limit: int) -> dict[int, float]:
        """Search the titles. The last word also matches as a prefix, for a search box."""
        terms = _ANALYSER.analyze(text)[:_QUERY_TERMS]
        begun = [Query.fuzzy_term_query(_SCHEMA, "title", t, 0, prefix=True) for t in terms[-1:]]
        whole = [_term("title", term) for term in terms]
        return self._search([(Occur.Must, _any(whole + begun))], limit)

    def segment_mates(self, positions: set[int]) -> list[int]:
        """Every position in the segments that hold one of these.

        A deleted document's words stay in its segment's files, until no document is left there.
        """
        hits = self._searcher.search(Query.all_query(), self._searcher.num_docs or 1).hits
        places = [place for _, place in hits]
        found = [int(at or 0) for at in self._searcher.fast_field_values("position", places)]
        segments = {at: place.segment_ord for at, place in zip(found, places, strict=True)}
        touched = {segments[at] for at in positions & segments.keys()}
        return [at for at, segment in segments.items() if segment in touched]

    def _search(self, clauses: list[tuple[Occur, Query]], limit: int) -> dict[int, float]:
        limit = max(1, min(limit, self._searcher.num_docs))
        hits = self._searcher.search(Query.boolean_query(clauses), limit, count=False).hits
        positions = self._searcher.fast_field_values("position", [place for _, place in hits])
        return {int(at or 0): score for at, (score, _) in zip(positions, hits, strict=True)}


@contextmanager
def bm25_writer(folder: Path, start: int) -> Iterator[tantivy.IndexWriter]:
    """Open a writer that commits on success.

    It first deletes the documents from position `start` on, which an interrupted run may have left.
    """
    folder.mkdir(parents=True, exist_ok=True)
    writer = _open(folder).writer(num_threads=1)
    try:
        left = Query.range_query(_SCHEMA, "position", FieldType.Integer, start, None)
        writer.delete_documents_by_query(left)
        yield writer
        writer.commit()
    finally:
        writer.wait_merging_threads()


def delete(writer: tantivy.IndexWriter, positions: list[int]) -> None:
    """Delete these documents, a run of positions at a time: that field only has range queries."""
    for _, run in groupby(enumerate(sorted(positions)), lambda pair: pair[1] - pair[0]):
        within = [position for _, position in run]
        query = Query.range_query(_SCHEMA, "position", FieldType.Integer, within[0], within[-1])
        writer.delete_documents_by_query(query)


def document(position: int, day: int, title: str, abstract: str) -> tantivy.Document:
    fields = {"position": position, "day": day, "title": title, "text": [title, title, abstract]}
    return tantivy.Document.from_dict(fields, _SCHEMA)


def _open(folder: Path) -> tantivy.Index:
    index = tantivy.Index(_SCHEMA, str(folder))
    index.register_tokenizer("english", _ANALYSER)
    index.config_reader("manual")
    return index


def _term(field: str, term: str) -> Query:
    return Query.term_query(_SCHEMA, field, term, "freq")


def _any(queries: list[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])
