import shutil

from graphmind.core.models.embeddings import SentenceEmbedder
from graphmind.core.workflows.installation import embedder_id


def test_an_embedding_model_is_known_by_its_content_and_not_its_folder(tmp_path, monkeypatch):
    default, original = embedder_id(), SentenceEmbedder().path()
    monkeypatch.setenv("GRAPHMIND_EMBEDDING_MODEL", str(original))
    assert embedder_id() == default

    (here := tmp_path / "here").mkdir()
    (here / "model.safetensors").write_bytes(b"other weights")
    ids = set()
    for folder in (here, shutil.copytree(here, tmp_path / "there")):
        monkeypatch.setenv("GRAPHMIND_EMBEDDING_MODEL", str(folder))
        ids.add(embedder_id())
    assert len(ids) == 1
    (folder / "model.safetensors").write_bytes(b"retrained")
    assert len({default, *ids, embedder_id()}) == 3
