import random

import pytest

from graphmind.core.experiments import read_experiments
from graphmind.core.records.experiments import KINDS, TOPICS, Entry, Experiments, Reports
from graphmind.core.records.paper import Paper, Section
from graphmind.core.records.tables import PaperTable
from helpers.experiments import cache_paper


def names(entries):
    return {entry.name for entry in entries}


def with_section(text, kind="appendix", heading="Further Results"):
    paper = cache_paper()
    return paper.but(sections=[*paper.sections, Section(heading=heading, text=text, kind=kind)])


def test_each_name_is_sorted_into_its_kind():
    found = read_experiments(cache_paper())
    assert found.empirical
    assert names(found.baselines) == {"SnapCut", "HKE", "StreamCut"}
    assert names(found.datasets) == {"LongTales", "HotpotQA", "GSM8K"}
    assert names(found.metrics) == {"accuracy"}
    assert names(found.backbones) == {"Llama-2-7B"}
    assert names(found.own) == {"Thimble"}


def test_an_abbreviation_and_its_long_form_are_one_entry_that_leads_to_its_reference():
    paper = cache_paper()
    titles = {reference.id: reference.title for reference in paper.references}
    entries = {entry.name: entry for entry in read_experiments(paper).baselines}
    assert "Heavy Key Eviction" in entries["HKE"].spellings
    assert titles[entries["HKE"].reference_id] == "Evicting keys by their weight"
    assert entries["StreamCut"].reference_id is None


def test_an_entry_has_the_sentence_that_introduces_it_and_its_table():
    [entry] = [e for e in read_experiments(cache_paper()).baselines if e.name == "SnapCut"]
    assert entry.places[0].text.startswith("We compare Thimble with three baselines")
    assert entry.places[0].section == "Setup"
    assert ("SnapCut", "1") in [(place.text, place.table) for place in entry.places]


def test_a_place_has_the_page_of_its_own_sentence():
    first = "We train for ten epochs. "
    text = first + "We compare with the baselines SnapCut and StreamCut on CIFAR-10 and MNIST."
    section = Section(heading="Experiments", text=text, page_starts=[(0, 4), (len(first), 5)])
    found = read_experiments(Paper(title="Smaller caches", sections=[section]))
    assert {place.page for entry in found.datasets for place in entry.places} == {5}


def test_a_table_that_was_not_read_still_gives_its_names():
    assert names(read_experiments(cache_paper().but(tables=[])).baselines) >= {"HKE", "StreamCut"}


def test_names_that_differ_by_a_number_or_a_plus_stay_apart():
    text = (
        "We evaluate on the CIFAR-10 and CIFAR-100 datasets. "
        "We compare with three baselines: EWC, DER and DER++."
    )
    paper = Paper(title="Replay", sections=[Section(heading="Experiments", text=text)])
    found = read_experiments(paper)
    assert names(found.datasets) == {"CIFAR-10", "CIFAR-100"}
    assert names(found.baselines) == {"EWC", "DER", "DER++"}


SHOWN = {
    "ablation": "We conduct an ablation study that removes each component of Thimble.",
    "variance": "We report the mean and standard deviation over five seeds.",
    "cost": "Training takes about 6 hours on one GPU, and the inference latency is 12 ms.",
}


@pytest.mark.parametrize("topic", TOPICS)
def test_a_report_is_found_in_an_appendix_and_never_in_a_checklist(topic):
    reports = read_experiments(with_section(SHOWN[topic])).reports
    assert getattr(reports, topic).text == SHOWN[topic]
    assert [name for name in TOPICS if getattr(reports, name)] == [topic]
    assert read_experiments(with_section(SHOWN[topic], "checklist")).reports == Reports()


def test_the_same_words_in_another_sense_report_nothing():
    text = (
        "The noise is Gaussian, with zero mean and a standard deviation of 0.1. "
        "At each time step the agent reads its memory. We remove rows with missing values."
    )
    assert read_experiments(with_section(text)).reports == Reports()


def test_a_table_of_deviations_reports_variance():
    rows = [[name, "61.2 ± 0.3"] for name in ("SnapCut", "HKE", "Thimble")]
    table = PaperTable(label="2", page=7, header=[["Method", "Accuracy"]], rows=rows)
    variance = read_experiments(cache_paper().but(tables=[table])).reports.variance
    assert (variance.text, variance.table, variance.page) == ("61.2 ± 0.3", "2", 7)


def test_a_survey_and_a_theory_paper_have_no_experiments():
    survey = cache_paper().but(title="A Survey of Caches", abstract="We review many caches.")
    proof = Section(heading="Main Theorem", text="By Jensen's inequality, the bound is tight.")
    theory = Paper(title="A Bound", abstract="We prove a lower bound.", sections=[proof])
    for paper in (survey, theory, Paper(title="")):
        assert read_experiments(paper).but(own=[]) == Experiments()


def test_a_second_call_does_no_work():
    assert read_experiments(cache_paper()) is read_experiments(cache_paper().but())


@pytest.mark.parametrize("seed", range(15))
def test_any_text_is_read_and_gives_only_names_that_it_has(seed):
    rng = random.Random(seed)
    pieces = (
        "We compare with MNIST SnapCut ( ) [1] | \n 1.5 ± + - / . , é 中 $ \\ <td> Table 1: ™ ½ ́ _"
    )

    def text():
        return " ".join(rng.choices(pieces.split(" "), k=rng.randrange(60)))

    table = PaperTable(header=[[text(), ""]], rows=[[text(), text()], ["", ""]])
    section = Section(heading="Experiments", text=text(), asides=[text(), text()])
    found = read_experiments(Paper(title=text(), sections=[section], tables=[table]))
    entries = [entry for kind in KINDS for entry in found.entries(kind)]
    assert len(names(entries)) == len(entries)
    assert all(entry.name and entry.places for entry in entries)


def test_a_name_inside_a_longer_one_is_not_named():
    entry = Entry(name="DER", spellings=["Dark Replay"])
    assert entry.is_named_in("Dark Replay wins.")
    assert not entry.is_named_in("DER++ and X-DER use an ENCODER.")
