"""What this machine assesses with: its code, weights, embedding model and library.

Each id depends on content alone, so that a copy on another machine has the same one.
"""

from functools import cache, lru_cache
from pathlib import Path

from graphmind.core.library import Library
from graphmind.core.models.embeddings import ABSTRACTS, SENTENCES, SentenceEmbedder, embedders
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.support.content_id import content_id
from graphmind.core.support.record import fingerprint

_CORE = Path(__file__).parents[1]
# The content id of each default model's weights, by which a copy in a folder is known.
_DEFAULT_WEIGHTS = {"53aa51172d142c89": SENTENCES.name, "dcbfaf2ee50d3587": ABSTRACTS.name}


def installation(*, searching: bool = True) -> dict[str, str]:
    """Ids by the name that a user knows each part by. Only a search needs the last two."""
    found = {"code": source_id(), "weights": content_id(WEIGHTS)}
    if searching:
        found |= {"embedding model": embedder_id(), "library": _library_id()}
    return found


@cache
def source_id() -> str:
    """A hash of core's code, prompts and calendar, which change without a new version number."""
    files = (path for path in sorted(_CORE.rglob("*")) if path.suffix in (".py", ".txt", ".toml"))
    return fingerprint(*map(content_id, files))


def embedder_id() -> str:
    """Each model's name, also for a copy of it in a folder, or else a hash of the folder."""
    return " ".join(map(_model_id, embedders()))


def _model_id(embedder: SentenceEmbedder) -> str:
    return _folder_id(embedder.folder, embedder.id) if embedder.folder else embedder.id


@lru_cache(maxsize=2)
def _folder_id(folder: Path, _state: str) -> str:
    read_again = content_id.__wrapped__  # The folder may have been refilled.
    return _DEFAULT_WEIGHTS.get(read_again(folder / "model.safetensors")) or read_again(folder)


def _library_id() -> str:
    """Empty if there is no library. The index is brought up to date first, as a search would."""
    library = Library.default()
    if library.skip_reason():
        return ""
    library.index()
    return library.version()
