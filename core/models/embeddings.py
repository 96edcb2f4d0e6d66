"""Texts as unit vectors, whose dot products say how alike the texts are.

Topic vectors are for abstracts and cost almost nothing. Sentence vectors come from a transformer,
which reads word order and is hundreds of times slower.
"""

import gc
import hashlib
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from logging import ERROR, getLogger
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

from graphmind.core.models.topics import DIMENSIONS, Vectors, topic_model, unit
from graphmind.core.support.cache import Cache
from graphmind.core.support.errors import EngineFailed
from graphmind.core.support.record import fingerprint
from graphmind.core.support.storage import is_disk_full, write_failure
from graphmind.core.support.text import encodable

_DIMENSIONS = 384
_FILES = (
    "modules.json",
    "config.json",
    "sentence_bert_config.json",
    "1_Pooling/config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "model.safetensors",
)
_LOCK = threading.RLock()  # A model loads once, and its tokenizer takes one caller at a time.


class HubModel(NamedTuple):
    name: str
    variable: str  # The environment variable that names a folder to use instead.
    megabytes: int
    max_tokens: int | None = None


SENTENCES = HubModel("sentence-transformers/all-MiniLM-L6-v2", "GRAPHMIND_EMBEDDING_MODEL", 90)
ABSTRACTS = HubModel(
    "ibm-granite/granite-embedding-small-english-r2", "GRAPHMIND_RANKING_MODEL", 95, max_tokens=128
)


def topic_vectors(texts: Sequence[str]) -> Vectors:
    """One row a text. A text without words gets a row of zeros."""
    return np.array([*map(_topic_vector, texts)], np.float32).reshape(len(texts), DIMENSIONS)


@lru_cache(maxsize=8192)  # Each stage compares the same abstracts and sentences.
def _topic_vector(text: str) -> Vectors:
    model = topic_model()
    return model.embed([model.vocabulary.terms(text)])


class Embedder(Protocol):
    @property
    def id(self) -> str:
        """Changes whenever the vectors might."""

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One row a text."""


@dataclass(frozen=True)
class SentenceEmbedder:
    """A sentence-transformers model: the one in the user's folder, or else the hub's."""

    model: HubModel = SENTENCES

    @property
    def folder(self) -> Path | None:
        chosen = os.environ.get(self.model.variable, "")
        return None if chosen in ("", self.model.name) else Path(chosen).expanduser().resolve()

    @property
    def ready(self) -> bool:
        """Whether the model is on disk, so that using it downloads nothing."""
        return self.folder.is_dir() if self.folder else _downloaded_folder(self.model) is not None

    @property
    def id(self) -> str:
        """The hub's name, or a hash of the folder's listing, as its files are too large to hash."""
        if self.folder is None:
            return self.model.name
        files = sorted(path for path in self.folder.rglob("*") if path.is_file())
        stats = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
        return f"{self.folder.name}-{fingerprint(str(self.folder), stats)}"

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One row a text. Each vector is kept, so the model is loaded only for a new text."""
        if not texts:
            return np.zeros((0, _DIMENSIONS), dtype=np.float32)
        model_id, store = self.id, Cache.named("embeddings")
        texts = list(map(encodable, texts))
        keys = [hashlib.sha256(f"{model_id}\n{text}".encode()).hexdigest() for text in texts]
        known = store.get_many(keys)
        if missing := {k: text for k, text in zip(keys, texts, strict=True) if k not in known}:
            with _LOCK:
                vectors = self.load().encode(
                    [*missing.values()], batch_size=8, show_progress_bar=False
                )
            rows = map(np.ndarray.tobytes, vectors.astype(np.float16))
            store.put_many(new := dict(zip(missing, rows, strict=True)))
            known |= new
        return unit(np.array([np.frombuffer(known[key], np.float16) for key in keys], np.float32))

    def path(self) -> Path:
        """Where the model is. This downloads it if need be."""
        with _LOCK:
            return self.folder or _downloaded_folder(self.model) or _download(self.model)

    def load(self) -> Any:
        with _LOCK:
            return _load(self.path(), self.model, self.id)


def ranking_embedder() -> SentenceEmbedder | None:
    """The model that reads the best search results, or None where it is turned off.

    It is not downloaded for someone who keeps the sentence model in a folder, and may be offline.
    """
    embedder = SentenceEmbedder(ABSTRACTS)
    if os.environ.get(ABSTRACTS.variable) == "none":
        return None
    return embedder if embedder.folder or embedder.ready or not SentenceEmbedder().folder else None


def embedders() -> list[SentenceEmbedder]:
    """Those that an assessment uses."""
    return [SentenceEmbedder(), *filter(None, [ranking_embedder()])]


def model_ready() -> bool:
    """Whether the models are on disk, so that an assessment downloads nothing."""
    return all(embedder.ready for embedder in embedders())


def warm_up() -> None:
    """Start loading the models that are on disk. A failure shows when it is first used."""

    def load() -> None:
        # A search imports it too. Two threads that enter scipy by different doors can deadlock.
        import scipy.sparse  # noqa: F401

        for embedder in embedders():
            with suppress(EngineFailed):
                if embedder.ready:
                    embedder.load()

    threading.Thread(target=load, name="warm-up", daemon=True).start()


@lru_cache(maxsize=2)
def _load(folder: Path, model: HubModel, _id: str) -> Any:
    advice = f"Set {model.variable} to a folder that holds a sentence-transformers model"
    if not folder.is_dir():
        raise EngineFailed(f"There is no embedding model at {folder}. {advice}, or unset it.")
    with _long_lived():
        import torch
        from sentence_transformers import SentenceTransformer
        from transformers.utils import logging

    logging.disable_progress_bar()
    getLogger("sentence_transformers").setLevel(ERROR)  # It warns of bfloat16 on any processor.
    # Where the processor has bfloat16 it is three times as fast, and moves a cosine by 0.001.
    on_processor = "bfloat16" if torch.cpu._is_avx512_bf16_supported() else "float32"
    precision = {"dtype": "auto" if torch.cuda.is_available() else on_processor}
    try:
        loaded = SentenceTransformer(str(folder), local_files_only=True, model_kwargs=precision)
    except Exception as error:  # Each file of a model has its own parser, with its own errors.
        raise EngineFailed(
            f"The embedding model in {folder} cannot be loaded. {advice}, or delete a damaged "
            "download and run `graphmind models`."
        ) from error
    loaded.max_seq_length = model.max_tokens or loaded.max_seq_length
    return loaded


@contextmanager
def _long_lived() -> Iterator[None]:
    """Keep the garbage collector off torch's objects. It spends seconds on them, and frees none."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _downloaded_folder(model: HubModel) -> Path | None:
    paths = [_hub().try_to_load_from_cache(model.name, name) for name in _FILES]
    return Path(paths[0]).parent if all(isinstance(path, str) for path in paths) else None


def _download(model: HubModel) -> Path:
    print(
        f"Downloading the embedding model {model.name} ({model.megabytes} MB, once).",
        file=sys.stderr,
    )
    try:
        paths = [_hub().hf_hub_download(model.name, name) for name in _FILES]
    except Exception as error:  # The hub's errors share no base class with its HTTP client's.
        if is_disk_full(error) or isinstance(error, PermissionError):
            folder = Path(_hub().constants.HF_HUB_CACHE)
            raise EngineFailed(
                f"The embedding model cannot be saved in {folder}, which HF_HOME sets: "
                f"{write_failure(error, folder)}."
            ) from error
        raise EngineFailed(
            f"The embedding model {model.name} could not be downloaded. Connect to the internet "
            f"and run `graphmind models`, or set {model.variable} to a folder that holds a copy."
        ) from error
    return Path(paths[0]).parent


def _hub() -> Any:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # Read when the hub is imported.
    import huggingface_hub

    return huggingface_hub
