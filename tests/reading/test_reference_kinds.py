"""What the reference check needs besides title, authors and year."""

import pytest

from graphmind.core.reading.latex.bibtex import read_bib
from graphmind.core.reading.references import parse_reference


@pytest.mark.parametrize(
    ("entry", "venue", "kind", "et_al"),
    [
        ("Ann Roe, Ben Doe, et al. Learning to sleep. In ICML, 2019.", "ICML", "article", True),
        ("Ann Roe. Learning to sleep. Sleep, 3(2):1–9, 2019.", "Sleep", "article", False),
        ("Ann Roe. Learning to sleep, 2019. URL https://example.org/a.", "", "web", False),
        ("Ann Roe. Learning to sleep. Morgan Kaufmann, 2019.", "", "book", False),
        ("Ann Roe. Learning to sleep. PhD thesis, Leeds University, 2019.", "", "thesis", False),
        ("Ann Roe, and ... Learning to sleep. bioRxiv, 2019.", "bioRxiv", "preprint", True),
    ],
)
def test_a_printed_entry(entry, venue, kind, et_al):
    reference = parse_reference(entry, "1")
    assert (reference.venue, reference.kind, reference.et_al) == (venue, kind, et_al)
    assert not reference.doubtful


@pytest.mark.parametrize(
    ("entry_type", "fields", "venue", "kind"),
    [
        ("inproceedings", "booktitle={ICML}", "ICML", "article"),
        ("article", "journal={arXiv preprint}", "arXiv preprint", "preprint"),
        ("misc", "eprint={1901.00001}, archivePrefix={arXiv}", "", "preprint"),
        ("misc", "url={https://example.org}", "", "web"),
        ("Book", "publisher={Some House}", "", "book"),
        ("phdthesis", "school={Some University}", "", "thesis"),
    ],
)
def test_a_bibtex_entry(entry_type, fields, venue, kind):
    text = f"@{entry_type}{{a, title={{Sleep}}, author={{Roe, Ann and others}}, {fields}}}"
    reference = read_bib(text, None)["a"].reference(str)
    assert (reference.venue, reference.kind, reference.et_al) == (venue, kind, True)


def test_a_bibtex_entry_shows_its_identifiers():
    text = "@misc{a, title={Sleep}, year=2034, doi={10.48550/arXiv.2602.12279v1}}"
    reference = read_bib(text, None)["a"].reference(str)
    assert (reference.arxiv_id, reference.year) == ("2602.12279", 2034)
    assert reference.raw == "Sleep. 2034. doi:10.48550/arXiv.2602.12279v1."
