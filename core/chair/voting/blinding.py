"""A rationale without the marks of who wrote it: headings, typography and stock phrases."""

import random
import re

from graphmind.core.chair.objections.remarks import remarks_in

_OUR_HEADING = re.compile(
    r"^(?:Summary|Evidence (?:for|against) novelty|Conclusion): ", re.MULTILINE
)
_LABEL = r"“([^”]*)”(?: \(the reviewer's wording\))?"
# The local engine's phrases, each with some ways in which a reviewer would put it.
_STOCK = {
    r"In the (?:paper|reviewer)'s words: ": ("", "The authors write: ", "As the paper puts it: "),
    r"It makes \d+ claims?: ": ("It claims: ", "The contributions: ", "The main points: "),
    r"Its methods include ": ("It uses ", "The approach involves ", "The work relies on "),
    r"Its experiments include ": ("The evaluation covers ", "Results are given for "),
    rf"The authors set the claim {_LABEL} apart from ": (
        r"On “\1”, the paper contrasts itself with ",
        r"For “\1”, they argue that they differ from ",
    ),
    r"The authors set their work apart from ": ("They distinguish it from ", "It departs from "),
    rf"The authors trace the claim {_LABEL} to ": (r"“\1” builds on ", r"“\1” goes back to "),
    rf"The claim {_LABEL} is anticipated by ": (r"“\1” was done in ", r"“\1” already appears in "),
    rf"The claim {_LABEL} (?:is close to|partly overlaps with) ": (
        r"“\1” resembles ",
        r"“\1” seems similar to ",
    ),
    r", which says: ": (": ", ". There we read: "),
    r", going by its title\.": (".",),
    r" is close in its (\w+), and worth reading": (r" has a similar \1", r" has a related \1"),
    r" appears to say the same thing(?: as this \w+)?": (" is nearly the same", " looks identical"),
    r"\((\d{4}|undated)(?:, (?:not cited|concurrent|date uncertain))+\)": (r"(\1)",),
    r"Related papers already deal with ": ("Prior work covers ", "Others have studied "),
    r"Earlier work nearly restates \d+ claims?": ("Some of it is not new", "Part of it is known"),
    r"For \d+ claims?, there is close work that is worth reading": (
        "There is closely related work",
        "Similar ideas exist",
    ),
    r"For \d+ claims?, the search found nothing close, which settles nothing\.": ("",),
    r"Uncited work was not searched, so [^.]*\.": ("",),
}
# Only reviewers write Markdown, and only the local engine quotes the names of a paper's parts.
_LINE_MARKS = re.compile(r"^[ \t]*(?:(?:#+|>|[-+•]|\(?[WSQ]?\d{1,2}[.):])[ \t]+)+", re.MULTILINE)
_PARTS = re.compile(r"(?:It makes \d+ claims?:|Its \w+ include) (?:“[^”]*”(?:, | and )?)+")
_TYPOGRAPHY = str.maketrans({"“": '"', "”": '"', "’": "'", "‘": "'", "…": "..."})


def blinded(text: str) -> str:
    """The same text always gets the same wording."""
    choose = random.Random(text).choice
    for heading in reversed([remark for remark in remarks_in(text) if remark.heading]):
        text = text[: heading.start] + text[heading.end :].lstrip()
    text = _OUR_HEADING.sub("", text.replace("*", ""))
    text = _PARTS.sub(lambda parts: re.sub("[“”]", "", parts[0]), _LINE_MARKS.sub("", text))
    for phrase, wordings in _STOCK.items():
        for _ in re.findall(phrase, text):
            text = re.sub(phrase, choose(wordings), text, count=1)
    return text.translate(_TYPOGRAPHY).strip()
