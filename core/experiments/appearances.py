"""Finds the cited works that appear in a paper's tables, captions or experiments."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from graphmind.core.experiments.candidates import Candidate
from graphmind.core.experiments.links import cited_after
from graphmind.core.experiments.names import CLASSES, Names
from graphmind.core.experiments.passages import key_of
from graphmind.core.language.sections import section_roles
from graphmind.core.records.neighbours import Work
from graphmind.core.works.names import (
    cited_name,
    is_coined,
    is_generic_name,
    short_name,
    title_name,
)

_POSSIBLE = 0.15  # A name in the abstract is a term of the field, unless this likely an entry.


def appearing(names: Names, works: Mapping[str, Work]) -> set[str]:
    """The ids of those cited in a table or caption, or named in one or in an experiment.

    An appendix of experiments counts too.
    """
    evidence = names.evidence
    sections = [s for s in evidence.paper.sections if s.kind in ("body", "appendix")]
    roles = zip(sections, section_roles(sections), strict=True)
    headings = {section.heading for section, role in roles if role == "experiments"}
    asides = (p for p in evidence.passages if p.form not in ("prose", "heading"))
    found = {id for passage in asides for word in passage.words for id in word.cites}
    for candidate, id in _names_of_works(names, works):
        if any(s.passage.is_experimental or s.passage.section in headings for s in candidate.spans):
            found.add(id)
    return found


def _names_of_works(names: Names, works: Mapping[str, Work]) -> Iterator[tuple[Candidate, str]]:
    """Each candidate that names a work, and is no term such as "LLM" or "pruning"."""
    evidence, paper = names.evidence, names.evidence.paper
    titled: dict[str, set[str]] = defaultdict(set)
    given: dict[str, set[str]] = defaultdict(set)
    for reference in paper.references:
        titled[key_of(title_name(reference.title))].add(reference.id)
        proposed = short_name(works[reference.id]) if reference.id in works else ""
        for name in filter(None, (proposed, *map(cited_name, reference.citations))):
            given[key_of(name)].add(reference.id)
    is_own = names.probabilities.argmax(axis=1) == CLASSES.index("own")
    may_be_entry = names.probabilities[:, 1 : CLASSES.index("own")].sum(axis=1) > _POSSIBLE
    for i, candidate in enumerate(evidence.candidates):
        name, family = candidate.name, candidate.name.partition("-")[0]
        if is_generic_name(name) or is_own[i]:
            continue
        ids = set()
        if is_coined(name) or not any(map(str.islower, candidate.spellings)):
            ids |= titled[candidate.key]
        if is_coined(family) and not is_generic_name(family):  # "SnapKV-7B" is SnapKV.
            ids |= titled[key_of(family)]
        if is_coined(name) and (name not in paper.abstract or may_be_entry[i]):
            ids |= given[candidate.key]
            if (linked := evidence.references[i]) and any(map(cited_after, candidate.spans)):
                ids.add(linked)
        yield from ((candidate, id) for id in ids)
