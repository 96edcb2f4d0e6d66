import pytest

from graphmind.core.sources.library import Library
from support.works import WORKS


@pytest.fixture
def library():
    library = Library.default()
    library.add(WORKS)
    return library
