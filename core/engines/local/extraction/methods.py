"""Finds the methods by which a paper carries out its claims."""

import re
from collections.abc import Iterator, Sequence

from graphmind.core.engines.local.extraction.drafts import Draft, distinct, strongest
from graphmind.core.engines.local.extraction.outline import Line, Part
from graphmind.core.engines.local.extraction.own_work import own_lines
from graphmind.core.engines.local.labels.headings import heading_label, is_specific
from graphmind.core.engines.local.labels.phrases import capitalised
from graphmind.core.engines.local.labels.sentences import label_for, means_in
from graphmind.core.language.cues import HOUSEKEEPING, OWN, PERFORMANCE, cue
from graphmind.core.models.terms import likeness, shared_share, specific_terms

MAX_METHODS = 5
_DESIGN = cue(
    r"we (\w+ly |also |then |first |now )?(propose|introduce|design|develop|present|derive|prove"
    r"|formulate|construct|build|extend|show|categori[sz]e|group)",
    r"consists of|is composed of|(key|main|core) idea",
)
_USE = cue(r"we (\w+ )?(adopt|employ|use|apply|train|learn|model|define|leverage)\w*")
_DETAIL = cue(
    r"learning rate|batch size|epochs|sections?|sec|appendix|figure|fig|eqn?s?|equations?",
    r"algorithm \d+",
)
_MEANS = cue(
    r"by \w+ing|based on|using|uses?|via|through|leverag\w+|relies on|consists? of|combin\w+",
    r"specifically|employs?|utili[sz]es?",
)
_RESULT = cue(r"results?|achiev\w+|however|accuracy|empirical|remains|not|\d+\\?%")
_LEANS_BACK = cue(r"where|here|then|thus|hence|note|however|this|these|it|they")
_NOT_A_METHOD = re.compile(
    r"problem (set|stat|def|form)|set-?up|^settings?$|definition|implementation|hyper-?param|proof"
    r"|^why |motivati|example|details|remark|assumption|advantages|organi[sz]ation"
    r"|complexity|together$|^applications of",
    re.IGNORECASE,
)


def find_methods(parts: Sequence[Part], claims: Sequence[Draft], name: str) -> list[Draft]:
    """One for each section that explains a method, or else from the abstract and introduction."""
    about = " ".join([parts[0].text, *(claim.text for claim in claims)])
    labels = {claim.label for claim in claims}
    found = (
        draft for part in parts if part.role == "method" for draft in _methods_of(part, about, name)
    )
    methods = distinct(strongest(p for p in found if p.label not in labels), MAX_METHODS)
    if len(methods) < 2:
        methods = distinct([*methods, *_from_summary(parts, claims, name)], 3)
    return methods or [_from_claims(claims, name)]


def _methods_of(part: Part, about: str, name: str) -> Iterator[Draft]:
    """Labels a section by its heading if that is specific, or else by its best sentences."""
    lines = [line for line in part.lines if line.readable and not HOUSEKEEPING.search(line.text)]
    if not lines or _NOT_A_METHOD.search(part.heading):
        return
    # A section that never says "we" explains other people's work.
    weight = min(len(part.lines), 15) / 10 - 1.5 * (not OWN.search(part.text))
    scores = {line: weight + _sentence_score(line, part, about) for line in lines}
    lines.sort(key=lambda line: -scores[line])
    heading = heading_label(part.heading, part.text)
    says_more_than_name = specific_terms(heading.lower().replace(name.lower(), ""))
    if is_specific(heading) and says_more_than_name:
        score = scores[lines[0]] + 2 * shared_share(heading, about)
        yield Draft(heading, lines[0], score, context=part.text[:600])
    elif labelled := _labelled(lines[:12], name):
        for line, label in labelled[: min(1 + len(part.lines) // 20, 3)]:
            yield Draft(label, line, scores[line], context=part.heading)
    elif heading:
        yield Draft(heading, lines[0], scores[lines[0]], context=part.text[:600])


def _labelled(lines: Sequence[Line], name: str) -> list[tuple[Line, str]]:
    """Those sentences that say what was built or used, with their labels."""
    return [
        (line, label.text)
        for line in lines
        if _DESIGN.search(line.text) or _USE.search(line.text) or (name and name in line.text)
        if not (_DETAIL.search(line.text) or PERFORMANCE.search(line.text))
        if (label := label_for(line.text, name))
        if label.whole and label.act != "studies" and len(specific_terms(label.text)) > 2
        if " not " not in label.text
    ]


def _sentence_score(line: Line, part: Part, about: str) -> float:
    """How well a sentence stands for its section."""
    return (
        0.25 * line.contribution
        + max(1.0 * bool(_DESIGN.search(line.text)), 0.5 * bool(_USE.search(line.text)))
        + 0.4 * bool(OWN.search(line.text))
        + 1.2 * shared_share(part.heading, line.text)
        + 1.5 * shared_share(line.text, about)
        - 0.04 * min(line.position - part.lines[0].position, 15)
        - 0.8 * bool(_LEANS_BACK.match(line.text) or line.text[0].islower())
        - 0.8 * (not line.text.endswith("."))
        - 0.7 * bool(_DETAIL.search(line.text) or PERFORMANCE.search(line.text))
        - 0.5 * (len(line.text) < 80)
    )


def _from_summary(parts: Sequence[Part], claims: Sequence[Draft], name: str) -> Iterator[Draft]:
    """Sentences of the abstract and the introduction that say how, and are not claims."""
    lines = [
        line
        for line in own_lines(parts, name, "abstract", "introduction")[:40]
        if not (PERFORMANCE.search(line.text) or _RESULT.search(line.text))
        if line.role == "abstract" or _MEANS.search(line.text)
    ]
    lines.sort(key=lambda line: not _MEANS.search(line.text))
    repeats = likeness([line.text for line in lines], [claim.line.text for claim in claims])
    for line, alike in zip(lines, repeats, strict=True):
        label = label_for(line.text, name)
        if label and label.whole and label.act not in ("finds", "studies") and alike.max() < 0.65:
            yield Draft(label.text, line)


def _from_claims(claims: Sequence[Draft], name: str) -> Draft:
    """A method taken from a claim, for a paper that describes none elsewhere."""
    doing = [claim for claim in claims if not PERFORMANCE.search(claim.line.text)] or claims
    for claim in doing:
        if means := means_in(claim.line.text):
            return Draft(means, claim.line)
    short = label_for(doing[0].line.text, name, limit=5)
    label = short.text if short and short.whole else doing[0].label
    return Draft(capitalised(label.split(": ")[-1]), doing[0].line)
