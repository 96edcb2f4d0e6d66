"""Links each method to the claims that it backs and to the experiments that test it.

A link needs a sign in the text: a name or phrase of the method, in a claim, in an experiment's
sentences or in the rows of its table, or a cross-reference. Without one the main method is taken,
since a guess among its parts is usually wrong.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from graphmind.core.engines.local.extraction.setups import Setups
from graphmind.core.language.cues import OFFER
from graphmind.core.language.terms import terms
from graphmind.core.language.words import stem, words
from graphmind.core.models.terms import likeness, shared_share
from graphmind.core.records.graph import SETUP_NAMES, Node
from graphmind.core.works.names import is_coined, is_generic_name

Link = tuple[Node, Node]
Links = dict[Node, list[Node]]  # The methods of each claim, or of each experiment.

_ALIKE = 0.45  # Above this, a claim and a method are about the same thing.
_CROSS_REFERENCE = re.compile(r"\b(Eq|Alg|Tab|Theorem|Prop|Lemma)[a-z]*\.? ?\(?(\d+(?:\.\d+)?)")
_ABBREVIATION = re.compile(r"\( ?([A-Z][\w-]*[A-Z]\w*) ?\)")
_WORD = re.compile(r"\w[\w-]*")


class Linker:
    def __init__(self, setups: Setups, methods: Sequence[Node], name: str) -> None:
        """`name` is what the paper calls its whole method, if anything."""
        self.setups, self.paper, self.methods, self.name = setups, setups.paper, methods, name
        self._texts = {method: self._section_text(method) for method in methods}
        self._phrases = _unshared({method: _label_phrases(method) for method in methods})
        self._marks = _unshared({method: self._marks_of(method) - {name} for method in methods})
        self._whole = [method for method in methods if self._is_whole(method)][:1]

    def links(self, claims: Sequence[Node], experiments: Sequence[Node]) -> list[Link]:
        if not claims or not self.methods:
            return []
        main = max(claims, key=lambda claim: self._centrality(claim) - 0.1 * claims.index(claim))
        backing = self._backing(claims, main)
        side_claims = {claim: methods for claim, methods in backing.items() if claim is not main}
        main_method = max(self._whole or backing[main] or self.methods, key=self._centrality)
        above = [(c, m) for c in claims for m in dict.fromkeys(backing[c] or [main_method])]
        tested = self._tested(experiments, backing[main], side_claims) if experiments else {}
        return above + [(m, e) for e in experiments for m in self.methods if m in tested[e]]

    def _backing(self, claims: Sequence[Node], main: Node) -> Links:
        """Each claim's methods. The main claim also has those that no other claim offers."""
        alike = likeness([_said(c) for c in claims], [_said(m) for m in self.methods])
        linked: Links = {}
        for claim, row in zip(claims, alike, strict=True):
            closest = [self.methods[int(row.argmax())]] if row.max() > _ALIKE else []
            linked[claim] = self._named_in(_said(claim)) or closest or self._explaining(claim)
        offering = [claim for claim in claims if OFFER.search(claim.statement)]
        taken = {method for claim in offering for method in linked[claim]}
        linked[main] += [m for m in self.methods if m not in taken or m in self._whole]
        return linked

    def _tested(self, experiments: Sequence[Node], core: Sequence[Node], claims: Links) -> Links:
        """Each experiment's methods.

        An ablation tests the parts that its sentences and rows name, and an analysis those that
        its heading or result names. Any other experiment tests the whole method, and the main one
        also each part that is tested nowhere else.
        """
        main = max(experiments, key=lambda e: (not _is_ablation(e), self._baselines(e)))
        ablations = {e: self._named_in(self._text(e)) for e in experiments if _is_ablation(e)}
        analyses = {
            e: self._named_in(_said(e)) or _through_claims(e, claims)
            for e in experiments
            if e is not main and e not in ablations
            if self._named_in(e.label) or not self._baselines(e)
        }
        apart = {method for methods in analyses.values() for method in methods} - {*core}
        whole = self._whole or [m for m in self.methods if m not in apart] or [*self.methods]
        focused = ablations | analyses
        linked = {e: focused.get(e) or [*whole, *self._named_in(e.label)] for e in experiments}
        taken = {method for methods in linked.values() for method in methods}
        return linked | {main: [*linked[main], *(m for m in self.methods if m not in taken)]}

    def _named_in(self, text: str) -> list[Node]:
        """The methods of which the text has a mark, or at least half of the label."""
        phrases, marks = _phrases(text) | {*terms(text)}, _names(text) | _cross_references(text)
        return [
            method
            for method, own in self._phrases.items()
            if self._marks[method] & marks or 2 * len(own & phrases) >= max(len(own), 1)
        ]

    def _explaining(self, claim: Node) -> list[Node]:
        """The one method whose section uses the most of what a claim's label calls it."""
        wanted = (_phrases(claim.label) | _names(claim.label)) - _phrases(self.paper.title)
        wanted -= {self.name}
        found = {
            method: len(wanted & (_phrases(text) | _names(text)))
            for method, text in self._texts.items()
        }
        best = [method for method, hits in found.items() if 0 < hits == max(found.values())]
        return best if len(best) == 1 else []

    def _marks_of(self, method: Node) -> set[str]:
        """The names that a method's label or section coins, and what its section refers to."""
        text, heading = self._texts[method], method.quote.section if method.quote else ""
        found = self.setups.experiments
        own = {name for entry in found.own for name in entry.names}
        others = {name for kind in SETUP_NAMES for e in found.entries(kind) for name in e.names}
        coined = own & {*_names(heading), *_ABBREVIATION.findall(text)}
        return (_names(method.label) - others) | coined | _cross_references(text)

    def _is_whole(self, method: Node) -> bool:
        """Whether a node stands for the paper's whole method, and not for a part of it."""
        label = method.label
        is_named = label.partition(":")[0] == self.name or f"({self.name})" in label
        return is_named or shared_share(self.paper.title, label) > 0.6

    def _centrality(self, node: Node) -> float:
        """How much a node is about the paper's subject."""
        is_named = self.name in _WORD.findall(_said(node))
        return shared_share(self.paper.title, _said(node)) + 0.3 * is_named

    def _baselines(self, experiment: Node) -> int:
        return len(self.setups.of(experiment).entries(self.setups.experiments).get("baselines", ()))

    def _section_text(self, method: Node) -> str:
        """The text that explains a method: its section, unless it has to share that."""
        if not (quote := method.quote):
            return ""
        sharing = [m for m in self.methods if m.quote and m.quote.section == quote.section]
        texts = (s.text for s in self.paper.body[1:] if s.heading == quote.section)
        return next(texts, quote.text) if len(sharing) == 1 else quote.text

    def _text(self, experiment: Node) -> str:
        """An experiment's label, its section, and the captions and cells of its tables."""
        quote, labels = experiment.quote, self.setups.of(experiment).tables
        section = quote and self.setups.section(quote.section, quote.text)
        tables = [table for table in self.paper.tables if table.label in labels]
        cells = {cell for table in tables for row in (*table.header, *table.rows) for cell in row}
        prose = section.text if section else _said(experiment)
        return " | ".join([experiment.label, prose, *(table.caption for table in tables), *cells])


def _through_claims(experiment: Node, claims: Links) -> list[Node]:
    """The methods of the claims whose label an experiment's result repeats a phrase of."""
    said = _phrases(_said(experiment))
    return [m for claim, methods in claims.items() if _phrases(claim.label) & said for m in methods]


def _unshared(signs: Mapping[Node, set[str]]) -> dict[Node, set[str]]:
    owners = Counter(sign for found in signs.values() for sign in found)
    return {node: {sign for sign in found if owners[sign] == 1} for node, found in signs.items()}


def _label_phrases(method: Node) -> set[str]:
    """A label of one term, such as "Canonicalization", is its own phrase."""
    return _phrases(method.label) or {*terms(method.label)}


def _said(node: Node) -> str:
    return f"{node.label}. {node.statement}"


def _is_ablation(experiment: Node) -> bool:
    return "ablat" in experiment.label.lower()


def _phrases(text: str) -> set[str]:
    """Each two terms that stand side by side, as stems."""
    found = set()
    for clause in re.split(r"[|.,;:()]", text):
        known = terms(clause)
        pairs = pairwise(map(stem, words(clause)))
        found |= {f"{a} {b}" for a, b in pairs if a in known and b in known}
    return found


def _names(text: str) -> set[str]:
    return {word for word in _WORD.findall(text) if is_coined(word) and not is_generic_name(word)}


def _cross_references(text: str) -> set[str]:
    return {f"{kind} {number}" for kind, number in _CROSS_REFERENCE.findall(text)}
