import datetime as dt

from graphmind.core.dossier.choices import Choices
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.reading.doubts import doubts, warnings
from graphmind.core.records.paper import Paper, Section


def test_a_correction_clears_the_warnings_about_its_own_field():
    body = Section(heading="Method", text="We prune examples. " * 300)
    paper = Paper(title="", abstract="Too short.", sections=[body])
    title, abstract = (doubt.text for doubt in doubts(paper))
    others = list(warnings(paper))

    def left(**corrections):
        dossier = Dossier(
            id="paper",
            file_name="paper.md",
            added=dt.datetime.now(dt.UTC),
            as_read=paper.but(doubts=list(doubts(paper)), warnings=others),
            choices=Choices(**corrections),
        )
        return list(dossier.paper.problems)

    assert left(title="Sift") == [abstract, *others]
    assert left(abstract="We prune.") == [title, *others]
