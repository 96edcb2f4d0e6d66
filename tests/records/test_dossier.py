import datetime as dt

from graphmind.core.reading.doubts import doubts
from graphmind.core.records.dossier import Choices, Dossier
from graphmind.core.records.paper import Paper, Section


def test_a_correction_clears_the_warnings_about_its_own_field():
    body = Section(heading="Method", text="We prune examples. " * 300)
    paper = Paper(title="", abstract="Too short.", sections=[body])
    title, abstract, *others = warnings = list(doubts(paper))

    def left(**corrections):
        dossier = Dossier(
            id="paper",
            file_name="paper.md",
            added=dt.datetime.now(dt.UTC),
            as_read=paper.but(warnings=warnings),
            choices=Choices(**corrections),
        )
        return list(dossier.paper.warnings)

    assert left(title="Sift") == [abstract, *others]
    assert left(abstract="We prune.") == [title, *others]
