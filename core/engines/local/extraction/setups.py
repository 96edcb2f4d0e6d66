"""Finds which of a paper's tables and names belong to one experiment."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from graphmind.core.experiments.names import read_names
from graphmind.core.experiments.passages import Passage
from graphmind.core.language.sections import section_roles
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.experiments import Entry, Experiments
from graphmind.core.records.graph import SETUP_NAMES, Named, Node, Setup
from graphmind.core.records.paper import Paper, Section

_SET_UP = re.compile(
    r"set-? ?ups?\b|settings?$|detail|implementation|hyper-?param|protocol|metrics?$|baselines?$"
    r"|^(the )?(data ?sets?|data|corpora|models?|(model )?training|tasks?|methods?)( and \w+)?$"
    r"|measures|procedure|^optimi[sz]er|^hardware|configuration|pre-?processing|^loss functions?$"
    r"|^regulari[sz]ation$"
    r"|(compared|comparison|baseline|competing) (methods|models)",
    re.IGNORECASE,
)
_LABEL = r"(?:[A-Z]\.?)?\d+(?:\.\d+)?|[IVX]+\b"
_TABLES = re.compile(
    rf"\b[Tt]ab(?:le|\.)? ?((?:{_LABEL})(?: (?:and|&) (?:{_LABEL}))?)"
    rf"|\b[Tt]ab(?:les|s\.) ?((?:(?:{_LABEL})(?:,? and |, | ?& ?)?)+)"
)


def is_set_up(heading: str) -> bool:
    """Whether a section says how the experiments were run, and not what came of them."""
    return bool(_SET_UP.search(heading))


def tables_cited(text: str) -> list[str]:
    """The label in each cross-reference to a table: "1" and "2" in "Tables 1 and 2"."""
    lists = (one or several for one, several in _TABLES.findall(text))
    return [label for labels in lists for label in re.findall(_LABEL, labels)]


class Setups:
    """An experiment holds the names in its section's sentences and in its tables.

    A table is a section's if that section discusses it. Where it is printed says little, as tables
    float.
    """

    def __init__(self, paper: Paper, experiments: Experiments) -> None:
        self.paper, self.experiments = paper, experiments
        roles = zip(paper.body, section_roles(paper.body), strict=True)
        self._sections = [section for section, role in roles if role == "experiments"]
        self._cited = [Counter(tables_cited(section.text)) for section in self._sections]
        self._made: dict[tuple[str, str], Setup] = {}

    def of(self, node: Node) -> Setup:
        quote = node.quote
        setup = self.around(quote.section, quote.text) if quote and quote.verified else None
        return setup.but(node_id=node.id) if setup else Setup(node_id=node.id)

    def around(self, heading: str, sentence: str) -> Setup:
        """The setup of the section that holds a sentence.

        Outside the sections of experiments only the sentence itself counts.
        """
        if (heading, sentence) not in self._made:
            tables = [label for label in tables_cited(sentence) if label in self._labels]
            if section := self.section(heading, sentence):
                tables = [*self._tables(section), *tables]
                prose = [p for p in self._prose if p.section == heading and p.text in section.text]
            else:
                prose = [p for p in self._prose if p.text in sentence or sentence in p.text][:1]
            self._made[heading, sentence] = self._setup(prose, tables)
        return self._made[heading, sentence]

    def section(self, heading: str, sentence: str) -> Section | None:
        """The section of experiments with this heading. The sentence tells namesakes apart."""
        alike = [section for section in self._sections if section.heading == heading]
        return max(alike, key=lambda section: sentence in section.text, default=None)

    def _setup(self, prose: Sequence[Passage], tables: Sequence[str]) -> Setup:
        cells = [p for label in tables for p in self._passages if p.table == label]
        passages = [*cells, *prose]
        text = "\n".join(passage.text for passage in passages)

        def named(entry: Entry) -> Named | None:
            places = (p.place for p in passages if entry.is_named_in(p.text))
            place = next(places, None) if entry.is_named_in(text) else None
            return Named(name=entry.name, place=place) if place else None

        entries = (entry for kind in SETUP_NAMES for entry in self.experiments.entries(kind))
        names = tuple(filter(None, map(named, entries)))
        return Setup(node_id="", names=names, tables=tuple(dict.fromkeys(tables)))

    def _tables(self, section: Section) -> list[str]:
        """Those that it discusses most, or else those that it cites. The appendix's come last."""
        cited = self._cited[self._sections.index(section)]
        labels = [label for label in (*cited, *self._labels) if label in self._labels]
        in_body = [label for label in labels if self._labels[label] not in self._appendices]
        own = [label for label in in_body if self._home(label) is section]
        return (
            own
            or [label for label in in_body if label in cited]
            or [label for label in labels if label in cited]
        )

    def _home(self, label: str) -> Section | None:
        """The section that cites a table most. Where none does, the one that it is printed in."""
        ties = []
        for section, cited in zip(self._sections, self._cited, strict=True):
            is_discussed = cited[label] > 0 and not is_set_up(section.heading)
            is_stray = section.heading == self._labels[label] and label not in self._cited_anywhere
            ties.append((is_discussed, cited[label], is_stray))
        return self._sections[ties.index(max(ties))] if any(max(ties)) else None

    @cached_property
    def _labels(self) -> dict[str, str]:
        """The heading that each table is printed under, by label."""
        return {table.label: table.section for table in self.paper.tables if table.label}

    @cached_property
    def _appendices(self) -> set[str]:
        body = {section.heading for section in self.paper.body}
        return {section.heading for section in self.paper.sections} - body

    @cached_property
    def _cited_anywhere(self) -> set[str]:
        return {label for section in self.paper.sections for label in tables_cited(section.text)}

    @cached_property
    def _passages(self) -> Sequence[Passage]:
        return read_names(self.paper, WEIGHTS).evidence.passages

    @cached_property
    def _prose(self) -> list[Passage]:
        return [passage for passage in self._passages if passage.form == "prose"]
