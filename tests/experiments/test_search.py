import pytest

from graphmind.core.experiments.search import PaperSearch
from graphmind.core.records.paper import Paper, Section
from graphmind.core.records.tables import PaperTable

TEXT = (
    "We let the flow pass. We start from Llama-3 and a Swin Transformer on Tiny-ImageNet. "
    "We copy EMG signals with CG, SynFlow, a Concrete Autoencoder, Flow Q-Learning and Copy-5."
)
ROWS = [("DER++", "71.2"), ("Grad Match", "70.1"), ("dropout", "69.0"), ("Ours", "73.4")]
SEARCH = PaperSearch(
    Paper(
        title="Gates",
        sections=[Section(heading="Experiments", text=TEXT)],
        tables=[PaperTable(label="2", header=[("Method", "Accuracy")], rows=ROWS)],
    )
)


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("GRAD-MATCH", "Grad Match"),
        ("DER++", "DER++"),
        ("Dropout", "dropout"),
        ("LLaMA 3", "Llama-3"),
    ],
)
def test_a_name_is_found_under_another_case_or_spacing(name, printed):
    assert [hit.printed for hit in SEARCH.naming(name)] == [printed]


@pytest.mark.parametrize(
    ("name", "relative"),
    [
        ("DER", "DER++"),
        ("ImageNet", "Tiny-ImageNet"),
        ("Llama-3-70B", "Llama-3"),
        ("Video Swin", "Swin"),
        ("PASS", "pass"),
        ("SyncFlow", "SynFlow"),
        ("Swin1", "Swin"),
        ("EMGs", "EMG"),
        ("Copy-N", "Copy-5"),
        ("Conjugate Gradient", "CG"),
        ("Concrete AE", "Concrete Autoencoder"),
        ("FQL", "Flow Q-Learning"),
    ],
)
def test_a_relative_is_not_the_name(name, relative):
    assert SEARCH.naming(name) == []
    assert SEARCH.resembling(name)[0].printed == relative


def test_a_name_within_another_word_is_no_relative():
    assert SEARCH.resembling("ART") == []
