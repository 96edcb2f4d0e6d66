"""The novelty section of the review: as it is composed, and as the reviewer rewrites it."""

from typing import NamedTuple

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.saved_rulings import Draft
from graphmind.core.export.novelty_section import REFERENCES, as_written, compose
from graphmind.core.workflows import papers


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


def rewrite_section(shown: Dossier, text: str) -> Dossier:
    """From now on the text is the reviewer's, and no ruling changes it."""
    rulings, composed = shown.choices.rulings, compose(shown)
    draft = (rulings.draft or Draft(text="", composed=composed)).but(text=text)
    return papers.choose(shown, rulings=rulings.but(draft=None if text == composed else draft))


def compose_again(shown: Dossier) -> Dossier:
    """The edited text moves to the notes, so that it is not lost."""
    rulings, notes = shown.choices.rulings, shown.choices.notes
    notes = "\n\n".join(filter(None, [notes, rulings.draft.text if rulings.draft else ""]))
    return papers.choose(shown, rulings=rulings.but(draft=None), notes=notes)
