"""Cuts a sentence down for quoting, at the edges of its clauses and never inside one."""

from itertools import dropwhile

from graphmind.core.language.cues import REFERS_BACK
from graphmind.core.language.sections import is_quotable
from graphmind.core.records.paper import Paper, Quote
from graphmind.core.support.text import sentences

LONG = 220  # Characters. A shorter sentence is quoted to its end.
_SHORTEST = 60
_LONGEST_LEAD_IN = 130
_OPENING = 10  # Words. A later "this" mostly refers to the same sentence.
_MAIN_CLAUSE = (", we ", ", our ", ", this paper ", ", this work ")
# What follows these only adds to the main clause. "But" and "while" would change what it says.
_ADDITIONS = (
    *("; ", ", which ", ", where ", ", thereby ", ", and we ", ", and show ", ", allowing "),
    *(", enabling ", ", leading to ", ", resulting in ", ", yielding ", ", achieving "),
)
_CONNECTIVES = (
    *("in this ", "to this end", "to address", "to overcome", "to tackle", "to bridge", "to fill"),
    *("here", "specifically", "first", "second", "third", "finally", "further", "moreover"),
    *(
        "additionally",
        "in addition",
        "therefore",
        "thus",
        "instead",
        "in particular",
        "next",
        "then",
    ),
    *("motivated by th", "based on th", "building on th", "inspired by th", "as a result"),
)
# A lead-in that opens with one of these limits what follows, and is never dropped.
_CONDITIONS = (
    *("if", "when", "unless", "under", "assuming", "given", "provided", "as long as"),
    *("for", "in", "on", "at", "with", "without", "within", "across", "after", "during"),
)


def quotable_part(sentence: str) -> str:
    """The sentence without a connective such as "To this end,", and without additions if long."""
    starts = [at + 2 for clause in _MAIN_CLAUSE if (at := sentence.find(clause)) >= 0]
    if starts and min(starts) < _LONGEST_LEAD_IN and sentence.lower().startswith(_CONNECTIVES):
        asides = sentence[: min(starts)].split(", ")[1:]
        sentence = ", ".join(dropwhile(_limits_nothing, asides)) + sentence[min(starts) :]
    if len(sentence) <= LONG:
        return sentence
    cuts = (at for at in range(_SHORTEST, len(sentence)) if sentence.startswith(_ADDITIONS, at))
    whole = [at for at in cuts if _is_balanced(sentence[:at])]
    fitting = [at for at in whole if at <= LONG]
    return sentence[: fitting[-1] if fitting else next(iter(whole), None)]


def leans_back(sentence: str) -> bool:
    """Whether its main clause opens with a word, such as "this", for something said before."""
    return bool(REFERS_BACK.search(" ".join(quotable_part(sentence).split()[:_OPENING])))


def leaned_on(paper: Paper, sentence: str) -> str:
    """The sentence before, if the opening of this one refers back to it."""
    around = leans_back(sentence) and paper.surroundings(Quote(text=sentence), width=500)
    earlier = sentences(around[0].rpartition("\n\n")[2]) if around else []
    return earlier[-1] if earlier and is_quotable(earlier[-1]) else ""


def _limits_nothing(aside: str) -> bool:
    limits = any(aside.startswith(f"{word} ") for word in _CONDITIONS)
    return aside.startswith(_CONNECTIVES) or not limits


def _is_balanced(text: str) -> bool:
    pairs = ("()", "[]", "{}", "“”")
    return text.count("$") % 2 == 0 and all(text.count(p[0]) == text.count(p[1]) for p in pairs)
