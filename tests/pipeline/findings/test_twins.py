import numpy as np
import pytest

from graphmind.core.pipeline.findings.twins import find_twin
from graphmind.core.records.assessment import Evidence
from graphmind.core.records.neighbours import Candidate, Neighbourhood, Work
from helpers.local_paper import ABSTRACT, PAPER

PREDECESSOR = ABSTRACT.replace("Murmur", "Hush").split(" We also")[0]


class SeesNoDifference:
    def embed(self, texts):
        return np.ones((len(texts), 1))


@pytest.mark.parametrize(
    ("abstract", "cited", "timing", "is_twin"),
    [
        (PREDECESSOR, False, "earlier", True),
        (PREDECESSOR, True, "earlier", False),
        (ABSTRACT, True, "earlier", True),
        (ABSTRACT, False, "concurrent", False),
        (ABSTRACT, False, "later", False),
    ],
)
def test_a_cited_sequel_is_no_copy(abstract, cited, timing, is_twin):
    work = Work(id="w", title="Hush", abstract=abstract, year=2019)
    found = Neighbourhood(candidates=[Candidate(work=work, cited=cited, timing=timing)])
    twin = find_twin(Evidence(paper=PAPER, neighbourhood=found), SeesNoDifference())
    assert (twin is not None) == is_twin
