import pytest

from graphmind.core.support.text import fold
from graphmind.core.works.titles import closest_title, misread_title, similar_title

TITLE = "Efficient {} Reinforcement Learning with Delayed Rewards"


@pytest.mark.parametrize("matches", [similar_title, misread_title])
@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Offline", "OFF-LINE", True),
        ("Offline", "O ine", True),
        ("Regularised", "Regularized", True),
        ("Online", "Offline", False),
        ("On-Policy", "Off-Policy", False),
        ("Supervised", "Unsupervised", False),
        ("Symmetric", "Asymmetric", False),
        ("Inter-Agent", "Intra-Agent", False),
        ("Direct", "Indirect", False),
        ("2D", "3D", False),
        ("Part I:", "Part II:", False),
    ],
)
def test_a_slip_is_forgiven_and_an_opposite_is_not(matches, one, other, same):
    one, other = TITLE.format(one), TITLE.format(other)
    assert matches(one, other) == matches(other, one) == same


def test_the_closest_title_that_means_the_same_is_chosen():
    titles = [fold(TITLE.format(word)) for word in ("Online", "Deep Offline", "Ofline")]
    assert closest_title(fold(TITLE.format("Offline")), titles) == 2
    assert closest_title("", [""]) is None
