"""Links a name to its abbreviation, and to the reference that it stands for."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from graphmind.core.experiments.candidates import FUNCTION_WORDS, Candidate, Span
from graphmind.core.experiments.passages import key_of, split_words
from graphmind.core.records.paper import Reference
from graphmind.core.works.names import cited_name, is_coined, title_name


def abbreviations(candidates: Sequence[Candidate]) -> list[tuple[int, int]]:
    """The indexes of a long form and its abbreviation, for each "Long Form (LF)" or the reverse."""
    ending: dict[tuple[int, int], list[tuple[int, Span]]] = defaultdict(list)
    bracketed = []
    for i, candidate in enumerate(candidates):
        for span in candidate.spans:
            words = span.passage.words
            ending[id(span.passage), span.end].append((i, span))
            is_closed = span.end < len(words) and not words[span.end].key
            if span.start > 1 and words[span.start - 1].text == "(" and is_closed:
                bracketed.append((i, span))
    pairs = set()
    for inside, span in bracketed:
        end = span.start - 1 - bool(span.passage.words[span.start - 2].cites)
        before = sorted(ending.get((id(span.passage), end), ()), key=lambda pair: -pair[1].start)
        for outside, other in before:
            if _abbreviates(span.text, other):
                pairs.add((outside, inside))
                break
            if _abbreviates(other.text, span):
                pairs.add((inside, outside))
                break
    return sorted(pairs)


def _abbreviates(short: str, long: Span) -> bool:
    """Whether its letters come in order in the long form, with a word for nearly every capital."""
    letters, spelt = key_of(short), key_of(long.text)
    parts = [part for part in long.text.replace("-", " ").split() if part not in FUNCTION_WORDS]
    capitals = sum(map(str.isupper, short))
    if capitals < 2 or len(parts) < min(capitals - 1, 3) or len(spelt) < 1.5 * len(letters):
        return False
    rest = iter(spelt)
    return letters[0] == spelt[0] and all(letter in rest for letter in letters if letter.isalpha())


def reference_votes(
    candidates: Sequence[Candidate],
    references: Sequence[Reference],
    pairs: Sequence[tuple[int, int]],
) -> list[Counter[str]]:
    """For each candidate, the evidence that it is the name of each reference. Two is a link.

    A marker right after the name counts, and so does a title that has the name or its initials.
    """
    titled: dict[str, dict[str, int]] = defaultdict(dict)
    given: dict[str, Counter[str]] = defaultdict(Counter)
    for reference in references:
        for name in filter(None, map(cited_name, reference.citations)):
            given[key_of(name)][reference.id] = 2
        for key, weight in _title_keys(reference.title):
            titled[key][reference.id] = max(weight, titled[key].get(reference.id, 0))
    votes = [_votes(c, titled.get(c.key, {}), given.get(c.key, Counter())) for c in candidates]
    for long, short in pairs:
        votes[long] = votes[short] = votes[long] | votes[short]
    return votes


def _votes(candidate: Candidate, in_titles: dict[str, int], given: Counter[str]) -> Counter[str]:
    found: Counter[str] = Counter()
    for cites in filter(None, map(cited_after, candidate.spans)):
        found.update(dict.fromkeys(filter(None, cites), 2 if len(cites) == 1 else 1))
    found |= given
    is_distinct = is_coined(candidate.name) and len(in_titles) == 1
    for id, weight in in_titles.items():
        if id in found or (weight > 2 and not candidate.name.islower()):
            found[id] += weight + 1
        elif is_distinct and (weight > 1 or len(candidate.key) > 2):
            found[id] += 2
    return found


def linked_reference(votes: Counter[str]) -> str | None:
    return next((id for id, count in votes.most_common(1) if count > 1), None)


def cited_after(span: Span) -> tuple[str, ...]:
    """The references cited after a name, as in "X [1]", "the X score [1]" or "X of [1]"."""
    for i, word in enumerate(span.passage.words[span.end : span.end + 3]):
        if word.cites:
            return word.cites
        is_noun = i == 0 and word.text.islower() and word.key not in FUNCTION_WORDS
        gives_credit = word.text in ("of", "by") and is_coined(span.text)
        if not (is_noun or gives_credit or word.text in "()[];"):
            break
    return ()


def _title_keys(title: str) -> Iterator[tuple[str, int]]:
    """What a title may be called: 3 for the name before its colon, 2 a phrase, 1 initials."""
    if name := title_name(title):
        yield key_of(name), 3
    keys = [key for key in map(key_of, split_words(title)[:30]) if key]
    for start in range(len(keys)):
        for end in range(start + 1, min(start + 4, len(keys)) + 1):
            yield "".join(keys[start:end]), 2
    parts = [
        p
        for p in title.partition(":")[0].lower().replace("-", " ").split()
        if p not in FUNCTION_WORDS
    ]
    initials = "".join(part[0] for part in parts)
    for length in range(2, 6):
        yield initials[:length], 1
        yield initials[-length:], 1
