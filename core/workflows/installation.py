"""What this machine assesses with: its code, weights, embedding model and library.

Each id depends on content alone, so that a copy on another machine has the same one.
"""

from functools import cache, lru_cache
from pathlib import Path

from graphmind.core.library import Library
from graphmind.core.models.embeddings import MODEL, SentenceEmbedder
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.support.content_id import content_id
from graphmind.core.support.record import fingerprint

_CORE = Path(__file__).parents[1]
_DEFAULT_MODEL_WEIGHTS = "53aa51172d142c89"  # The content id of MODEL's model.safetensors.


def installation(*, searching: bool = True) -> dict[str, str]:
    """Ids by the name that a user knows each part by. Only a search needs the last two."""
    found = {"code": code_id(), "weights": content_id(WEIGHTS)}
    if searching:
        found |= {"embedding model": embedder_id(), "library": _library_id()}
    return found


@cache
def code_id() -> str:
    """A hash of core's code, prompts and calendar, which change without a new version number."""
    files = (path for path in sorted(_CORE.rglob("*")) if path.suffix in (".py", ".txt", ".toml"))
    return fingerprint(*map(content_id, files))


def embedder_id() -> str:
    """The default model's name, also for a copy of it in a folder, or else a hash of the folder."""
    embedder = SentenceEmbedder()
    return _folder_id(embedder.folder, embedder.id) if embedder.folder else MODEL


@lru_cache(maxsize=1)
def _folder_id(folder: Path, _state: str) -> str:
    read_again = content_id.__wrapped__  # The folder may have been refilled.
    is_default = read_again(folder / "model.safetensors") == _DEFAULT_MODEL_WEIGHTS
    return MODEL if is_default else read_again(folder)


def _library_id() -> str:
    """Empty if there is no library. The index is brought up to date first, as a search would."""
    library = Library.default()
    if library.skip_reason():
        return ""
    library.index()
    return library.version()
