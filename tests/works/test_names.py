import pytest

from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Citation
from graphmind.core.works.names import cited_name, is_coined, short_name


@pytest.mark.parametrize("word", ["Mamba-2", "T5", "U-Net", "LoRA", "S2ORC", "GOOD-D", "iBOT"])
def test_a_coined_name(word):
    assert is_coined(word)


@pytest.mark.parametrize("word", ["Bayesian", "Fine-Tuning", "top-k", "2017", "A"])
def test_an_ordinary_word(word):
    assert not is_coined(word)


@pytest.mark.parametrize(
    ("title", "abstract", "name"),
    [
        ("U-Net: Networks for Segmentation", "", "U-Net"),
        ("Position: Benchmarks Mislead", "", ""),
        ("Low-Rank Adaptation", "We propose Low-Rank Adaptation (LoRA), which is cheap.", "LoRA"),
    ],
)
def test_a_works_own_name(title, abstract, name):
    assert short_name(Work(id="w", title=title, abstract=abstract)) == name


@pytest.mark.parametrize(
    ("sentence", "marker", "name"),
    [
        ("We compare with Mamba-2 (Dao, 2024).", "Dao, 2024", "Mamba-2"),
        ("Ox [3] proposed a Very Deep Network (VDN).", "[3]", "VDN"),
        ("We compare with SimCLR [3, 4].", "[3, 4]", ""),
        ("This holds for any LLM [3].", "[3]", ""),
    ],
)
def test_the_name_that_a_citing_sentence_gives(sentence, marker, name):
    assert cited_name(Citation(sentence=sentence, marker=marker)) == name
