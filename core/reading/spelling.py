"""Mending line-end hyphens and capitals, by how the paper spells each word elsewhere."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_HALVES = re.compile(r"\b\w++-\n\w+")
_BROKEN = re.compile(r"([^\W_]+)-$")
_OPEN_LINK = re.compile(r"(?:https?:|www\.|doi\.org|\b10\.\d{4,}/)\S*$")
_PREFIXES = {"self", "non", "well", "cross", "semi", "state"}
_ENDINGS = {"based", "aware", "specific", "wise", "level", "shot", "driven", "scale", "free"}
# Words in their own right that usually join another without a hyphen.
_JOINING = {"over", "under", "inter", "fore", "more", "less", "able", "ever", "where", "there"}
_JOINING |= {"work", "works", "line", "lines", "ground", "mark", "marks", "point", "points"}
_JOINING |= {"come", "forward", "with", "some", "through", "super", "trans", "sets"}
_MINOR = {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to"}
_MINOR |= {"via", "vs", "with"}


class Spelling:
    def __init__(self, lines: Iterable[str]) -> None:
        self._counts: Counter[str] = Counter()
        self._forms: defaultdict[str, Counter[str]] = defaultdict(Counter)
        # Headings in capitals and the halves of broken words say nothing about spelling.
        text = _HALVES.sub(" ", "\n".join(line for line in lines if not line.isupper()))
        for word, count in Counter(_WORD.findall(text)).items():
            pieces = word.split("-")
            for piece in pieces:
                self._counts[piece.lower()] += count
                self._forms[piece.lower()][piece] += count
            for first, second in pairwise(pieces):
                self._counts[f"{first}-{second}".lower()] += count

    def is_common(self, word: str) -> bool:
        """Whether the paper has it in lower case, which it never has a name."""
        return word.lower() in self._forms.get(word.lower(), ())

    def join(self, lines: Iterable[str]) -> str:
        parts: list[str] = []
        for line in filter(None, lines):
            if parts:
                parts[-1] = self.ending(parts[-1], line, "".join(parts[-3:]))
            parts.append(line)
        return "".join(parts)

    def ending(self, line: str, following: str, context: str = "") -> str:
        """`line` as it should end for `following` to be appended."""
        tail = (context or line)[-200:].rsplit(" ", 1)[-1]
        if _OPEN_LINK.search(tail) and _continues_link(tail, following):
            return line
        head, rest = _BROKEN.search(tail), re.match(r"[^\W_]+", following)
        if not head or not rest:
            return line if re.search(r"\S[–—/-]$", tail) else line + " "
        if rest[0] in ("and", "or") and not self._counts[head[1].lower() + rest[0]]:
            return line + " "  # "pre- and post-"
        compound = "-" in tail[:-1] or following[rest.end() :].startswith("-")
        return line if self._keeps_hyphen(head[1], rest[0], compound) else line[:-1]

    def readable(self, heading: str) -> str:
        """A heading in capitals put in title case, with its acronyms and names kept."""
        shouted = [word for word in _WORD.findall(heading) if word.isupper()]
        mostly = sum(map(len, shouted)) > 0.6 * len(heading) and any(
            w.lower() in _MINOR for w in shouted
        )
        if not (heading.isupper() or mostly):
            return heading
        return re.sub(r"[^\W_]+", self._recase, heading)

    def _recase(self, match: re.Match[str]) -> str:
        word, before = match[0].lower(), match.string[: match.start()].rstrip()
        if not match[0].isupper():
            return match[0]
        if before.endswith(("’", "'")) and len(word) < 3:
            return word
        if word in _MINOR and before and before[-1] not in ":.?" and match.end() < match.endpos:
            return word
        if forms := self._forms.get(word):
            usual = forms.most_common(1)[0][0]
            return (
                usual
                if usual[1:] != word[1:] and forms[word] * 3 < forms[usual]
                else word.capitalize()
            )
        unspeakable = not re.search("[aeiouy]", word) or not word.isalpha()
        return match[0] if unspeakable else word.capitalize()

    def _keeps_hyphen(self, head: str, rest: str, compound: bool) -> bool:
        first, second = head.lower(), rest.lower()
        closed, hyphenated = self._counts[first + second], self._counts[f"{first}-{second}"]
        if closed or hyphenated:
            return hyphenated > closed
        if (
            not (head[-1].isalpha() and rest[0].isalpha())
            or head[-1].isupper() != rest[0].isupper()
        ):
            return True
        both_words = all(self._counts[w] and w not in _JOINING for w in (first, second))
        long_enough = compound or (len(first) > 3 and len(second) > 3)
        return first in _PREFIXES or second in _ENDINGS or (both_words and long_enough)


def _continues_link(tail: str, following: str) -> bool:
    if tail[-1] in "-_=:":
        return True
    word = following.split(" ", 1)[0]
    if tail[-1] == "." and re.fullmatch(r"[A-Z][a-z]*[.,:]?|(?:19|20)\d\d[a-z]?\.|URL|doi:", word):
        return False
    goes_on = r"[/\d_]|\w\.\w|^(?:html?|pdf|org|com)\b" if tail[-1] in "./" else r"^[\w.]*/"
    return tail[-1] not in ",;)" and "://" not in word and bool(re.search(goes_on, word))
