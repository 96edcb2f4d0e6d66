"""What the reviewer writes: reasons for rulings, notes, and their own novelty section."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Literal, NamedTuple

from graphmind.core.dossier.choices import Choices
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.saved_rulings import Draft, SavedRuling
from graphmind.core.export.novelty_section import REFERENCES, as_written, compose
from graphmind.core.records.graph import Node
from graphmind.core.workflows import papers
from graphmind.core.workflows.saving import Entry, Field


class PaperField(Field):
    """A field that is stored in a paper's `Choices`."""

    kind: str
    paper_id: str

    @property
    def key(self) -> str:
        return f"{self.paper_id}/{self.kind}"

    @abstractmethod
    def entry_in(self, dossier: Dossier) -> Entry: ...

    @abstractmethod
    def _put(self, dossier: Dossier, entry: Entry) -> Choices: ...

    def read(self) -> Entry:
        return self.entry_in(papers.get(self.paper_id))

    def change(self, change: Callable[[Entry], Entry]) -> Entry:
        def changed(dossier: Dossier) -> Choices:
            new = change(old := self.entry_in(dossier))
            return dossier.choices if new == old else self._put(dossier, new)

        return self.entry_in(papers.change(self.paper_id, changed))


class RulingField(PaperField):
    """The ruling on a claim, with its reason."""

    kind: Literal["ruling"] = "ruling"
    claim: Node

    @property
    def key(self) -> str:
        return f"{super().key}/{self.claim.id}"

    def entry_in(self, dossier: Dossier) -> Entry:
        ruling = dossier.choices.rulings.on(dossier.ruling_on(self.claim).claim)
        return Entry(choice=ruling.novelty, text=ruling.note)

    def _put(self, dossier: Dossier, entry: Entry) -> Choices:
        claim = dossier.ruling_on(self.claim).claim
        novelty = SavedRuling(claim=claim).but(novelty=entry.choice).novelty  # Validates it.
        rulings = dossier.choices.rulings.rule(claim, novelty).annotate(claim, entry.text)
        return dossier.choices.but(rulings=rulings)


class NotesField(PaperField):
    kind: Literal["notes"] = "notes"

    def entry_in(self, dossier: Dossier) -> Entry:
        return Entry(text=dossier.choices.notes)

    def _put(self, dossier: Dossier, entry: Entry) -> Choices:
        return dossier.choices.but(notes=entry.text)


class SectionField(PaperField):
    """The novelty section, once the reviewer has chosen to edit it."""

    kind: Literal["section"] = "section"

    def entry_in(self, dossier: Dossier) -> Entry:
        return Entry(text=as_written(dossier))

    def _put(self, dossier: Dossier, entry: Entry) -> Choices:
        return _with_draft(dossier, _draft(dossier).but(text=entry.text))


class NoveltySection(NamedTuple):
    text: str
    edited: bool
    outdated: bool  # The reviewer edited it, and then changed their rulings.

    @property
    def words(self) -> int:
        """Without the references."""
        return len(self.text.partition(REFERENCES)[0].split())


def novelty_section(dossier: Dossier) -> NoveltySection:
    draft = dossier.choices.rulings.draft
    outdated = draft is not None and draft.composed != compose(dossier)
    return NoveltySection(as_written(dossier), draft is not None, outdated)


def begin_editing(paper_id: str) -> Dossier:
    """Make the composed section the reviewer's own text, which no ruling changes."""
    return papers.change(paper_id, lambda dossier: _with_draft(dossier, _draft(dossier)))


def compose_again(paper_id: str) -> Dossier:
    """Go back to the composed section. A text that the reviewer changed moves to their notes."""

    def without_draft(dossier: Dossier) -> Choices:
        draft = _draft(dossier)
        notes = [dossier.choices.notes, draft.text if draft.text != draft.composed else ""]
        return _with_draft(dossier, None).but(notes="\n\n".join(filter(None, notes)))

    return papers.change(paper_id, without_draft)


def _draft(dossier: Dossier) -> Draft:
    """The stored draft, or else a new one of the composed text."""
    composed = compose(dossier)
    return dossier.choices.rulings.draft or Draft(text=composed, composed=composed)


def _with_draft(dossier: Dossier, draft: Draft | None) -> Choices:
    return dossier.choices.but(rulings=dossier.choices.rulings.but(draft=draft))
