"""The numbers that LaTeX would give to sections, figures, equations and theorems."""

from collections import Counter
from string import ascii_uppercase


class Numbering:
    def __init__(self) -> None:
        self.current = ("", "")  # What a \label would now point to, as ("Figure", "2").
        self._sections = [0, 0, 0]
        self._lettered = False
        self._counts: Counter[str] = Counter()
        self._by_section: set[str] = set()

    def section(self, level: int) -> None:
        self._sections[level - 1 :] = [self._sections[level - 1] + 1, 0, 0][: 4 - level]
        if level == 1:
            for counter in self._by_section:
                self._counts[counter] = 0
        number = ".".join([self._top(), *map(str, self._sections[1:level])])
        self.current = ("Appendix" if self._lettered else "Section", number)

    def restart(self, lettered: bool) -> None:
        self._sections, self._lettered = [0, 0, 0], lettered

    def count_within_sections(self, counter: str) -> None:
        self._by_section.add(counter)

    def step(self, name: str, counter: str = "") -> str:
        """Number the next thing called `name`, and return as in "Theorem 2.1"."""
        counter = counter or name
        self._counts[counter] += 1
        prefix = f"{self._top()}." if counter in self._by_section else ""
        self.current = (name[:40], f"{prefix}{self._counts[counter]}")
        return " ".join(self.current)

    def _top(self) -> str:
        top = self._sections[0]
        return ascii_uppercase[(top - 1) % 26] if self._lettered else str(top)
