import pytest

from graphmind.core.reading.headings import is_bibliography, section_kind, split_number


@pytest.mark.parametrize(
    ("heading", "parts"),
    [
        ("3.1. Losses", ("3.1", "Losses")),
        ("IV. RESULTS", ("IV", "RESULTS")),
        ("B.2 Proofs", ("B.2", "Proofs")),
        ("Appendix C: Data", ("C", "Data")),
        ("A Simple Model", ("", "A Simple Model")),
        ("3D Shapes", ("", "3D Shapes")),
    ],
)
def test_numbers_are_split_from_words(heading, parts):
    assert split_number(heading) == parts


@pytest.mark.parametrize(
    ("heading", "previous", "after_references", "kind"),
    [
        ("5 Conclusion", "body", False, "body"),
        ("Supplementary Material", "body", False, "appendix"),
        ("Proofs", "body", True, "appendix"),
        ("Acknowledgments and Disclosure of Funding", "body", False, "acknowledgements"),
        ("Limitations", "acknowledgements", False, "body"),
        ("NeurIPS Paper Checklist", "appendix", True, "checklist"),
        ("2. Limitations", "checklist", True, "checklist"),
        ("A Proofs", "checklist", True, "appendix"),
        ("4 Testing with a Checklist", "body", False, "body"),
        ("3 Supplementary Losses", "body", False, "body"),
        ("2 Funding Markets", "body", False, "body"),
    ],
)
def test_kind_of_section(heading, previous, after_references, kind):
    assert section_kind(heading, previous, after_references) == kind


def test_the_reference_list_is_told_from_sections_about_references():
    assert is_bibliography("7. REFERENCES")
    assert not is_bibliography("Reference Models")
