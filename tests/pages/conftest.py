import pytest

from graphmind.core.workflows import assessing


@pytest.fixture
def started(monkeypatch):
    """The (paper id, engine) of each assessment that a page starts. None of them runs."""
    calls = []
    monkeypatch.setattr(assessing, "start_assessment", lambda *call: calls.append(call))
    return calls
