"""Taking out what is not the paper: markup and page furniture."""

import re
from collections import Counter

from graphmind.core.support.text import squeeze

EQUATION = "[equation]"

_DISPLAY_MATHS = re.compile(r"\$\$[^$]{1,3000}+\$\$|\\\[\s(?:[^\\]++|\\[^\[\]])*+\\\]")
_BANNER = re.compile(
    r"(?i)[#*_ ]*(?:(?:under review|published|accepted) (?:as|at|in|for|by) (?:an? |the )?"
    r"(?:conference|workshop|tiny|submission|transactions|[a-z]+ 20\d\d).{0,70}"
    r"|(?:submitted to )?\d+\w\w conference on neural information .{0,90}"
    r"|preprint\.?(?: (?:under review|work in progress)\.?)?|paper under double-blind review"
    r"|.{0,40}confidential review copy.{0,40}|.{0,60}do not distribute\.?"
    r"|arxiv:\S+ +\[[\w.-]+\] .{0,20}|page \d+(?: of \d+)?)[*_ ]*"
)
_BARE_NUMBER = re.compile(r"(?<!\S)\d{1,4}(?!\S)")
_COUNTED = re.compile(r"(?:#|Figure|Fig\.|Table|Section|Theorem|Lemma|Algorithm|Eq\.|\|) $")
_PRINTED_LINE = 220  # Characters, at most, from one margin number to the next.

_NUMBERED_ROW = r"\| +\d{1,4} \| [^|\n]{1,300}+\|\n"
_LINES_AS_TABLE = re.compile(rf"{_NUMBERED_ROW}\|-+\|-+\|\n(?:{_NUMBERED_ROW})+")
_TAGS = "su[bp]|span|div|font|small|[abipu]|em|strong|center|img|mark"
_MARKUP = re.compile(r"[\[<*_`\\]| [,.]")

# Each pattern opens with a fixed character, which lets the search skip ahead.
_INLINE = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"!\[[^\]\n]{0,500}+\]\([^)\n]{0,500}+\)", ""),
        (r"\[\+\]", "+"),
        (r"\[\^[\w-]{1,30}\](?!:)", ""),
        (r"\[(\d{1,3})\]\(#[^)\n]{0,100}\)", r"[\1]"),
        (
            r"\[((?:[^\[\]\n]++|\[[^\[\]\n]*+\])*+)\]\((?:http|#|mail|www|\./)[^)\s]{0,999}+\)",
            r"\1",
        ),
        (r"<sup>\[?(\d[\d,–\- ]{0,40})\]?</sup>", r"[\1]"),
        (r"<(https?://[^>\s]{1,500})>", r"\1"),
        (r"<br ?/?>", " "),
        (rf"</?(?:{_TAGS})(?: \w[^<>\n]{{0,300}})?/?>", ""),
        (r"\*\*", ""),
        (r"##(?<=[A-Za-z]##)#{0,4} (?=[A-Za-z])", ""),  # A heading's word, split over two lines.
        (r"__(?<!\w__)(\S[^_\n]{0,500}+)__(?!\w)", r"\1"),
        (r"_(?<!\\_)([^\s_][^_\n$]{0,500}+)(?<![\s\\])_(?![\w{])", r"\1"),
        (r"\*(?<![\w\\]\*)([^\s*][^*\n]{0,500}+)(?<![\s\\])\*(?!\w)", r"\1"),
        (r"`(?<![\w`]`)([^`\n]{1,200}+)`(?!`)", r"\1"),
        (r" \. (?<=\d \. )(?=\d)", "."),  # Converters space out "0.5" where it was set as maths.
        (r" ([,.])(?<=[\w)\]] .)(?= [^.]|\n)", r"\1"),
        (r"\\([_*\[\]#&%.()~<>-])", r"\1"),
    ]
]


def plain_lines(text: str) -> list[str]:
    """The lines without inline markup, margin numbers, banners or running headers."""
    text = _without_markup(_DISPLAY_MATHS.sub(EQUATION, text))
    text = _without_margin_numbers(_LINES_AS_TABLE.sub(_untabled, text))
    headers = _running_headers(text)
    lines = (squeeze(line) for line in text.replace("\f", "\n\n").split("\n"))
    seen: set[str] = set()
    kept = []
    for line in lines:
        if line not in seen and not (len(line) < 150 and _BANNER.fullmatch(line)):
            kept.append(line)
        if line in headers:
            seen.add(line)  # The first one may be the title.
    return kept


def plain_text(text: str) -> str:
    """A line or a table's cell without inline markup."""
    return squeeze(_without_markup(text) if _MARKUP.search(text) else text)


def _without_markup(text: str) -> str:
    for pattern, replacement in _INLINE:
        text = pattern.sub(replacement, text)
    return text


def _untabled(table: re.Match[str]) -> str:
    """Turn back into lines what a converter took for a table of line numbers and text."""
    return "".join(f"{words}\n" for words in re.findall(r"\| +\d+ \| ([^|]*)\|", table[0]))


def _running_headers(text: str) -> set[str]:
    """Lines that open three or more pages."""
    pages = re.split(r"\f|\n-{5}\n", text)
    tops = Counter(squeeze(page.lstrip().partition("\n")[0]) for page in pages)
    return {line for line, times in tops.items() if times >= 3 and len(line) > 10}


def _without_margin_numbers(text: str) -> str:
    """Remove a review copy's line numbers, which land among the words and count up."""
    numbers = [
        number
        for number in _BARE_NUMBER.finditer(text)
        if not _COUNTED.search(text, max(0, number.start() - 10), number.start())
    ]
    runs = [run for run in _counting_runs(numbers) if len(run) >= 3]
    inline = [run for run in runs if run[-1].start() - run[0].start() > 40 * (len(run) - 1)]
    # Prose counts "step 1, step 2" too, but not from ten up.
    if sum(int(n[0]) >= 10 and not _stands_alone(n) for run in inline for n in run) < 6:
        return text
    in_run = {number.start() for run in runs for number in run}
    taken = {int(number[0]) for run in runs for number in run}
    pieces, start, last = [], 0, 0
    for number in numbers:
        value = int(number[0])
        if number.start() in in_run or (10 < last < value <= last + 3 and value not in taken):
            last = value
            if not _stands_alone(number):  # That could be a section's number.
                pieces.append(text[start : number.start()])
                start = number.end()
    return "".join([*pieces, text[start:]])


def _counting_runs(numbers: list[re.Match[str]]) -> list[list[re.Match[str]]]:
    runs: list[list[re.Match[str]]] = []
    expecting: dict[int, list[re.Match[str]]] = {}
    for number in numbers:
        run = expecting.pop(int(number[0]), None)
        if run is None or number.start() - run[-1].end() > _PRINTED_LINE:
            runs.append(run := [])
        run.append(number)
        expecting[int(number[0]) + 1] = run
    return runs


def _stands_alone(number: re.Match[str]) -> bool:
    around = number.string[max(0, number.start() - 1) : number.end() + 1]
    return around.strip("\n") == number[0]
