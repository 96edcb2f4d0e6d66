import datetime as dt

from graphmind.core.pipeline.related.renown import renown
from graphmind.core.records.neighbours import Work
from helpers.local_paper import PAPER


def test_a_classic_is_cited_by_many_papers_and_an_unknown_work_by_none():
    adam = Work(id="a", title="Adam: A Method for Stochastic Optimization", year=2015)
    unknown = Work(id="u", title="Voicing Whispers", year=2024)
    classic, new = renown(PAPER, [adam, unknown], dt.date(2024, 9, 1))
    assert classic["times cited"] > 2
    assert new["times cited"] == new["age"] == 0
