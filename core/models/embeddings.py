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
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from graphmind.core.models.topics import Vectors, topic_model, unit
from graphmind.core.support.cache import Cache
from graphmind.core.support.errors import EngineFailed
from graphmind.core.support.record import fingerprint
from graphmind.core.support.storage import is_disk_full, write_failure
from graphmind.core.support.text import encodable

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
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
_LOCK = threading.RLock()  # The model loads once, and its tokenizer takes one caller at a time.


def topic_vectors(texts: Sequence[str]) -> Vectors:
    """One row a text. A text without words gets a row of zeros."""
    model = topic_model()
    return model.embed([model.vocabulary.terms(text) for text in texts])


class Embedder(Protocol):
    @property
    def id(self) -> str:
        """Changes whenever the vectors might."""

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One row a text."""


@dataclass(frozen=True)
class SentenceEmbedder:
    """The sentence-transformers model in a folder, or else MODEL."""

    folder: Path | None = field(default_factory=lambda: _chosen_folder())

    @property
    def id(self) -> str:
        """A folder may be refilled with another model, which is too large to hash on each run."""
        if self.folder is None:
            return MODEL
        files = sorted(path for path in self.folder.rglob("*") if path.is_file())
        stats = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
        return f"{self.folder.name}-{fingerprint(str(self.folder), stats)}"

    def embed(self, texts: Sequence[str]) -> Vectors:
        """The model is loaded only for a text that has not been seen before."""
        if not texts:
            return np.zeros((0, _DIMENSIONS), dtype=np.float32)
        model_id, store = self.id, Cache.named("embeddings")
        texts = list(map(encodable, texts))
        keys = [hashlib.sha256(f"{model_id}\n{text}".encode()).hexdigest() for text in texts]
        known = store.get_many(keys)
        if missing := {k: text for k, text in zip(keys, texts, strict=True) if k not in known}:
            with _LOCK:
                vectors = self.load().encode([*missing.values()], show_progress_bar=False)
            rows = map(np.ndarray.tobytes, vectors.astype(np.float16))
            store.put_many(new := dict(zip(missing, rows, strict=True)))
            known |= new
        return unit(np.array([np.frombuffer(known[key], np.float16) for key in keys], np.float32))

    def path(self) -> Path:
        """Where the model is. This downloads it if need be."""
        with _LOCK:
            return self.folder or _downloaded_folder() or _download()

    def load(self) -> Any:
        with _LOCK:
            return _load(self.path(), self.id)


def model_ready() -> bool:
    """Whether the sentence model is on disk, so that using it downloads nothing."""
    chosen = _chosen_folder()
    return chosen.is_dir() if chosen else _downloaded_folder() is not None


def warm_up() -> None:
    """Start loading the sentence model, if it is on disk. A failure shows when it is first used."""

    def load() -> None:
        # A search imports it too. Two threads that enter scipy by different doors can deadlock.
        import scipy.sparse  # noqa: F401

        with suppress(EngineFailed):
            if model_ready():
                SentenceEmbedder().load()

    threading.Thread(target=load, name="warm-up", daemon=True).start()


@lru_cache(maxsize=1)
def _load(folder: Path, _id: str) -> Any:
    advice = "Set GRAPHMIND_EMBEDDING_MODEL to a folder that holds a sentence-transformers model"
    if not folder.is_dir():
        raise EngineFailed(f"There is no embedding model at {folder}. {advice}, or unset it.")
    with _long_lived():
        from sentence_transformers import SentenceTransformer
        from transformers.utils import logging

    logging.disable_progress_bar()
    try:
        return SentenceTransformer(str(folder), local_files_only=True)
    except Exception as error:  # Each file of a model has its own parser, with its own errors.
        raise EngineFailed(
            f"The embedding model in {folder} cannot be loaded. {advice}, or delete a damaged "
            "download and run `graphmind models`."
        ) from error


@contextmanager
def _long_lived() -> Iterator[None]:
    """Keep the garbage collector off torch's objects. It spends seconds on them, and frees none."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _chosen_folder() -> Path | None:
    chosen = os.environ.get("GRAPHMIND_EMBEDDING_MODEL")
    return Path(chosen).expanduser().resolve() if chosen and chosen != MODEL else None


def _downloaded_folder() -> Path | None:
    paths = [_hub().try_to_load_from_cache(MODEL, name) for name in _FILES]
    return Path(paths[0]).parent if all(isinstance(path, str) for path in paths) else None


def _download() -> Path:
    print(f"Downloading the embedding model {MODEL} (90 MB, once).", file=sys.stderr)
    try:
        paths = [_hub().hf_hub_download(MODEL, name) for name in _FILES]
    except Exception as error:  # The hub's errors share no base class with its HTTP client's.
        if is_disk_full(error) or isinstance(error, PermissionError):
            folder = Path(_hub().constants.HF_HUB_CACHE)
            raise EngineFailed(
                f"The embedding model cannot be saved in {folder}, which HF_HOME sets: "
                f"{write_failure(error, folder)}."
            ) from error
        raise EngineFailed(
            f"The embedding model {MODEL} could not be downloaded. Connect to the internet and run "
            "`graphmind models`, or set GRAPHMIND_EMBEDDING_MODEL to a folder that holds a copy."
        ) from error
    return Path(paths[0]).parent


def _hub() -> Any:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # Read when the hub is imported.
    import huggingface_hub

    return huggingface_hub
