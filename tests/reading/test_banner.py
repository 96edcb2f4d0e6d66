"""The conference edition that a paper's banner or style names."""

import pytest

from graphmind.core.reading import read_bytes, read_markdown
from helpers.pdfs import ABSTRACT, INTRODUCTION, REFERENCES, TITLE, opening, parsed

NEURIPS = "39th Conference on Neural Information Processing Systems (NeurIPS 2025)"
ICML = (
    "Proceedings of the 41st International Conference on Machine\nLearning, Vienna. PMLR 235, 2024."
)
ACL = "Proceedings of the 58th Annual Meeting of the Association for Computational Linguistics"
BANNERS = {
    "Under review as a conference paper at ICLR 2027": "ICLR 2027",
    "Published as a conference paper at ICLR 2018": "ICLR 2018",
    f"Submitted to {NEURIPS}. Do not distribute.": "NeurIPS 2025",
    "31st Conference on Neural Information Processing Systems (NIPS 2017), CA.": "NeurIPS 2017",
    ICML: "ICML 2024",
    f"{ACL}, pages 2001-2012\nJuly 5 - 10, 2020.": "ACL 2020",
    "Findings of the Association for Computational Linguistics: EMNLP 2023, pp. 1-9": "EMNLP 2023",
    "CVPR 2026 Submission #512. CONFIDENTIAL REVIEW COPY. DO NOT DISTRIBUTE.": "CVPR 2026",
    "The Thirty-Eighth AAAI Conference on Artificial Intelligence (AAAI-24)": "AAAI 2024",
    "Preliminary work. Under review by AISTATS 2025. Do not distribute.": "AISTATS 2025",
    "Under review as a workshop paper at ICLR 2025": "",
    "Published as a Tiny Paper at ICLR 2023": "",
    f"{NEURIPS} Workshop: Graphs.": "",
    f"{ACL}: System Demonstrations, pages 1-8\nJuly 5 - 10, 2020.": "",
    f"An earlier version appeared in the\n{ICML}": "",
    "We thank the reviewers of ICLR 2025.": "",
    "Preprint. Under review.": "",
}


def markdown(banner, references=()):
    entries = "\n\n".join(f"[{n}] {entry}" for n, entry in enumerate(references, 1))
    return read_markdown(
        f"# {TITLE}\n\n## Abstract\n\n{ABSTRACT}\n\n## Introduction\n\n{INTRODUCTION}\n\n"
        f"{banner}\n\n## References\n\n{entries}"
    )


@pytest.mark.parametrize(("banner", "venue"), BANNERS.items())
def test_the_venue_is_read_from_a_pdf_and_from_its_text(banner, venue):
    assert parsed(opening().paragraph(INTRODUCTION, gap=40).paragraph(banner, 8)).venue == venue
    assert markdown(banner).venue == venue


@pytest.mark.parametrize(
    ("banner", "host"),
    [
        ("Under review as a workshop paper at ICLR 2025", "ICLR 2025"),
        (f"{NEURIPS} Workshop: Graphs.", "NeurIPS 2025"),
        (
            "Proceedings of a Workshop, 2024\nAssociation for Computational Linguistics",
            "",
        ),
        (NEURIPS, ""),
    ],
)
def test_a_workshop_names_its_conference(banner, host):
    assert parsed(opening().paragraph(INTRODUCTION, gap=40).paragraph(banner, 8)).host == host
    assert markdown(banner).host == host


@pytest.mark.parametrize(
    ("line", "date"),
    [
        ("Preprint. July 30, 2026.", "2026-07-30"),
        ("Preprint submitted to Elsevier 4 March 2025", "2025-03-04"),
        ("May 2, 2023", "2023-05-02"),
        ("The data were collected on May 2, 2023", "None"),
        ("January 2001", "None"),  # Older than the references, so it is the template's.
    ],
)
def test_a_date_on_a_line_of_its_own_dates_a_pdf(line, date):
    pdf = opening().paragraph(INTRODUCTION, gap=40).paragraph(line, 8).next_page()
    pdf.heading("References")
    for number, entry in enumerate(REFERENCES, start=1):
        pdf.paragraph(f"[{number}] {entry}", size=9, hang=14)
    assert str(parsed(pdf).date) == date


def test_a_reference_names_no_venue():
    assert markdown("", [f"Ann Roe. Pruning graphs.\n{ICML}"]).venue == ""


def test_a_paper_that_cites_later_works_only_borrows_the_template():
    banner = "Published as a conference paper at ICLR {}"
    assert markdown(banner.format(2016), REFERENCES).venue == ""
    assert markdown(banner.format(2021), REFERENCES).venue == "ICLR 2021"


@pytest.mark.parametrize(
    ("preamble", "venue"),
    [
        (r"\usepackage{iclr2026_conference,times}", "ICLR 2026"),
        ("\\usepackage{iclr2026_conference}\n% \\iclrfinalcopy", "ICLR 2026"),
        (r"\usepackage[final]{styles/nips_2017}", "NeurIPS 2017"),
        (r"\usepackage[submission]{aaai25}", "AAAI 2025"),
        (r"\usepackage{iclr2026_conference}\iclrfinalcopy", ""),
        (r"\usepackage[preprint]{neurips_2025}", ""),
        (r"\usepackage[dblblindworkshop]{neurips_2025}", ""),
        (r"\usepackage[review]{acl}", ""),
    ],
)
def test_the_venue_is_read_from_a_latex_style(preamble, venue):
    source = rf"""\documentclass{{article}}{preamble}
        \begin{{document}}\title{{{TITLE}}}\section{{Method}}{ABSTRACT}\end{{document}}"""
    assert read_bytes(source.encode(), "paper.tex").venue == venue
