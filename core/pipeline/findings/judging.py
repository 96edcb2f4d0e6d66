"""The rules about a verdict that hold for every engine: when there is none, and when it is open."""

import re

from graphmind.core.engines.base import Engine
from graphmind.core.records.assessment import Evidence, Judgement
from graphmind.core.records.paper import Paper
from graphmind.core.records.policy import Policy
from graphmind.core.support.text import fold

FEWEST_WORDS = 5  # Fewer are a placeholder, such as "To be added".
OPENING = 3000  # Characters. Any long text has a few of these words somewhere.
_RESEARCH = re.compile(
    r"\b(we\b|paper\b|stud(?:y|ie)|research|propos|method|approach|algorithm|model|experiment|"
    r"result|analy[sz]|theor|pro(?:ve|of)|data|benchmark|learn|train|network|evaluat|problem|"
    r"framework|perform|optim|neural|task)"
)


def judge(engine: Engine, evidence: Evidence, paper: Paper, policy: Policy) -> Judgement:
    """The engine's rationale and verdict. `paper` is whole, where an ablation's evidence is not."""
    obstacle = "" if policy.evidence_only else why_no_verdict(paper)
    judgement = engine.assess(evidence, with_verdict=not (policy.evidence_only or obstacle))
    unsearched = evidence.neighbourhood.search_missing
    verdict = judgement.verdict and judgement.verdict.but(unsearched=unsearched)
    return judgement.but(verdict=verdict, no_verdict=obstacle)


def why_no_verdict(paper: Paper) -> str:
    """A sentence for the user, or nothing if the text can be judged."""
    abstract = "" if fold(paper.abstract) == fold(paper.title) else paper.abstract
    text = " ".join([abstract, *(section.text for section in paper.body)])
    if len(text.split()) < FEWEST_WORDS:
        return "There is no verdict, because a title alone cannot be judged. Add the abstract."
    if paper.references:
        return ""
    if not abstract:
        return (
            "There is no verdict, because the file has neither an abstract nor references, and so "
            "may not be a paper. If it is one, add its abstract."
        )
    if len(set(_RESEARCH.findall(f"{paper.title} {text}"[:OPENING].lower()))) < 2:
        return (
            "There is no verdict, because the text has no references and does not read like a "
            "research paper in English. Check that it is the right file."
        )
    return ""
