"""The part that each section of a paper plays, and which of its sentences can be quoted."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from graphmind.core.records.paper import Section

Role = Literal["abstract", "introduction", "background", "method", "experiments", "conclusion"]

_ROLE_CUES: dict[Role, str] = {
    "introduction": r"^introduction|contributions?$|^(our|main) (main )?results$",
    "conclusion": r"conclu|future|limitation|^discussions?\b|^summary$|outlook|broader|impacts?\b"
    r"( statement|$)|ethic|reproducibility",
    "background": r"related|(prior|previous|existing) (work|art|approach|method|research)"
    r"|background|preliminar|literature|notation",
    "experiments": r"experiment|empirical|ablation|^evaluati|evaluations?$|case stud"
    r"|^(?!.*(theor|technical|convergence)).*\bresults?\b|simulations?$|numerical|user study",
    "method": r"method|approach|proposed|theor(y|etical)",
}
REVIEW_SECTION = re.compile(r"related|introduction|background|prior|previous", re.IGNORECASE)
_REPORTING = re.compile(
    r"\b(table \d|outperform|baselines?\b|accuracy|test set|we (train|evaluate|ran|report)\w*\b)",
    re.IGNORECASE,
)
_FORMULA = re.compile(r"\$[^$]*\$")
# What is left of formulas and tables when a page is turned into text.
_DEBRIS = re.compile(r"[=<>^_{}\\|∈∑∇≤≥∞∥→]|\[(?![\d, –-]+\])|\]\[|\d\.\d+\)? ?\(?\d+\.\d")


def is_quotable(sentence: str) -> bool:
    """Whether a sentence of the body is prose that can stand on its own."""
    prose = _FORMULA.sub("", sentence)
    clean = len(sentence) - len(prose) < 25 and len(_DEBRIS.findall(prose)) < 2
    whole = "[equation]" not in prose and not prose.endswith(":")
    return clean and whole and 6 < len(prose.split()) < 70


def section_roles(sections: Sequence[Section]) -> Iterator[Role]:
    """A subsection plays its parent's part, unless its heading clearly says otherwise."""
    top_level = min((section.level for section in sections), default=1)
    parent: Role = "introduction"
    for i, section in enumerate(sections):
        named = named_role(section.heading)
        if section.level == top_level or i == 0:
            parent = _top_role(named, parent, sections[i:]) if i or named else "introduction"
            yield parent
        elif named == "experiments" and parent in ("method", "conclusion"):
            yield parent if section.heading.lower().endswith("evaluation") else named
        elif named == "background" or (named == "conclusion" and parent == "method"):
            yield named
        else:
            yield parent


@lru_cache(maxsize=1024)
def named_role(heading: str) -> Role | None:
    return next((role for role, cue in _ROLE_CUES.items() if re.search(cue, heading.lower())), None)


def _top_role(named: Role | None, previous: Role, rest: Sequence[Section]) -> Role:
    """A heading that names no role is judged by its place and by its text."""
    end = next((i for i, s in enumerate(rest) if i and s.level <= rest[0].level), len(rest))
    text = " ".join(section.text for section in rest[:end])
    reporting = _reporting(text)
    if named == "introduction" and previous != "introduction":
        return "method"  # "Main results", after the preliminaries.
    if rest[0].heading.lower().startswith("evaluating") and previous == "introduction":
        named = None  # Evaluation is the paper's subject.
    if named and not (named == "method" and previous == "experiments" and reporting > 0.3):
        return named
    if previous == "experiments" or re.search("applications|analysis", rest[0].heading.lower()):
        reporting += sum(named_role(section.heading) == "experiments" for section in rest[:end])
    return "experiments" if reporting > (0.2 if previous == "experiments" else 1.3) else "method"


@lru_cache(maxsize=256)  # Seven stages ask for a paper's roles.
def _reporting(text: str) -> float:
    """How many words that report results the text has in a thousand characters."""
    return 1000 * len(_REPORTING.findall(text)) / (len(text) + 1000)
