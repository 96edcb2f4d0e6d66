"""Turns of phrase that show what a sentence of a paper is for."""

import re

from graphmind.core.language.terms import terms

MIN_TERMS = 3
SPECIFIC_TERMS = 6


def cue(*alternatives: str) -> re.Pattern[str]:
    """Any of the patterns, as whole words and in any case."""
    return re.compile(rf"(?<!\w)(?:{'|'.join(alternatives)})(?!\w)", re.IGNORECASE)


OWN = cue(r"we|our|this (paper|work|study|article|survey)|the proposed")
OFFER = cue(
    r"(we|paper|work|study|article) (\w+ )?(propos|introduc|present|develop|describ|design)\w*",
    r"we (\w+ )?(build|construct|devise) an?",
    r"(is|are) (proposed|introduced|presented)",
)
BOAST = cue(
    r"outperform\w*|surpass\w*|state.of.the.art|sota|competitive|superior\w*",
    r"effectiveness|efficacy|(strong|existing|over|than|against) baselines",
)
PERFORMANCE = cue(BOAST.pattern, r"experiment(s|al)|baselines|we (\w+ )?(evaluate|validate|test)")
AFTERTHOUGHT = cue(
    r"also|further|furthermore|finally|lastly|moreover|additionally|in addition|besides|then",
    r"second|third",
)
REFERS_BACK = cue(  # Such a sentence cannot be understood without the one before.
    r"^(however|(in|by) contrast(?! to| with)|instead(?! of)|in comparison,|differently,|it|they)",
    r"(this|these|those|such)(?! (paper|work|study|article|survey|end|as|that)\b)|their work",
)
HOUSEKEEPING = cue(
    r"(code|data|datasets?|models?) (\w+ ){0,4}(is|are|be) (\w+ ){0,2}(available|released)",
    r"code is provided|supplementary material",
    r"https?|github|we (\w+ )?(release|open.source) .{0,60}code|future (work|research)",
    r"we (hope|believe|plan|leave|thank|refer|would|conclude (with|by)|begin|start)",
    r"we will(?! show| prove)|(we|to) (further |also |then )?discuss",
    r"((the|this|our) \w+ is )?organi[sz]ed as",
    r"(the )?(rest|remainder) of (the|this)|as follows|the following(?!.{100})|\w+\?$",
    r"pav(es?|ing) the way|to be released",
)
ROUTINE = cue(
    r"(use|used|using|on|adopt|employ) .{0,60}(data ?sets?|benchmarks?)|data ?sets? (from|of)",
    r"hyper-?parameters?|learning rate|batch size|epochs|code ?base|implementations?",
    r"(training|validation) set|^to (investigate|evaluate|ablate)",
    r"(table|tab\.|figure|fig\.) ?\d+|outperforms?|\d+(\.\d+)?\\?%",
)
_PACKAGING = re.compile(
    r"^(To|In) [^,]{0,70},|\S*[A-Z]\S*[A-Z]\S*|\b(?<!^)[A-Z][\w-]+"  # A lead-in, and names.
    r"|\b(paradigm|architecture|pipeline|unified|flexible|versatile|innovative|principled|generic"
    r"|termed|dubbed|named|paper)s?\b"
)
_RIVALS = cue(
    r"experiment\w*|results|empirical\w*|evaluations?|baselines?|state.of.the.art|sota|benchmarks?",
    r"data ?sets?|existing|previous|prior|methods|approaches",
    r"(demonstrat|show|validat|verif|confirm|prov|evaluat)\w* .{0,40}(effectiveness|efficacy)",
)
_SCORE = re.compile(r"\b(achiev|improv|reduc|reach|obtain|outperform)\w*\b.*\d(\.\d|\\?%)")


def has_score(sentence: str) -> bool:
    """Whether it says that something reaches or improves a figure."""
    return bool(_SCORE.search(sentence))


def is_result(sentence: str) -> bool:
    """Whether it reports a score or a win, and offers nothing new."""
    reports = has_score(sentence) or (BOAST.search(sentence) and _RIVALS.search(sentence))
    return bool(reports and not OFFER.search(sentence))


def is_generic(sentence: str) -> bool:
    """Whether a sentence could stand in many papers, as a report of good results can."""
    return is_result(sentence) or len(terms(sentence)) < MIN_TERMS


def is_vague(sentence: str) -> bool:
    """Whether it only names a method and its task, as "We propose X, a new paradigm for Y" does."""
    return len(terms(_PACKAGING.sub("", sentence))) < SPECIFIC_TERMS
