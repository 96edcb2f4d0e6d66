import pytest

from graphmind.core.language.clauses import quotable_part

LONG = "We propose a score that ranks " + "very " * 30 + "noisy examples (by margins, which vary)"


@pytest.mark.parametrize(
    ("sentence", "quoted"),
    [
        ("To this end, we prune.", "we prune."),
        ("Thus, in this paper, we prune.", "we prune."),
        (
            "Second, when labels are clean, our score wins.",
            "when labels are clean, our score wins.",
        ),
        ("Here, inspired by it, for big, wide nets, we win.", "for big, wide nets, we win."),
        ("Unless labels are clean, we prune.", "Unless labels are clean, we prune."),
        (f"{LONG}, which is cheap to compute for any network.", LONG),
        (f"{LONG}, but only for networks that are small.",) * 2,
    ],
)
def test_a_quote_is_a_whole_sentence_or_clause(sentence, quoted):
    assert quotable_part(sentence) == quoted
