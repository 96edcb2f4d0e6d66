"""What a printed reference list is like in any format: its labels, and what counts as an entry."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from graphmind.core.reading.citations import link_citations
from graphmind.core.reading.names import looks_like_names, opens_with_people
from graphmind.core.reading.references import MAX_REFERENCES, parse_reference
from graphmind.core.reading.years import YEAR
from graphmind.core.records.paper import Reference, Section
from graphmind.core.support.errors import BadInput

# "[12]", "[KW17]" or "[Knu]", and "12." or "(12)".
BRACKETED = re.compile(
    r"\[ ?(\d{1,4}|(?=[^\]]{0,14}[A-Za-z][^\]]{0,14}\d)[^\[\]]{2,14}?"
    r"|[A-Z]\w{1,3}(?:\+\w?)?) ?\]:? ?"
)
COUNTED = re.compile(r"\(?(\d{1,3})(?:[.)]?•* (?=\D)|[.)](?=[A-Z]))")
DATED = re.compile(
    rf"(?i){YEAR}|http|www\.|arXiv|n\. ?d\.|in press|to appear|forthcoming|under review"
    r"|in preparation|submitted|unpublished|personal communication"
)
# Stands for the authors of the entry before.
SAME_AUTHORS = re.compile(r"(?:[—–_―─-] ?){2,}|[—―⸺⸻][.,: ]|[Ii]dem\b")
_LONGEST_STEP = 3  # From one number to the next, since a label or two may be lost.
_SHORTEST_ENTRY, _LONGEST_UNDATED = 20, 400  # Characters.


class Label(NamedTuple):
    id: str
    length: int  # In the line that it opens.


def find_labels(
    lines: Sequence[str], style: re.Pattern[str], in_order: bool = True
) -> dict[int, Label]:
    """By the index of their line. The first label says whether the list is numbered."""
    found = {index: match for index, line in enumerate(lines) if (match := style.match(line))}
    first = next((match[1] for match in found.values()), "")
    numbered = first.isdecimal()
    found = {i: m for i, m in found.items() if m[1].replace(" ", "").isdecimal() == numbered}
    kept = _counting(found, lines) if numbered and in_order else found
    return {index: Label(found[index][1].replace(" ", ""), found[index].end()) for index in kept}


def is_entry(text: str) -> bool:
    """Whether text without a label is a reference, and not a note that strayed into the list."""
    named = opens_with_people(text) or bool(SAME_AUTHORS.match(text))
    undated = named and ". " in text and len(text) < _LONGEST_UNDATED
    return len(text) > _SHORTEST_ENTRY and bool(undated or DATED.search(text))


def is_numbered_list(entries: Sequence[tuple[str, str]]) -> bool:
    """Whether numbered items with no heading are references, and not steps, notes or rows."""
    if len(entries) < 3 or entries[0][0] != "1":
        return False
    dated = (parse_reference(text, "") for _, text in entries if DATED.search(text))
    cited = sum(looks_like_names(", ".join(reference.authors)) for reference in dated)
    return cited > 0.6 * len(entries)


def to_references(entries: Iterable[tuple[str, str]]) -> list[Reference]:
    """From each entry's label and text. One without a label is named by its place."""
    entries = list(entries)
    if len(entries) > MAX_REFERENCES:
        raise BadInput(
            f"The paper lists more than the limit of {MAX_REFERENCES:,} references. "
            "Shorten the list, or save the paper's own pages as a new file."
        )
    by_id: dict[str, str] = {}
    for label, text in entries:
        by_id.setdefault(label or f"ref-{len(by_id) + 1}", text)
    references: list[Reference] = []
    for id_, text in by_id.items():
        reference = parse_reference(text, id_)
        if references and (dash := SAME_AUTHORS.match(text)):
            reference = _by_same_authors(references[-1], text[dash.end() :]).but(id=id_, raw=text)
        references.append(reference)
    return references


def linked_references(
    entries: Sequence[tuple[str, str]], sections: Sequence[Section]
) -> tuple[Reference, ...]:
    """With their citing sentences. A supplement may have a list that counts from 1 again."""
    labels = [label for label, _ in entries]
    again = next((i for i, label in enumerate(labels) if i and label == labels[0] == "1"), None)
    if again is None or entries[again] == entries[0]:
        return link_citations(sections, to_references(entries))
    main = [section for section in sections if section.kind != "appendix"]
    supplement = [section for section in sections if section.kind == "appendix"]
    own = link_citations(supplement, to_references(entries[again:]))
    return (
        *link_citations(main, to_references(entries[:again])),
        *(reference.but(id=f"S{reference.id}") for reference in own),
    )


def _by_same_authors(before: Reference, rest: str) -> Reference:
    """Read what follows a dash as if a name stood there. It may go on with further authors."""
    reference = parse_reference(f"Roe, A.{'' if rest[:1] in ',:' else ' '}{rest.lstrip('. ')}", "")
    further = reference.authors[1:]
    return reference.but(authors=(*before.authors[:1], *further) if further else before.authors)


def _counting(found: dict[int, re.Match[str]], lines: Sequence[str]) -> list[int]:
    """The lines whose numbers count up. A wrapped line can start like a label too."""
    places, numbers = list(found), [int(match[1]) for match in found.values()]
    kept, last = [], numbers[0] - 1
    for at, (index, number) in enumerate(zip(places, numbers, strict=True)):
        ahead = numbers[at + 1 : at + 4]
        if number == last + 1:
            again = ahead[:1] == [number]
            is_label = not again or _opens_entry(index, found, lines) >= _opens_entry(
                places[at + 1], found, lines
            )
        elif number == 1:  # A supplement's own list.
            is_label = last > 1 and ahead[:1] == [2] and last + 1 not in ahead[:2]
        else:
            is_label = 0 < number - last <= _LONGEST_STEP and last + 1 not in ahead
        if is_label:
            kept.append(index)
            last = number
    return kept


def _opens_entry(index: int, found: dict[int, re.Match[str]], lines: Sequence[str]) -> int:
    """How many signs there are that an entry starts at a line."""
    after_end = not index or lines[index - 1].endswith(".")
    return after_end + 2 * opens_with_people(lines[index][found[index].end() :])
