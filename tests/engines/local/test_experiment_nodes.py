from functools import cache

import pytest

from graphmind.core.engines.local import LocalEngine
from graphmind.core.engines.local.extraction.setups import tables_cited
from graphmind.core.experiments.places import find_entry
from graphmind.core.reading import read_markdown
from helpers.experiments import TEXT, cache_paper

METHOD = """\
### 3.1 Query Forecasting

We design a small network that forecasts the later queries from the keys of the prompt.

### 3.2 Budget Allocation Across Layers

We propose to give each layer a share of the budget that grows with the entropy of its attention.
"""
ABLATION = """\
### 4.3 Ablation Study

Table 2 shows that the accuracy of our method drops by 3.1 points when one part is taken out.

### 4.4 Longer Stories

We find that the accuracy of Thimble is 4% higher than that of a full cache on long stories.

Table 2: Taking a part out.

| Variant | LongTales |
|---|---|
| Thimble | 64.9 |
| w/o budget allocation | 61.8 |

## References"""


@cache
def graph_of(text):
    return LocalEngine().extract_graph(read_markdown(text))


@pytest.fixture
def graph():
    only_method = "Thimble scores each key with a small network, and keeps the highest.\n"
    return graph_of(TEXT.replace(only_method, METHOD).replace("## References", ABLATION))


def experiment(graph, section):
    [node] = [n for n in graph.of_type("experiment") if n.quote.section == section]
    return node


def names(graph, node):
    return {kind: {e.name for e in entries} for kind, entries in graph.named_in(node).items()}


def methods_tested(graph, section):
    node = experiment(graph, section)
    return {m.label for m in graph.of_type("method") if node in graph.children(m.id)}


def test_a_node_holds_the_names_of_its_sentences_and_its_table(graph):
    main = experiment(graph, "Main Results")
    assert graph.setup(main.id).tables == ("1",)
    assert names(graph, main)["baselines"] == {"SnapCut", "HKE", "StreamCut"}
    assert names(graph, main)["datasets"] == {"LongTales", "HotpotQA", "GSM8K"}
    for entry in graph.named_in(main)["baselines"]:
        [place] = entry.places
        assert place.table == "1"
        assert entry.is_named_in(place.text)
    assert "SnapCut" in graph.as_text().partition("Baselines: ")[2]


def test_a_table_belongs_to_the_section_that_discusses_it_wherever_it_is_printed(graph):
    ablation, later = experiment(graph, "Ablation Study"), experiment(graph, "Longer Stories")
    assert graph.setup(ablation.id).tables == ("2",)
    assert names(graph, ablation)["datasets"] == {"LongTales"}
    assert graph.setup(later.id).tables == ()
    assert "datasets" not in names(graph, later)


def test_an_ablation_tests_the_part_in_its_rows_and_other_experiments_the_whole(graph):
    assert methods_tested(graph, "Ablation Study") == {"Budget allocation across layers"}
    whole = {method.label for method in graph.of_type("method")}
    assert len(whole) == 2
    assert methods_tested(graph, "Main Results") == whole
    assert methods_tested(graph, "Longer Stories") == whole
    assert graph.problems() == []


def test_a_section_that_is_only_a_table_is_an_experiment():
    sentence = "Table 1 shows that Thimble outperforms SnapCut and HKE on LongTales, HotpotQA and"
    graph = graph_of(TEXT.replace(f"{sentence} GSM8K.", ""))
    [node] = graph.of_type("experiment")
    assert node.quote.verified
    assert graph.setup(node.id).tables == ("1",)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("See Tables 1, 2 and 4.", ["1", "2", "4"]),
        ("In Tab. A.3 and Table IV, 5 runs", ["A.3", "IV"]),
        ("The table is stable 3 times.", []),
    ],
)
def test_cross_references_to_tables(text, labels):
    assert tables_cited(text) == labels


@pytest.mark.parametrize(
    ("given", "printed"),
    [("snapcut", "SnapCut"), ("Llama 2 7B", "Llama-2-7B"), ("Snap", None), ("(", None)],
)
def test_a_name_is_found_as_the_paper_prints_it(given, printed):
    entry = find_entry(cache_paper(), given)
    assert (entry and entry.name) == printed
    assert not entry or (entry.places and entry.reference_id)
