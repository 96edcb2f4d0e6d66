"""Finds a paper's own methods: the sections that explain them, and a sentence for each."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import SupportsFloat

import numpy as np

from graphmind.core.engines.local.extraction.drafts import Draft, distinct
from graphmind.core.engines.local.extraction.outline import Line, Part, lines_of
from graphmind.core.engines.local.labels.headings import heading_label, is_specific
from graphmind.core.engines.local.labels.sentences import label_text
from graphmind.core.language.cues import OFFER, OWN, PERFORMANCE, cue
from graphmind.core.language.terms import terms
from graphmind.core.models.linear import Features, bag, load, tokenize, with_pairs
from graphmind.core.models.terms import shared_share
from graphmind.core.models.topics import WEIGHTS

MAX_METHODS = 5
OWN_SECTION = -0.2  # The least log-odds of a section on an own method.
# The least log-odds of a sentence that describes it. One without "we" may be textbook knowledge.
_DESCRIBES = {True: -0.3, False: 0.5}
_LINES_READ = 12  # A section says early what it does.
_CUT_SHORT = (" Eq.", " Alg.", " Algo.", " eq.", " Fig.", " Sec.")
# Such a heading names what is wrong, and the section's sentence names what is done about it.
_PROBLEM = cue(
    r"why|(observation|limitation|issue|challenge|problem|pitfall)s? (of|on|in|with)|lack of",
    r"in(appropriate|adequate|sufficient|consistent|efficient)|unrealistic",
)
_RESULT = cue(PERFORMANCE.pattern, r"(show|find|observe|demonstrate|reveal)s? that")
_OTHERS = cue(r"they|their|the authors|et al|(19|20)\d\d[a-z]?(?=\))", r"\[\d+(, ?\d+)*\]")


def find_methods(
    parts: Sequence[Part], claims: Sequence[Draft], name: str, weights: Path = WEIGHTS
) -> list[Draft]:
    """One for each section that explains an own method.

    A paper without such a section gets one from its summary, so that its claims lead somewhere.
    """
    sections = list(described_methods(parts, name, weights))
    headed = [
        Draft(label_text(lines[0].text, name) if _PROBLEM.match(heading) else heading, lines[0])
        for part, lines in sections
        if (heading := _telling_heading(part, name))
    ]
    if len(headed) < 2:  # Otherwise a section called "Method" only leads into the others.
        headed += [Draft(label_text(lines[0].text, name), lines[0]) for _, lines in sections]
    return distinct(headed, MAX_METHODS) or [_from_summary(parts[0], claims, name, weights)]


def described_methods(
    parts: Sequence[Part], name: str, weights: Path = WEIGHTS
) -> Iterator[tuple[Part, list[Line]]]:
    """Each section on an own method, with the sentences that describe it. The best first."""
    sections = section_features(parts, name)
    odds = load("method_sections", weights).log_odds(sections.values())
    for score, index in sorted(zip(odds, sections, strict=True), reverse=True):
        if score <= OWN_SECTION:
            break
        if lines := describing(parts[index], parts[0].text, name, weights, leeway=score):
            yield parts[index], lines


def describing(part: Part, abstract: str, name: str, weights: Path, leeway: float) -> list[Line]:
    """A section's sentences that say what the authors' method does, the best first.

    `leeway` is added to their log-odds: the surer the section, the less a sentence has to show.
    """
    rows = sentence_features(part, abstract, name)
    odds = dict(zip(rows, load("method_sentences", weights).log_odds(rows.values()), strict=True))
    likely = (line for line in rows if odds[line] + leeway > _DESCRIBES[_is_own(line.text, name)])
    return sorted(likely, key=lambda line: -odds[line] - shared_share(part.heading, line.text))


def section_features(parts: Sequence[Part], name: str) -> dict[int, Features]:
    """For each section that could explain a method, by its index: its words, voice and place."""
    summary = lines_of(parts, "abstract", "introduction")
    claimed = " ".join(line.text for line in summary if _is_own(line.text, name))
    rows: dict[int, Features] = {}
    for i, part in enumerate(parts):
        if part.role in ("abstract", "introduction", "conclusion") or not part.lines:
            continue
        texts = [line.text for line in part.lines[:30]]
        heading, opening = tokenize(part.heading), tokenize(" ".join(texts[:4]))
        earlier = {p.role for p in parts[:i]}
        leads_in = any(following.level > part.level for following in parts[i + 1 : i + 2])
        parent = next((p.heading for p in reversed(parts[:i]) if p.level < part.level), "")
        length = max(len(part.lines), 1 if leads_in else 4)  # Only a lead-in is too short.
        flags = [
            f"role {part.role}",
            f"role {part.role} after {parts[i - 1].role}",
            f"after experiments {'experiments' in earlier} method {'method' in earlier}",
            f"sentences {int(np.log2(length))} leads in {leads_in}",
            f"heading terms {min(len(terms(part.heading)), 4)}",
        ]
        shares: dict[str, SupportsFloat] = {
            "own": np.mean([_is_own(text, name) for text in texts]),
            "others": np.mean([bool(_OTHERS.search(text)) for text in texts]),
            "performance": np.mean([bool(PERFORMANCE.search(text)) for text in texts]),
            "offers": any(map(OFFER.search, texts)),
            "named": bool(name) and any(name in text for text in (part.heading, *texts)),
            "heading claimed": shared_share(part.heading, claimed),
            "heading in abstract": shared_share(part.heading, parts[0].text),
            "opening claimed": shared_share(" ".join(texts[:4]), claimed),
        }
        rows[i] = (
            bag("h ", heading)
            | bag("o ", with_pairs(opening))
            | bag("w ", tokenize(" ".join(texts)), 1.5)
            | bag("under ", tokenize(parent), 0.7)
            | bag("before ", tokenize(parts[i - 1].heading), 0.4)
            | dict.fromkeys(flags, 0.5)
            | {key: float(share) for key, share in shares.items()}
        )
    return rows


def sentence_features(part: Part, abstract: str, name: str) -> dict[Line, Features]:
    """For a section's first quotable sentences, without those that speak only of other people."""
    rows: dict[Line, Features] = {}
    for i, line in enumerate([line for line in part.lines if line.readable][:_LINES_READ]):
        text, is_own = line.text, _is_own(line.text, name)
        if text[0].islower() or text.endswith(_CUT_SHORT) or (_OTHERS.search(text) and not is_own):
            continue
        tokens = tokenize(text.replace(name, "ourmethod") if name else text)
        flags = [
            f"index {min(i, 4)}",
            f"own {is_own} offers {bool(OFFER.search(text))}",
            f"starts {' '.join(tokens[:1])}",
            f"length {min(len(tokens) // 6, 6)}",
            f"formula {'$' in text or not text.isascii()}",
        ]
        shares = {
            "heading": shared_share(part.heading, text),
            "abstract": shared_share(text, abstract),
            "terms": min(len(terms(text)), 15) / 10,
            "contribution": float(np.clip(line.contribution, -5, 2)) / 3,
        }
        rows[line] = bag("w ", with_pairs(tokens), 1.5) | dict.fromkeys(flags, 0.5) | shares
    return rows


def _telling_heading(part: Part, name: str) -> str:
    """The heading, unless it is a stock one or only the method's name."""
    heading = heading_label(part.heading, part.text)
    return heading if is_specific(heading.lower().replace(name.lower(), "")) else ""


def _from_summary(abstract: Part, claims: Sequence[Draft], name: str, weights: Path) -> Draft:
    """The abstract's sentence that best says how, if possible one that is no claim."""
    claimed = {claim.line for claim in claims}
    lines = describing(abstract, "", name, weights, leeway=1)
    how = (x for x in lines if not (x in claimed or x.background or _RESULT.search(x.text)))
    line = next(how, claims[0].line)
    return Draft(label_text(line.text, name), line)


def _is_own(text: str, name: str) -> bool:
    return bool(OWN.search(text) or (name and name in text))
