"""The experiments in the dashboard: their results, and the questions that the review asks."""

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.reading import pdf
from graphmind.core.records.questions import ChosenQuestion, Question
from graphmind.core.records.tables import PaperTable
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.cache import Cache
from graphmind.core.workflows import papers


def ask(paper_id: str, question: Question) -> Dossier:
    """Add a question to the review."""
    dossier = papers.get(paper_id)
    chosen = [*_others(dossier, question), ChosenQuestion.of(question)]
    return papers.choose(dossier, questions=chosen)


def withdraw(paper_id: str, question: Question) -> Dossier:
    """Take a question out of the review."""
    dossier = papers.get(paper_id)
    return papers.choose(dossier, questions=_others(dossier, question))


def picture(dossier: Dossier, table: PaperTable) -> bytes | None:
    """A PNG of a table as the PDF prints it. None if the paper is not a PDF."""
    cache, key = Cache.named("pages", dossier.id), f"table {table.page} {table.box}"
    if cached := cache.get(key):
        return cached
    if drawn := pdf.table_picture(Workspace().file(dossier.id), table):
        cache.put(key, drawn)
    return drawn


def _others(dossier: Dossier, question: Question) -> list[ChosenQuestion]:
    return [chosen for chosen in dossier.choices.questions if chosen.question.key != question.key]
