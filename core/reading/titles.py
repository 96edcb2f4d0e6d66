"""Where the title ends in a reference."""

import re

from graphmind.core.reading.venues import (
    ABBREVIATION,
    NUMBERED_NAME,
    RUN_ON_JOURNAL,
    SURE_VENUE,
    VENUE,
    YEAR,
)

LINKS = re.compile(
    r"(?i:https?:? ?//|\b(?:url:? |doi:|www\.|is[bs]n\b|accessed\b|retrieved\b"
    r"|available (?:from|at|online)(?: url)?:)|\[online[\];])"
)
_QUOTED = re.compile(
    r"“((?:[^“”]|“[^“”]{1,80}”){3,600}?)”"
    r"|(?:“|``|\"|‘‘)(.{3,600}?)(?:”|''|\"|’’)(?!\w)"
    r"|['‘](.{3,300}?,)['’] |['‘](.{3,600}?)['’](?=[,. ])"
)
# Straight quotes do not show which ones pair up, so the title ends at one with a comma or stop.
_STRAIGHT_QUOTED = re.compile(r"\"((?:[^\"]|(?<![^ (\"])\"\w[^\"]{0,80}\"){3,600}?)\"(?!\w)")
# After a title's opening words in quotes.
_GOES_ON = re.compile(rf"[:?]| (?!{VENUE})[a-z]|(?<=[?!].) (?!{VENUE})[A-Z][a-z]+ [a-z]")
_FULL_STOP = re.compile(
    r"(?<!\b[Vv]s)(?<!e\.g)(?<!i\.e)(?<!\bet al)(?<!\b[DM]r)(?<!\bSt)(?<!\.\.)(?<!U\.S)(?<!\bspp)"
    r"(?<!\bvar)"
    r"(?<![:.–—-] [IV])(?<![:.–—-] I[IV])(?<![:.–—-] III)"  # A part of a series: "Stars. II. Ages"
    rf"(?!(?<= [A-Z])\. (?!{VENUE})(?:[a-z]{{3}}|Coli))"  # "E. coli"
    r"\.(?: (?!\d{1,2}[a-z]?[:\s] ?[^\d ]|(?:I{1,3}|IV)[.:] [A-Z]\w+ )|$|(?=In [A-Z]|arXiv))"
)
# A second sentence of the title: a numbered part, or plain words that a journal follows.
_SUBTITLE = re.compile(
    r"[Pp]art (?:[IV]{1,3}|\d|[a-dA-D])[:.,] [^.]{10,200}"
    rf"|(?!{VENUE})(?=[^.]*?(?: (?!and|the|for)[a-z]{{3,}}\b[^.]*?){{2}})[A-Z][^.\d]{{10,200}}"
    rf"(?=\. (?!(?i:vol|pp|page|no\b|in\b|arxiv|doi)){NUMBERED_NAME}\d* ?[;:(,] ?\d)"
)
_BEFORE_VENUE = re.compile(
    rf"(?<=[?!]),? (?={VENUE}|{NUMBERED_NAME})|(?<=[.?!]”) (?={NUMBERED_NAME})"
    rf"|, (?={SURE_VENUE})|{RUN_ON_JOURNAL}|; {YEAR}\b|\[[A-Z](?:/OL)?\]"
    r"|;? \(?\d+(?:st|nd|rd|th) [Ee]dn?\b| \((?:[A-Z]\w+[ ,]*){1,4}: [A-Z][^()]+\)(?= pp|$)"
    r"| in Proc(?:\.|eedings)|, edited by |; [A-Z][^;:]{2,40}: [A-Z][\w /]+, "
    rf"|; [A-Z][\w &]{{2,30}}, {YEAR}(?:;|\.?$)"
)
_AFTER_COMMA = re.compile(
    rf", (?={VENUE}|[A-Z][^,.]*\. (?:\w+[.:]|\d|[A-Z]\b)|(?:[A-Z]|npj)[^,.]*\d|[^,.]*\d \(\d)"
)
_EDITORS = re.compile(r"^in:? (?:.{0,200}?\([Ee]ds?\.?\)[,:]? )?(?=[A-Z])")
# "[Computer software]", "(2nd ed.)", "(PhD thesis)", ", May 2020"
_TRAILER = re.compile(
    r" \[[^\[\]]{3,200}\]$| \([^()]*$| \([^()]*\b(?i:edn?\.?|edition|thesis|dissertation)\)$"
    rf"|, (?:[A-Za-z]{{3,9}}\.? |\d\d? )?{YEAR}[a-z]?$| \((?:[^()]*, )?{YEAR}[a-z]?\)$"
)


def is_scrap(title: str) -> bool:
    """Whether it is only an initial, or the first word of a journal's short name."""
    return bool(re.fullmatch(rf"[A-Z]?\.|{ABBREVIATION}", f"{title}."))


def leading_title(text: str, comma_style: bool) -> str:
    """The title that opens `text`. In a `comma_style`, commas part the fields, and not stops."""
    quoted = _STRAIGHT_QUOTED.match(text) or _QUOTED.match(text)
    if quoted and (quoted[0][-2] in ",." or not _GOES_ON.match(text, quoted.end())):
        return quoted[quoted.lastindex or 0].strip(" ,.")
    if translated := re.match(r"\[([^\[\]]{10,600})\]\.? ", text):
        return translated[1].rstrip(".")
    text = _EDITORS.sub("", text[:1000])
    end = len(text)
    if (stop := _FULL_STOP.search(text)) and (second := _SUBTITLE.match(text, stop.end())):
        end = second.end()
    elif stop:
        end = stop.start()
    for pattern in (LINKS, _BEFORE_VENUE, *[_AFTER_COMMA] * comma_style):
        if found := pattern.search(text, 0, end + 120):
            end = min(end, found.start())
    title = _TRAILER.sub("", _TRAILER.sub("", text[:end].strip(" ,.;:([")))
    return "" if re.fullmatch(rf"{YEAR}[a-z]?", title) else title
