"""Linking the citations in a paper's sentences to its reference list."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from graphmind.core.reading.names import surname
from graphmind.core.reading.years import YEAR
from graphmind.core.records.paper import Citation, Reference, Section
from graphmind.core.support.text import fold, sentences

Link = tuple[str, str]  # A reference's id, and the marker that points to it.
Finder = Callable[[str], Iterable[Link]]

MAX_SENTENCE_CHARACTERS = 1_500  # A longer one is a table or a formula, and is cut to the marker.
_LONGEST_RANGE = 50
_FAR_OUTSIDE = 2  # Times the length of the list, whose last entries may have been missed.
_BRACKETS = re.compile(r"\[([^\[\]]{1,300})\]")
_PARENTHESES = re.compile(r"(?:(?<=[\w)\]”\"’%.,] )|(?<=\))|(?<=[a-z]{3}))\((\d[\d,;–\- ]{0,80})\)")
# "tried.¹", and pandoc's "tried^2–4^" and "tried^(2–4)". A power follows a letter or a digit.
_RAISED = re.compile(
    r"(?:(?<=[^\W\d]{2})|(?<=[.,;:)”]))([¹²³⁴-⁹][⁰¹²³⁴-⁹,⁻–-]*|\^\(?\d[\d,–-]*[)^])"
)
RAISED_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_NUMBERED_THING = re.compile(r"\b(?i:eqn?s?\.?|equations?|problem|step|in|from|by|of|and|to) $")
_MATHS_BEFORE = re.compile(r"(?:[∈=×⊂⊆∼^_] ?|(?<![\w-])[^\W\d]|\b(?:range|interval|shape|size) )$")
_RANGE = re.compile(r"(\d{1,4}) ?(?:[-–—−]|--) ?(\d{1,4})")
_YEARS = re.compile(rf"(?<![\w.])({YEAR})([a-z](?: ?[,;] ?[a-z](?![\w.]))*)?(?!\w)")
_NAME_WORD = re.compile(r"&|\w[^\s,()\[]*")
_NAMED_WORK = re.compile(
    rf"\b([A-Z][^\W\d]+)(?: et al\.?| (?:and|&) [A-Z][^\W\d]+),? (?:\({YEAR}[a-z]?\)|{YEAR})"
)
_MAY_CITE = re.compile(rf"[\[^¹²³⁴-⁹]|\(\d|{YEAR}")


def link_citations(
    sections: Sequence[Section], references: Sequence[Reference]
) -> tuple[Reference, ...]:
    """The references, each with the sentences that cite it."""
    passages = [
        (section.heading, sentence)
        for section in sections
        for text in (section.heading, section.text, *section.asides)
        for paragraph in text.split("\n\n")
        if _MAY_CITE.search(paragraph)
        for sentence in split_passage(paragraph)
    ]
    labels = {_label(r.id): r.id for r in references if not r.id.startswith("ref-")}
    by_name = _AuthorYears(references).find
    found = _collect(passages, [by_name, partial(_bracketed, labels=labels)])
    for finder in (_parenthesised, _raised):  # Perhaps the brackets were only maths.
        if labels and len(found) < 0.6 * len(references):
            other = _collect(passages, [by_name, partial(finder, labels=labels)])
            found = other if len(other) >= 1.5 * len(found) + 1 or not found else found
    return tuple(r.but(citations=tuple(found[r.id].values())) for r in references)


def unlisted_citations(sections: Sequence[Section], references: Sequence[Reference]) -> list[str]:
    """The works that the text plainly cites, and that the list lacks."""
    text = " ".join(section.text for section in sections)
    if any(reference.id.isdecimal() for reference in references):
        ids = {reference.id for reference in references}
        cited = re.findall(r"[a-z]{2} \[([1-9]\d{0,2})\]", text)
        return [f"[{number}]" for number in dict.fromkeys(cited) if number not in ids]
    find, unlinked = _AuthorYears(references).find, {}
    for match in _NAMED_WORK.finditer(text):
        earlier = re.sub(YEAR, "", text[max(match.start() - 80, 0) : match.start()])  # More names.
        if not any(find(earlier + match[0])):
            unlinked[match[1]] = match[0]
    return list(unlinked.values())


def split_passage(text: str) -> list[str]:
    """The sentences of prose, or the rows of a Markdown table."""
    return text.splitlines() if text.startswith("|") else sentences(text)


def citation(sentence: str, marker: str, section: str) -> Citation:
    if len(sentence) > MAX_SENTENCE_CHARACTERS:
        start = max(0, sentence.find(marker) - MAX_SENTENCE_CHARACTERS // 2)
        sentence = sentence[start : start + MAX_SENTENCE_CHARACTERS].strip()
    return Citation(sentence=sentence, marker=marker, section=section)


def _collect(
    passages: Sequence[tuple[str, str]], finders: Sequence[Finder]
) -> dict[str, dict[str, Citation]]:
    found: dict[str, dict[str, Citation]] = defaultdict(dict)
    for heading, sentence in passages:
        for id, marker in (link for find in finders for link in find(sentence)):
            found[id].setdefault(sentence, citation(sentence, marker, heading))
    return found


def _label(text: str) -> str:
    """A label without spaces and signs, as converters write the plus of "ABC+12" in many ways."""
    return re.sub(r"[\W_]", "", text)


def _bracketed(sentence: str, labels: dict[str, str]) -> Iterator[Link]:
    joined = re.sub(r"\] ?([-–]) ?\[", lambda gap: gap[1].center(len(gap[0])), sentence)  # [3]–[5]
    for group in _BRACKETS.finditer(joined):
        if not _MATHS_BEFORE.search(joined[max(0, group.start() - 10) : group.start()]):
            marker = sentence[group.start() : group.end()]
            yield from ((id, marker) for id in _listed(group[1], labels))


def _parenthesised(sentence: str, labels: dict[str, str]) -> Iterator[Link]:
    for group in _PARENTHESES.finditer(sentence):
        if not _NUMBERED_THING.search(sentence[: group.start()].rsplit(" ", 2)[-2] + " "):
            yield from ((id, group[0]) for id in _listed(group[1], labels))


def _raised(sentence: str, labels: dict[str, str]) -> Iterator[Link]:
    for group in _RAISED.finditer(sentence):
        numbers = group[1].translate(RAISED_DIGITS).strip("^()")
        yield from ((id, group[0]) for id in _listed(numbers, labels))


def _listed(group: str, labels: dict[str, str]) -> list[str]:
    """The ids in "3-5, 9" or "see 4, Theorem 2". Numbers far outside the list mean maths."""
    ids = []
    for item in re.split(r"[,;]", re.sub(r"^\s*(?:see|e\.g\.|cf\.)[ ,]*", "", group)):
        item = re.sub(r"(?<=\d): ?\d+$|•+", "", item).strip()  # "9:12" names a page.
        if (span := _RANGE.fullmatch(item)) and 0 < int(span[2]) - int(span[1]) <= _LONGEST_RANGE:
            wanted = [str(number) for number in range(int(span[1]), int(span[2]) + 1)]
        else:
            wanted = item.split() if re.fullmatch(r"[\d ]+", item) else [item]
        for label in wanted:
            if re.fullmatch(r"0|[-−]\s?[\d.]+|\d*\s?\.\s?\d+", label):
                return []
            if _label(label) in labels:
                ids.append(labels[_label(label)])
            elif label.isdecimal() and len(label) < 4 and int(label) > _FAR_OUTSIDE * len(labels):
                return []
    return ids


class _AuthorYears:
    """Finds each year, then reads the names before it."""

    def __init__(self, references: Sequence[Reference]) -> None:
        self._by_name: dict[tuple[int | None, str], list[Reference]] = defaultdict(list)
        for reference in references:
            for name in _cited_as(reference):
                self._by_name[reference.year, name].append(reference)

    def find(self, sentence: str) -> Iterator[Link]:
        start = end = previous = 0
        for match in _YEARS.finditer(sentence):
            if sentence[previous : match.start()].strip(",;/ ") or not previous:  # "2019; 2020"
                start, end = max(previous, match.start() - 120), match.start()
                start += sentence[start:end].rfind(";") + 1
            previous = match.end()
            words = list(_NAME_WORD.finditer(sentence, start, end))[-10:]
            candidates, first = self._named([word[0] for word in words], int(match[1]))
            for letter in re.findall("[a-z]", match[2] or "") or [""]:
                if candidates and (reference := _lettered(candidates, letter)):
                    marker = sentence[words[first].start() : match.end()]
                    closing = sentence[match.end() : match.end() + 1]
                    unclosed = marker.count("(") > marker.count(")") and closing == ")"
                    yield reference.id, marker + closing * unclosed

    def _named(self, words: list[str], year: int) -> tuple[list[Reference], int]:
        """The references that best fit the words before a year, and where the names begin."""
        folded = [fold(re.sub(r"['’]s$", "", word)) for word in words]
        found: list[Reference] = []
        best = first = 0
        for place in range(len(words)):
            for length in (1, 2, 3):  # An accent or a line end may have split the surname.
                name, after = "".join(folded[place : place + length]), folded[place + length :]
                for reference in self._by_name.get((year, name), ()) if name else ():
                    fit = _fit(reference, after)
                    if fit > best:
                        best, found, first = fit, [], place
                    if fit == best > 0 and reference not in found:
                        found.append(reference)
        return found, first


def _cited_as(reference: Reference) -> set[str]:
    """The first surname, or the opening words of an entry by a group or by nobody."""
    names = {fold(surname(name)) for name in reference.authors[:1]}
    if len(reference.authors) < 2:
        opening = re.split(r"[.,:(]", reference.raw or reference.title, maxsplit=1)[0]
        names.add(fold(opening))
    return names


def _fit(reference: Reference, after: list[str]) -> int:
    """How well the words after the first surname match the other authors: 0 is not at all."""
    others = [fold(surname(name)) for name in reference.authors[1:6]]
    rest = "".join(after)
    if not rest:
        return 1 if others else 3
    if rest in ("etal", "andcolleagues", "andothers", "andcoworkers"):
        return 4 if len(others) > 1 or reference.et_al else 2
    if others and others[0] in rest and rest.endswith(("etal", others[-1])):
        return 6 if rest.endswith("etal") or len(after) < 3 * len(others) + 2 else 0
    return 2 if others and after[0] in ("and", "") and len(after) <= 3 else 0


def _lettered(candidates: list[Reference], letter: str) -> Reference | None:
    """The entry printed as 2020b, or else the second of that author and year. Never 2020a."""
    for reference in candidates:
        if re.search(rf"\b{reference.year}{letter}\b", reference.raw):
            return reference
    guess = candidates[min(ord(letter or "a") - ord("a"), len(candidates) - 1)]
    return None if letter and re.search(rf"\b{guess.year}[a-z]\b", guess.raw) else guess
