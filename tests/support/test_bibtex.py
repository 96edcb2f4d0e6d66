import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphmind.core.support.bibtex import Entry, read_bibtex

FIELDS = {"title": "Top 5% at pass@k (C#)", "year": "2019", "entrytype": "article"}


@pytest.mark.parametrize(
    "text",
    [
        "@article{a, title={Top 5% at pass@k (C#)}, year=2019}",
        '@Article(a,\n TITLE = "Top 5% at pass@k (C#)",\n year = {2019},\n)',
        "@article{a, % a { note\n title={Top 5% at pass@k (C#)}, % another\n year=2019} % end",
        "% @article{old, title={Gone}}\n@article{a,\n %title={Old},\n"
        " title={Top 5% at pass@k (C#)}, year=2019}\n@comment{jabref-meta: a, b}",
        '@string{Top = "Top 5%"}\n@article{a, title=top # " at " # {pass@k (C#)}, year=2019}',
        "@article{a, title={Top 5% at pass@k (C#)}, title={Second}, year=2019}",
    ],
)
def test_ways_to_write_one_entry(text):
    assert read_bibtex(text) == ([Entry("a", FIELDS)], [])


@pytest.mark.parametrize("opening", ["@article{,", "@article{"])
def test_an_entry_needs_no_key(opening):
    assert read_bibtex(opening + "\n year={2019}, title={T}}").entries == [
        Entry("", {"year": "2019", "title": "T", "entrytype": "article"})
    ]


def test_crossref_fills_gaps_even_if_the_parent_is_not_wanted():
    text = "@inbook{A, title={Part}, crossref={b}}\n@book{B, title={Whole}, year=2001}"
    fields = {"title": "Part", "crossref": "b", "year": "2001", "booktitle": "Whole"}
    assert read_bibtex(text, {"a"}).entries == [Entry("A", fields | {"entrytype": "inbook"})]


def test_a_broken_entry_is_named_and_spoils_no_other():
    found = read_bibtex("% Mine\n\n@article{a, title={Open\n@article{b, title={T}}")
    assert found == ([Entry("b", {"title": "T", "entrytype": "article"})], [3])


@given(st.lists(st.sampled_from(["@book", "@string", *'{}(),="%# \nab\\'])).map("".join))
@pytest.mark.slow
def test_any_text_gives_no_more_entries_than_it_starts(text):
    assert sum(map(len, read_bibtex(text))) <= text.count("@")


def test_a_missing_comma_is_not_read_as_a_longer_title():
    assert read_bibtex("@article{a,\n title={a = b}\n author={A. Lee}}") == ([], [1])
