"""All that the checks may look at, and searches of the paper's whole text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from graphmind.core.experiments.results import Comparison, read_results
from graphmind.core.language.cues import OFFER, cue
from graphmind.core.language.sections import section_roles
from graphmind.core.records.experiments import Entry, Experiments, Mention
from graphmind.core.records.neighbours import Candidate
from graphmind.core.records.paper import Paper, Section
from graphmind.core.records.policy import SubmissionDate
from graphmind.core.records.tables import PaperTable
from graphmind.core.support.text import shorten

_APPENDIX = cue(r"appendix|appendices|supplementary|supplemental")
_DECIMAL = re.compile(r"\d\.\d")
_NUMBERS_IN_A_TABLE = 8


@dataclass(frozen=True)
class Submission:
    paper: Paper
    experiments: Experiments
    candidates: Sequence[Candidate]  # Without the works that the reviewer dismissed.
    submitted: SubmissionDate

    @cached_property
    def comparisons(self) -> tuple[Comparison, ...]:
        """Those in a numbered table of the main text, but for ablations."""
        appendix = {section.heading for section in self.appendices}
        found = read_results(self.paper.tables, self.experiments)
        main = (c for c in found if c.table.label and c.table.section not in appendix)
        return tuple(c for c in main if "ablation" not in c.table.caption.lower())

    @cached_property
    def earlier(self) -> list[Candidate]:
        """The works that are known to have come first, the most similar first."""
        known = (candidate for candidate in self.candidates if candidate.timing == "earlier")
        return sorted(known, key=lambda candidate: -candidate.similarity)

    def is_concurrent(self, baseline: Entry) -> bool:
        cited = (c for c in self.candidates if c.cited and c.reference_id == baseline.reference_id)
        return any(not candidate.came_first for candidate in cited)

    @property
    def proposes_method(self) -> bool:
        """Whether it measures a method of its own against others, as a study does not."""
        named = self.experiments.own and self.experiments.baselines
        return bool(named and OFFER.search(self.paper.abstract))

    @cached_property
    def appendices(self) -> list[Section]:
        return [section for section in self.paper.sections if section.kind == "appendix"]

    @cached_property
    def experiment_sections(self) -> list[Section]:
        roles = zip(self.paper.body, section_roles(self.paper.body), strict=True)
        return [section for section, role in roles if role == "experiments"]

    @cached_property
    def text(self) -> str:
        """The whole paper but for its references and a venue's checklist."""
        return "\n".join([self.paper.abstract, self._text_of([*self.paper.body, *self.appendices])])

    @cached_property
    def experimental_text(self) -> str:
        """The experiments and the appendices, with every table and caption."""
        sections = (*self.experiment_sections, *self.appendices)
        asides = (aside for section in self.paper.body for aside in section.asides)
        return "\n".join([self._text_of(sections), *asides])

    @cached_property
    def has_its_tables(self) -> bool:
        return has_its_tables(self.paper)

    @cached_property
    def scope(self) -> str:
        """How far a search of the paper went, to follow "in the text, tables or captions"."""
        if has_read_appendix(self.paper):
            return ", appendices included"
        if _APPENDIX.search(self.text):
            return " (I have not seen any separate supplement)"
        return ""

    def _text_of(self, sections: Sequence[Section]) -> str:
        parts = [part for s in sections for part in (s.heading, s.text, *s.asides)]
        return "\n".join([*parts, *map(table_text, self.paper.tables)])


def has_its_tables(paper: Paper) -> bool:
    """Whether most tables can be searched. A picture, or a converter, may have lost them."""
    sections = {section.heading: section for section in paper.sections}

    def is_there(table: PaperTable) -> bool:
        asides = sections[table.section].asides if table.section in sections else ()
        return bool(table.rows) or len(_DECIMAL.findall("".join(asides))) >= _NUMBERS_IN_A_TABLE

    return 2 * sum(map(is_there, paper.tables)) >= len(paper.tables)


def has_read_appendix(paper: Paper) -> bool:
    """Whether an appendix came with its contents, and not only as a heading."""
    return any(s.kind == "appendix" and (len(s.text) > 1000 or s.asides) for s in paper.sections)


def table_text(table: PaperTable) -> str:
    return "\n".join([table.caption, *map(" | ".join, (*table.header, *table.rows))])


def table_place(table: PaperTable) -> Mention:
    text = shorten(table.caption, 400)
    return Mention(text=text, section=table.section, page=table.page, table=table.label)
