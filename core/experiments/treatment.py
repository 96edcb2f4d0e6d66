"""How a paper treats a work that it cites: compares with it, discusses it, or only mentions it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from graphmind.core.language.sections import Role, section_roles
from graphmind.core.records.neighbours import Treatment, Work
from graphmind.core.records.paper import Citation, Paper
from graphmind.core.support.text import sentences, squeeze
from graphmind.core.works.names import cited_name, is_generic_name, proposed_name, title_name
from graphmind.core.works.references import as_work

_BASELINES = re.compile(r"baseline|compar(ed|ing) (method|model)|competitor", re.I)
_COMPARING = re.compile(
    r"\b(baselines?|compar(e[sd]?|ing|isons?)|outperform\w*|surpass\w*|against|versus|vs|beats?"
    r"|competit\w+|(better|worse|faster|higher|lower) than)\b",
    re.I,
)
_OWN_COMPARISON = re.compile(
    r"\bwe (\w+ ){0,2}(compare|outperform|benchmark)\b|\b(as|our) (\w+ ){0,2}baselines?\b", re.I
)
_RIVAL = re.compile(r"\b(baselines?|compar\w+|outperform\w*|against|methods|approaches)\b", re.I)
_EQUIPMENT = re.compile(
    r"\b(data ?sets?|benchmarks?|corpus|corpora|suite|environments?|metrics?|measure[sd]?"
    r"|backbones?|base models?|pre-?trained|optimi[sz]er|implemented)\b",
    re.I,
)
_CONTRAST = re.compile(
    r"\b(unlike|in contrast|differs?|different from|closest|most (similar|related|relevant)"
    r"|build(s|ing)? (up)?on|inspired by|we (follow|adopt|extend|generali[sz]e))\b",
    re.I,
)
_FIGURES = re.compile(r"\d\.\d+\W+\d+\.\d+\W+\d+\.\d")


def treatments(paper: Paper, works: Mapping[str, Work]) -> dict[str, Treatment]:
    """How the paper treats each reference, by id. `works` has the records that were found."""
    rules = _Rules(paper)
    return {r.id: rules.of(works.get(r.id) or as_work(r), r.citations) for r in paper.references}


@dataclass(frozen=True)
class _Rules:
    paper: Paper

    def of(self, work: Work, citations: Sequence[Citation]) -> Treatment:
        names = self._names(work, citations)
        if any(map(self._compares, citations)) or self._is_rival(names, citations):
            return "compared"
        times = max([len(citations), *map(self._prose.count, names)])
        return "discussed" if times > 2 or any(map(self._singles_out, citations)) else "mentioned"

    def _singles_out(self, citation: Citation) -> bool:
        """Whether the sentence is about this work, rather than listing it or leaning on it."""
        company, (before, after) = self._works_cited[citation.sentence], _around(citation)
        if _CONTRAST.search(citation.sentence):
            return company <= 3
        if citation.section in self._experiments:
            return False
        is_subject = len(before.split()) < 9 and len(after.split()) > 6
        in_related_work = citation.section in self._related_work
        return company <= 2 and (is_subject or (in_related_work and company == 1))

    def _compares(self, citation: Citation) -> bool:
        if self._is_equipment(citation):
            return False
        if _OWN_COMPARISON.search(_around(citation)[0]) or _has_figures(citation.sentence):
            return True
        if citation.section not in self._experiments:
            return citation.sentence in self._tables
        return bool(_BASELINES.search(citation.section) or _COMPARING.search(citation.sentence))

    def _is_rival(self, names: set[str], citations: Sequence[Citation]) -> bool:
        if any(map(self._is_equipment, citations)):
            return False
        present = (re.escape(name) for name in names if name in self._comparisons)
        return any(re.search(rf"(?<![\w-]){name}(?!\w)", self._comparisons) for name in present)

    def _is_equipment(self, citation: Citation) -> bool:
        """Data sets, metrics and backbones stand in the tables too, but are not rivals."""
        if citation.section not in self._experiments or _has_figures(citation.sentence):
            return False
        before, after = _around(citation)
        said = f"{before} {' '.join(after.split()[:2])}"
        rival, equipment = (_last(cue, said) for cue in (_RIVAL, _EQUIPMENT))
        if rival != equipment:  # "We compare with A on the data sets B": the nearer cue decides.
            return equipment > rival
        return bool(_EQUIPMENT.search(citation.section)) and not _RIVAL.search(citation.section)

    def _names(self, work: Work, citations: Sequence[Citation]) -> set[str]:
        """What the work's title, its abstract and the citing sentences call it."""
        names = set(filter(None, map(cited_name, citations)))
        if (name := proposed_name(work.abstract)) and name not in self.paper.abstract:
            names.add(name)
        if name := title_name(work.title):
            # Bibliographies lose capitals, so the paper's own spelling is looked up.
            spellings = set(re.findall(re.escape(name), self._prose, re.I))
            names |= set() if name.lower() in spellings else spellings
        return {n for n in names if not is_generic_name(n) and n not in self.paper.title}

    @cached_property
    def _works_cited(self) -> Counter[str]:
        return Counter(c.sentence for r in self.paper.references for c in r.citations)

    @cached_property
    def _prose(self) -> str:
        return "\n".join(text for s in self.paper.sections for text in (s.text, *s.asides))

    @cached_property
    def _experiments(self) -> set[str]:
        baselines = {heading for heading in self._roles if _BASELINES.search(heading)}
        return self._headings("experiments") | (baselines - self._related_work)

    @cached_property
    def _related_work(self) -> set[str]:
        return self._headings("background")

    @cached_property
    def _roles(self) -> dict[str, Role]:
        sections = self.paper.sections
        return {s.heading: role for s, role in zip(sections, section_roles(sections), strict=True)}

    def _headings(self, role: Role) -> set[str]:
        return {heading for heading, its_role in self._roles.items() if its_role == role}

    @cached_property
    def _tables(self) -> str:
        """Tables of results, and captions that announce a comparison."""
        asides = (aside for section in self.paper.sections for aside in section.asides)
        return "\n".join(
            squeeze(aside) for aside in asides if _has_figures(aside) or _COMPARING.search(aside)
        )

    @cached_property
    def _comparisons(self) -> str:
        """The tables, and the sentences of the experiments that compare or are rows of figures."""
        texts = (s.text for s in self.paper.sections if s.heading in self._experiments)
        comparing = (
            sentence
            for text in texts
            for sentence in sentences(text)
            if _COMPARING.search(sentence) or _has_figures(sentence)
        )
        return "\n".join([self._tables, *comparing])


def _around(citation: Citation) -> tuple[str, str]:
    """The sentence before and after its marker."""
    before, _, after = citation.sentence.partition(citation.marker or "\n")
    return before, after


def _has_figures(text: str) -> bool:
    """Whether it holds a row of a table."""
    return bool(_FIGURES.search(text))


def _last(cue: re.Pattern[str], text: str) -> int:
    return max((match.start() for match in cue.finditer(text)), default=-1)
