import pytest

from graphmind.core.records.verdict import Standing, Tally, Verdict

FIFTHS = [Tally(papers=100, novel=novel) for novel in (10, 20, 30, 40, 50)]


@pytest.mark.parametrize("name", ["1st", "11th", "22nd", "63rd", "80th"])
def test_a_percentile_is_named_in_english(name):
    standing = Standing(venue="ICLR 2026", percentile=int(name[:-2]), fifths=FIFTHS)
    assert standing.name == f"{name} percentile"


def test_the_track_record_is_that_of_the_papers_own_fifth():
    standing = Standing(venue="ICLR 2026", percentile=80, fifths=FIFTHS)
    verdict = Verdict(label=0, probability=0.45, basis="calibrated", standing=standing)
    assert verdict.title == "80th percentile among ICLR 2026 submissions"
    assert "top fifth" in verdict.reliability
    assert "50% novel, against 30%" in verdict.reliability


def test_the_label_is_explained_unless_it_was_stored_before_there_were_thresholds():
    standing = Standing(venue="ICLR 2026", percentile=80, fifths=FIFTHS)
    stored = Verdict(label=0, probability=0.45, basis="calibrated", standing=standing)
    assert stored.chance == "The chance that a reviewer calls it novel is 45%."
    today = stored.but(label=1, threshold=0.37)
    assert "45%. It is labelled novel: that label goes to the top 30%" in today.chance


def test_a_verdict_stored_without_a_standing_keeps_its_words():
    stored = {"label": 1, "probability": 0.55, "basis": "calibrated"}
    verdict = Verdict.model_validate(stored | {"track_record": {"right": 257, "total": 433}})
    assert verdict.title == "Too close to call"
    assert "257 of 433" in verdict.reliability
