from graphmind.core.lab.measure.references import labelled_figures
from graphmind.core.library import Library
from helpers.works import PRUNING


def test_the_shares_are_of_the_wrong_and_of_the_real_entries():
    (library := Library.default()).add([PRUNING])
    fields = {"title": PRUNING.title, "author": " and ".join(PRUNING.authors), "booktitle": "ICLR"}
    rows = [
        {"id": "a", "type": "inproceedings", "real": real, "fields": fields | {"year": year}}
        for real, year in ((True, "2018"), (False, "2018"), (False, "2024"), (False, "2099"))
    ]
    notes = [figure.note for figure in labelled_figures("dev", rows, library)]
    assert notes == ["1 of 3", "2 of 3", "0 of 1", "1 of 1"]
