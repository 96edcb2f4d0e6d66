from graphmind.core.lab.measure import dev_check


def test_no_figure_on_dev_has_fallen_by_more_than_its_tolerance(data):
    figures = dev_check.measure(data)
    assert [figure for figure in figures if not figure.value >= figure.target] == []
