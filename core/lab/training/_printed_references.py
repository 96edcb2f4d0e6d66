"""Prints library records in the styles of reference_fields.toml, with each piece's field."""

import random
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from graphmind.core.lab.measure._reference_strings import Example, Piece, Works

_GRAMMAR = Path(__file__).with_name("reference_fields.toml")
_CHOICE = re.compile(r"<([^<>]*)>")
_RULE = re.compile(r"\{(\w+)\}")
# A name, what parts two names, what comes before the last, and what ends a list that is cut short.
_NAME_STYLES = {
    "full": ("{given} {family}", ", ", "<, and |, and |, and | and |, >", "<, et al.| et al.>"),
    "initials": ("{dotted} {family}", ", ", "<, and | and |, >", "<,> et al."),
    "editors": ("<{given}|{dotted}> {family}", ", ", "<,> and ", " et al."),
    "inverted": ("{family}, {dotted}", ", ", "<,> and ", ", et al."),
    "apa": ("{family}, {dotted}", ", ", "<, & |, & |, & |, … |, . . . |, ... & >", ", et al."),
    "aaai": ("{family}, {dotted}", "; ", "; and ", "; et al."),
    "acs": ("{family}, {dotted}", "; ", "; ", "; et al."),
    "lncs": ("{family}, {tight}", ", ", ", ", ", et al."),
    "nature": ("{family}, {dotted}", ", ", " & ", " et al."),
    "vancouver": ("{family} <{bare}|{bare}|{bare}|{tight}>", ", ", ", ", ", et al."),
    "iop": ("{family} {spaced}", ", ", " and ", " et al"),
    "chicago": ("{given} {family}", ", ", ", and ", ", et al."),
}
_CUT_SHORT = "<<, and|,| and> <...|. . .|…|others|{n} others|et al.>|, et. al.| et al>"
_PARTICLES = ["van", "van der", "de", "von", "de la", "del", "al", "bin", "dos", "Van Den", "St."]
_PREFIXES = ["Md.", "Md", "Mohd.", "Sk.", "Yu.", "Th.", "Dr.", "Muhd.", "J.", "Mst.", "Ch."]


class Printer:
    def __init__(self, works: Works, known: Mapping[str, Sequence[str]], seed: int) -> None:
        """`known` has real journals, conferences, publishers, towns and titles, by rule name."""
        grammar = tomllib.loads(_GRAMMAR.read_text(encoding="utf-8"))
        self._rules: dict[str, Sequence[str]] = grammar["rules"]
        self._labels = {r: label for label, rs in grammar["labels"].items() for r in rs.split()}
        self._random = rng = random.Random(seed)
        self._works, self._known = works, known
        self._punctuated = [w["title"] for w in works if re.search(r"[?!“\"]|\. ", w["title"])]
        self._coined = [m[1] for w in works if (m := re.match(r"(\S{3,14}): ", w["title"]))]
        self._values: dict[str, Callable[[], object]] = {
            "title": self._title,
            "plain_title": lambda: rng.choice(works)["title"],
            "year": lambda: f"{self._year()}{self._choose('<|||||||a|b>')}",
            "past": self._year,
            "small": lambda: rng.randint(1, 30),
            "issue": lambda: rng.randint(1, 12),
            "volume": lambda: rng.randint(1, rng.choice([40, 40, 600])),
            "high_volume": lambda: rng.randint(1600, 2400),
            "page": lambda: rng.randint(1, rng.choice([99, 999, 2500, 30_000])),
            "arxiv": lambda: (
                f"{rng.randint(12, 26)}0{rng.randint(1, 9)}.{rng.randint(1, 2**14):05}"
            ),
            "word": lambda: re.sub(r"\W", "", self._words(1)).lower(),
            "Word": lambda: self._words(1).title(),
            "topic": lambda: self._words(rng.randint(1, 3)).lower(),
            "Topic": lambda: self._words(rng.randint(1, 3)).title(),
            "Coined": self._coined_name,
            "Acronym": lambda: "".join(rng.choices("ACDEILMNPRSTVW", k=rng.randint(3, 5))),
            "Surname": lambda: self._person()[1],
            "surname_et_al": lambda: f"{self._person()[1]} et al.",
            "handle": self._handle,
            "lower_journal": lambda: rng.choice(known["known_journal"]).capitalize(),
            "remark": lambda: self._prose(rng.randint(3, 9)),
            "prose": lambda: self._prose(rng.randint(12, 40)),
        }
        self._labels |= {"surname_et_al": "author", "short": "venue"}

    def example(self) -> Example:
        pieces = list(self._expand("{entry}", None))
        text = "".join(text for _, text in pieces)
        text = re.sub(r"(?<!\.)\.\.(?!\.)", ".", text)
        if self._random.random() < 0.9:  # BibTeX adds no stop after a title that has its own.
            text = re.sub(r"(?<=[?!])(?:\.|,(?=[”\"]))", "", text)
        return Example(self._with_noise(text), pieces)

    def _expand(self, template: str, label: str | None) -> Iterator[Piece]:
        for place, part in enumerate(_RULE.split(self._choose(template))):
            inner = label or self._labels.get(part)
            if place % 2 == 0:
                yield label or "other", part
            elif part in self._rules:
                yield from self._expand(self._random.choice(self._rules[part]), inner)
            elif part in _NAME_STYLES:
                yield inner or "other", self._names(part)
            elif part in self._known:
                yield inner or "other", self._random.choice(self._known[part])
            else:
                yield inner or "other", str(self._values[part]())

    def _choose(self, template: str) -> str:
        def pick(choice: re.Match[str]) -> str:
            options = choice[1].split("|")
            return self._random.choice(options if len(options) > 1 else [*options, ""])

        while "<" in template:
            template = _CHOICE.sub(pick, template)
        return template

    def _title(self) -> str:
        rng, chance = self._random, self._random.random()
        title: str = rng.choice(self._works)["title"]
        if chance < 0.12:
            title = rng.choice(self._punctuated)
        elif chance < 0.27:
            title = rng.choice(self._known["known_title"])
        elif chance < 0.33:
            title += rng.choice("?!")
        elif chance < 0.39:
            marks = "<? |! |, |, | - |. |. |. Part <I|II|2>: |: <I|II>. |. <I|II>. >"
            title = title.replace(": ", self._choose(marks)) if ": " in title else title
        elif chance < 0.45:
            title = self._words(rng.randint(1, 3)).title()
        elif chance < 0.51:
            title = "".join(text for _, text in self._expand("{odd_title}", None))
        if rng.random() < 0.6:  # BibTeX keeps only the first capital, and one after a colon.
            title = ": ".join(part.capitalize() for part in title.split(": "))
        return title.rstrip(".")

    def _names(self, style: str) -> str:
        rng = self._random
        name, between, last, cut = map(self._choose, _NAME_STYLES[style])
        names = [self._name(name) for _ in range(rng.choice([1, 1, 1, 2, 2, 2, 3, 3, 4, 6]))]
        if style == "chicago":
            names[0] = self._name("{family}, {given}")
        elif style == "full" and rng.random() < 0.04:
            names = [self._name("{family}, {given}") for _ in names]
        if rng.random() < 0.05:  # An organisation or a user's name among the people.
            group = "".join(text for _, text in self._expand("{group}<|||, :>", None))
            names.insert(rng.choice([0, 0, len(names) - 1, len(names)]), group)
        if (chance := rng.random()) < 0.2:
            odd = self._choose(_CUT_SHORT).format(n=rng.randint(1, 99))
            return between.join(names) + (odd if chance < 0.05 else cut)
        last = " and " if len(names) == 2 and last == ", and " and style != "chicago" else last
        return last.join(filter(None, [between.join(names[:-1]), names[-1]]))

    def _name(self, form: str) -> str:
        rng, chance = self._random, self._random.random()
        given, family = self._person()
        if chance < 0.02:
            family = f"{rng.choice(_PARTICLES)} {family}"
        elif chance < 0.05:
            given = rng.choice(_PREFIXES) + rng.choice(["", f" {given}"])
        elif chance < 0.06:
            given, family = given.lower(), rng.choice([family, family.lower()])
        elif chance < 0.065:
            family += self._choose("< Jr.|, Jr.| III| Jr>")
        elif chance < 0.09:
            given = " ".join(part[0] for part in given.split())
        elif chance < 0.24:
            given += " " + rng.choice("ABCDEJLMRS") + rng.choice([".", ""])
        if rng.random() < 0.04:  # Many surnames are plain words.
            family = self._words(1).title()
        letters = [part[0] for part in given.split()]
        dotted = ["-".join(f"{p[0]}." for p in part.split("-") if p) for part in given.split()]
        return form.format(
            given=given,
            family=family,
            dotted=" ".join(dotted),
            tight="".join(dotted),
            bare="".join(letters),
            spaced=" ".join(letters),
        )

    def _person(self) -> tuple[str, str]:
        name = self._random.choice(self._random.choice(self._works)["authors"])
        given, _, family = name.strip().rpartition(" ")
        return given or family, family

    def _coined_name(self) -> str:
        is_capitalised, name = self._random.choice([False, True]), self._random.choice(self._coined)
        return name.capitalize() if is_capitalised else name

    def _handle(self) -> str:
        given, family = self._person()
        handle = self._random.choice([given + family, family + given[:2], self._words(2)])
        return re.sub(r"\W", "", handle).lower() + self._choose("<||||7|42>")

    def _year(self) -> int:
        return self._random.randint(self._random.choice([1950, 2010, 2010]), 2029)

    def _words(self, count: int) -> str:
        words = re.findall(r"[A-Za-z-]{3,}", self._random.choice(self._works)["title"])
        return " ".join(words[-count:]) or "Data"

    def _prose(self, count: int) -> str:
        """A note, or text that strayed into the entry: a caption, or the next entry."""
        if count > 11 and self._random.random() < 0.5:
            following = "<{natbib}|{natbib}|{group}. {natbib_web}>"
            return "".join(text for _, text in self._expand(following, None))
        return " ".join(self._random.choice(self._works)["abstract"].split()[:count])

    def _with_noise(self, text: str) -> str:
        """Spoil the spacing and punctuation as PDFs and their converters do. No letter changes."""
        for chance, pattern, spoiled in (
            (0.03, r"(?<=[a-z])\. (?=[A-Z])", "."),
            (0.01, r", ", ","),
            (0.05, r"(?<=\w)-(?=\w)", ""),
            (0.03, r"(?<=[a-z]{3})(?=[a-z]{3})", self._choose("<- | |`|´ >")),
            (0.01, r"(?<=[a-z]{3})\. (?=In |arXiv)", " "),
            (0.05, r"\.$", ""),
        ):
            if self._random.random() < chance and (found := list(re.finditer(pattern, text))):
                spot = self._random.choice(found)
                text = text[: spot.start()] + spoiled + text[spot.end() :]
        return text.lower() if self._random.random() < 0.005 else text
