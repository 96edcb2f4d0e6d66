import pytest

from graphmind.core.support.dates import dates_in


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Retrieved July 1, 2024 from a site.", ["2024-07-01"]),
        ("Accessed: 2025-12-06. First 3 Feb. 2021.", ["2025-12-06", "2021-02-03"]),
        ("arXiv, April 2023.", ["2023-04-01"]),
        ("Marsh, 2019. Decoding 2020. Report 2021-44-90.", []),
    ],
)
def test_only_real_dates_are_read(text, days):
    assert list(map(str, dates_in(text))) == days
