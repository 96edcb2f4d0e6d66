"""Entries whose names are hard to tell from their titles. The title stands in angle brackets."""

import pytest

from graphmind.core.reading.citations import link_citations
from graphmind.core.reading.reference_list import BRACKETED, find_labels
from graphmind.core.reading.references import parse_reference
from graphmind.core.records.paper import Section


@pytest.mark.parametrize(
    ("entry", "last_author"),
    [
        ("Ha, David, Dai, Andrew, and Le, Quoc V. <Hypernetworks>. In ICLR, 2017.", "Quoc V. Le"),
        ("Li, X. L. and Liang, P. <Prefix-Tuning>. In ACL, 2021.", "P. Liang"),
        ("Beth Lusch, J. Nathan Kutz, and Al B. Cox. <Deep embeddings>. 2018.", "Al B. Cox"),
        ("Ann Roe, Atul Kr. Ojha, and John P. Doe. 2024. <Findings>. In ACL.", "John P. Doe"),
        ("Sky Collaboration, Ann M. Roe, Bo Lim, Cy L. Poe, et al. <The Sky>. 2022.", "Cy L. Poe"),
        ("Yu. Nesterov. <Smooth minimization>. Math. Program., 2005.", "Yu. Nesterov"),
        ("Qwen, :, An Yang, and Zihan Qiu. <A technical report>, 2025.", "Zihan Qiu"),
        ("C. Bishop, <Pattern Recognition and Machine Learning>. Springer, 2006.", "C. Bishop"),
        ("Chollet, F. (2015). <Keras> [Computer software]. https://keras.io", "F. Chollet"),
        (
            "Doe, J., Roe, E., . . . The Contributors. (2020). <SciPy 1.0>. Nature.",
            "The Contributors",
        ),
        ("Ann Roe. <“Why trust it?” Explaining any classifier>. In KDD, 2016.", "Ann Roe"),
        ("Ann Roe. <Star clusters: I. methods>. MNRAS, 493, 2020.", "Ann Roe"),
        ("A. Roe and G. Doe, <Phys. Rev. B 53, 7227> (1996).", "G. Doe"),
        ("A. Roe and G. Doe, <Nucl. Phys. B123 (1990) 45>.", "G. Doe"),
        (
            "A. Roe, K. Doe, et al., <J. Phys. A 12, 345–350> (1990), arXiv:hep-th/9001001.",
            "K. Doe",
        ),
        ("Roe, A., & Doe, G. 2019, <ApJ, 870, 12>", "G. Doe"),
        ("Roe A, Doe GH.: <Consistency of Models>. arXiv.", "GH Doe"),
        ("Roe A, Doe G. <Medical Advice and Beyond>. JAMA. 2023 Apr;329(16):1349.", "G Doe"),
        (
            "World Health Organization.: <Key Facts>. https://example.org",
            "World Health Organization",
        ),
        ("Roe, A., Doe, g.: <Lower-case initials>. In: KDD (2016)", "g. Doe"),
        ("Doe, Y. & Roe, G. <Deep Learning>. Nature 521, 436 (2015).", "G. Roe"),
    ],
)
def test_the_title_is_told_from_the_names(entry, last_author):
    reference = parse_reference(entry.replace("<", "").replace(">", ""), "1")
    assert reference.title == entry[entry.index("<") + 1 : entry.index(">")]
    assert reference.authors[-1] == last_author


def linked(text, references):
    found = link_citations([Section(heading="Introduction", text=text)], references)
    return [reference.id for reference in found if reference.citations]


def test_a_group_is_cited_by_its_whole_name():
    references = [parse_reference("Mistral AI. Large enough. 2024.", "ref-1")]
    assert linked("We test a large model (Mistral AI, 2024).", references) == ["ref-1"]


def test_an_entry_with_n_others_is_cited_with_et_al():
    entries = "Ann Roe, Bo Lim, and Cy Poe. 2025a. Sieves.", "Ann Roe and 1 others. 2025b. Filters."
    references = [parse_reference(entry, f"ref-{n}") for n, entry in enumerate(entries, 1)]
    assert linked("Filters help (Roe et al., 2025b).", references) == ["ref-2"]


@pytest.mark.parametrize(
    ("printed", "cited", "links"),
    [("2024a", "2024b", False), ("2024a", "2024", True), ("2024", "2024b", True)],
)
def test_a_citation_never_goes_to_an_entry_with_another_letter(printed, cited, links):
    references = [parse_reference(f"Ann Roe. Sieves. In ICML, {printed}.", "ref-1")]
    assert bool(linked(f"Filters help (Roe, {cited}).", references)) == links


def test_a_heading_cites_too():
    references = [parse_reference("Ann Roe. Sieves. 2022.", "ref-1")]
    [reference] = link_citations([Section(heading="SIEVE (Roe, 2022)", text="")], references)
    assert [citation.marker for citation in reference.citations] == ["Roe, 2022"]


def test_a_reprint_is_cited_with_both_its_years():
    references = [parse_reference("Hume, D. (2003). A treatise of human nature.", "ref-1")]
    assert linked("Fancy is dangerous (Hume, 1739/2003).", references) == ["ref-1"]


def test_numbers_in_parentheses_cite_where_brackets_hold_only_values():
    references = [parse_reference(f"Ann Roe. Work {n}. 2020.", str(n)) for n in range(1, 7)]
    text = "Others tried it (3; 4), twice (5), and failed (6). We used depths of [1, 2]."
    assert linked(text, references) == ["3", "4", "5", "6"]


def test_a_list_of_sizes_cites_nothing():
    references = [parse_reference(f"Ann Roe. Work {n}. 2020.", str(n)) for n in range(1, 9)]
    text = "It is known [1], [2, 9]. The widths are [4, 8, 64], as in [3, 2020]."
    assert linked(text, references) == ["1", "2", "3"]


def test_a_number_in_parentheses_cites_after_a_parenthesis():
    references = [parse_reference("Ann Roe. Networks. 2020.", "14")]
    assert linked("We use a graph network (GNN) (14).", references) == ["14"]


def test_a_wrapped_line_that_starts_like_a_label_opens_no_entry():
    lines = ["[1] A. Roe. One. 2019.", "[2] B. Doe. A reply to", "[4] and others. 2020."]
    lines += ["[3] C. Poe. Three. 2021.", "[4] D. Zoe. Four. 2022."]
    assert list(find_labels(lines, BRACKETED)) == [0, 1, 3, 4]
