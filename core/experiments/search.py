"""Searches a paper for a name, a cited work, an ablation, variance or cost."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from graphmind.core.experiments.passages import Passage, key_of, read_passages
from graphmind.core.experiments.questions.submission import has_its_tables, has_read_appendix
from graphmind.core.experiments.reports import reporting
from graphmind.core.models.terms import specific_terms
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.experiments import Topic
from graphmind.core.records.paper import Paper
from graphmind.core.support.text import count
from graphmind.core.works.names import is_coined

MAX_WORDS = 8  # Of a name, with its punctuation.
SHORTEST_STEM = 5  # Letters that must be shared for a longer word to be a relative of a name.
SHORTEST_TYPO = 7
_TABLE = re.compile(r"\bTab(?:le|\.) ?(\d+)")
_ENDING = re.compile(r"(?<=[A-Z])s$|(?<=[A-Za-z]{3})[- ]?1$")  # Of "EMGs" and "EMU1".
_PART = re.compile(r"[^\W_]+")
_TITLE_CASE = re.compile(r"\b[A-Z][a-z]*(?:[ -][A-Z][a-z]*)+\b")


class Hit(NamedTuple):
    passage: Passage
    printed: str  # The name as the passage has it.


class PaperSearch:
    """One paper's passages, indexed by their words. Hits come with the most telling first."""

    def __init__(self, paper: Paper) -> None:
        self.paper, self.passages = paper, read_passages(paper)
        self._starts: dict[str, list[tuple[Passage, int]]] = defaultdict(list)
        self._citing: dict[str, list[Passage]] = defaultdict(list)
        self._reporting: dict[Topic, list[Passage]] = {}
        for passage in self.passages:
            for i, word in enumerate(passage.words):
                self._starts[word.key].append((passage, i))
                for id_ in word.cites:
                    self._citing[id_].append(passage)

    def naming(self, name: str) -> list[Hit]:
        """Where the name itself stands. Case, spaces and hyphens may differ.

        A plain lower-case word in a sentence is not the name: "flow" is not the method "FLOW".
        """
        is_word = name.isalpha() and not name.islower()
        hits = self._spelling(key_of(name))
        return _ranked(h for h in hits if not (is_word and h.printed.islower() and _is_prose(h)))

    def resembling(self, name: str) -> list[Hit]:
        """Where a relative of the name stands, or what may be another way to write it."""
        key = key_of(name)
        forms = [name, *re.split("[–/]", name), _ENDING.sub("", name)]
        hits = [hit for form in dict.fromkeys(forms) for hit in self._spelling(key_of(form))]
        hits += [*self._relatives(name), *self._shortened(name), *self._misspelt(key)]
        return sorted(_ranked(hits), key=lambda hit: key not in key_of(hit.printed))

    def citing(self, reference_id: str) -> list[Hit]:
        return _ranked(Hit(passage, "") for passage in self._citing.get(reference_id, ()))

    def reporting(self, topic: Topic) -> list[Passage]:
        if topic not in self._reporting:
            self._reporting[topic] = list(reporting(topic, self.passages, WEIGHTS))
        return self._reporting[topic]

    @cached_property
    def is_whole(self) -> bool:
        """Whether finding nothing means something: there is a full text, with its tables."""
        spoken_of = {label for p in self.passages for label in _TABLE.findall(p.text)}
        enough = has_its_tables(self.paper) and 2 * self._tables >= len(spoken_of)
        return bool(self.paper.sections) and enough

    @cached_property
    def _tables(self) -> int:
        return len({p.table or p.grid for p in self.passages if p.grid})

    @cached_property
    def scope(self) -> str:
        """Where a search looks, and where it cannot."""
        if not self.paper.sections:
            return "Only the title and abstract are here."
        tables = count(self._tables, "table")
        appendices = ", appendices included" if has_read_appendix(self.paper) else ""
        unread = "" if self.is_whole else " Most of its tables could not be read."
        return (
            f"Searched the text, the captions and {tables}{appendices}, but not the inside of "
            f"figures or any separate supplement.{unread}"
        )

    def _relatives(self, name: str) -> Iterator[Hit]:
        """As "ImageNet-100" for "ImageNet", and "Llama-3" for "Llama-3-8B"."""
        key, family = key_of(name), key_of(_rarest_word(name).partition("-")[0]) or key_of(name)
        spellings = (passage.words[i].text for passage, i in self._starts.get(family, ()))
        is_ordinary = any(map(str.islower, spellings))  # "Video" makes no family.
        stems = [s for s in (key, key if is_ordinary else family) if len(s) >= SHORTEST_STEM]
        for other in [other for other in self._starts if key in other or family in other]:
            for passage, i in self._starts[other]:
                word = passage.words[i].text
                first, *rest = map(key_of, word.rstrip("+").split("-"))
                is_part = key in (first, *rest) or other == f"{key}s"
                is_kin = any(stem in other for stem in stems)
                is_kin |= other == family and " " in name and not is_ordinary
                is_kin |= first == family and bool(rest) and "-" in name and _is_variant(word)
                if is_part or (is_kin and not word.islower()):
                    yield Hit(passage, word)

    def _misspelt(self, key: str) -> Iterator[Hit]:
        """Coined names that are one letter off, as "SynFlow" is from a reviewer's "SyncFlow"."""
        for other in self._starts if len(key) >= SHORTEST_TYPO else ():
            if Levenshtein.distance(key, other, score_cutoff=1) == 1:
                hits = (Hit(passage, passage.words[i].text) for passage, i in self._starts[other])
                yield from (hit for hit in hits if is_coined(hit.printed))

    def _shortened(self, name: str) -> Iterator[Hit]:
        """The same name with more or fewer of its words spelt out.

        That is "CG" for "Conjugate Gradient", "Concrete Autoencoder" for "Concrete AE", and "Flow
        Q-Learning" for "FQL".
        """
        words = _PART.findall(name)
        if len(words) > 1:
            yield from (h for h in self._spelling(_initials(words)) if h.printed.isupper())
            for passage, i in self._starts.get(key_of(words[0]), ()) if words[1].isupper() else ():
                pair = [word.text for word in passage.words[i : i + 2]]
                if pair[0] == words[0] and _initials(pair) == _initials(words[:2]):
                    yield Hit(passage, " ".join(pair))
        elif name.isupper():
            yield from self._spelt_out.get(key_of(name), ())

    @cached_property
    def _spelt_out(self) -> dict[str, list[Hit]]:
        """The phrases in title case, and the cells of results, by their initials."""
        phrases: dict[str, list[Hit]] = defaultdict(list)
        for passage in self.passages:
            found = _TITLE_CASE.findall(passage.plain) if passage.form != "heading" else []
            for phrase in [passage.plain] if is_among_results(passage) else found:
                phrases[_initials(_PART.findall(phrase))].append(Hit(passage, phrase))
        return phrases

    def _spelling(self, key: str) -> Iterator[Hit]:
        """Each run of words whose keys add up to this one."""
        for length in range(1, len(key) + 1):
            for passage, i in self._starts.get(key[:length], ()):
                spelt = ""
                for word in passage.words[i : i + MAX_WORDS]:
                    if (spelt := spelt + word.key) == key:
                        start, end = passage.words[i].start, word.start + len(word.text)
                        yield Hit(passage, passage.plain[start:end])
                    if spelt == key or not key.startswith(spelt):
                        break


@lru_cache(maxsize=4)
def search_of(paper: Paper) -> PaperSearch:
    return PaperSearch(paper)


def is_among_results(passage: Passage) -> bool:
    """Whether it is a cell of a table of numbers. A table of features shows no comparison."""
    return bool(passage.grid and passage.grid.numeric > 0.2)


def _rarest_word(name: str) -> str:
    """As "Swin" in "Video Swin"."""
    return max(name.split(), key=lambda word: sum(specific_terms(word).values()))


def _is_variant(word: str) -> bool:
    """Whether it ends in a number or a letter, as "Copy-5" does."""
    ending = word.rpartition("-")[2]
    return len(ending) == 1 or ending[:1].isdigit()


def _initials(words: Iterable[str]) -> str:
    return "".join(word[0] for word in words).lower()


def _is_prose(hit: Hit) -> bool:
    return hit.passage.grid is None


def _ranked(hits: Iterable[Hit]) -> list[Hit]:
    def order(hit: Hit) -> tuple[bool, ...]:
        at = hit.passage
        return not is_among_results(at), not at.is_experimental, at.zone == "appendix"

    return sorted({hit.passage: hit for hit in hits}.values(), key=order)
