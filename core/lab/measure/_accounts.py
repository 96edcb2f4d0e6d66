"""Submissions labelled with the sentences in which their authors position their work.

The labels in `own_accounts.jsonl` are model-labelled. An account is where its sentence stands in
the source text, the initial of its relation, and where the titles stand of the works that it means.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, get_args

from graphmind.core.lab.measure._citations import titled
from graphmind.core.lab.measure._prior_art import rows_of
from graphmind.core.reading import read_markdown
from graphmind.core.records.assessment import Relation
from graphmind.core.records.neighbours import Candidate
from graphmind.core.records.paper import Paper
from graphmind.core.records.policy import Policy
from graphmind.core.support.files import read_jsonl
from graphmind.core.support.text import fold
from graphmind.core.works.references import as_work
from graphmind.core.works.screen import Screen

LABELS = Path(__file__).parents[1] / "training" / "own_accounts.jsonl"
_RELATIONS = {relation[0].upper(): relation for relation in get_args(Relation)}


class Account(NamedTuple):
    words: str  # Of its sentence, folded.
    relation: Relation
    references: set[str]  # The ids of those that it means.


@dataclass(frozen=True)
class Positioned:
    paper: Paper
    accounts: Sequence[Account]

    @property
    def cited(self) -> list[Candidate]:
        """The references as they are without a library."""
        screen = Screen(self.paper, Policy())
        return [screen.describe(as_work(r), r) for r in self.paper.references if r.title]

    def accounts_in(self, text: str) -> list[Account]:
        return [account for account in self.accounts if account.words in fold(text)]


def positioned_submissions(data: Path, files: Sequence[str]) -> Iterator[Positioned]:
    labels = {row["id"]: row["accounts"] for row in read_jsonl(LABELS)}
    for row in (row for name in files for row in rows_of(data / "reviews", name)):
        if row["id"] in labels:
            paper, accounts = read_markdown(text := row["text"]), []
            for start, end, relation, titles in labels[row["id"]]:
                meant = filter(None, (titled(paper, text[begin:stop]) for begin, stop in titles))
                ids = {reference.id for reference in meant}
                accounts.append(Account(fold(text[start:end]), _RELATIONS[relation], ids))
            yield Positioned(paper, accounts)
