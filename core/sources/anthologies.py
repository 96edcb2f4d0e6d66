"""Downloading ML Anthology and the ACL Anthology from their repositories on GitHub.

Nothing about the user's papers is sent. A file is imported as soon as it arrives and is then
remembered by its hash, so that a second run resumes a stopped one or picks up what has changed.
"""

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from graphmind.core.library.catalogue import Added
from graphmind.core.library.formats import read_works
from graphmind.core.library.formats.acl import acl_rows
from graphmind.core.library.formats.rows import to_work
from graphmind.core.library.library import Library
from graphmind.core.library.migrations import UNRECORDED
from graphmind.core.sources.web import Response, Service
from graphmind.core.support.errors import BadInput, ServiceUnavailable
from graphmind.core.support.files import decode, write_atomically
from graphmind.core.support.record import Record
from graphmind.core.support.retrying import Retry

IMPORT = "ML Anthology and the ACL Anthology"
_RECORD = "fetched.json"
_ACL_FILES = (
    r"[PDNECKQJ]\d\d",  # Until 2019. A file such as 2019.acl only describes the event.
    r"20[2-9]\d\.(?:acl|emnlp|naacl|eacl|aacl|coling|conll|findings|tacl|cl)",
    r"20[2-9]\d\.ijcnlp|2024\.lrec",  # Joint proceedings, which hold AACL's and COLING's papers.
)
ANTHOLOGIES = {  # The repository, and which of its files list papers.
    "rbnyng/mlanthology": r"data/(?:papers|legacy)/[\w.-]+\.jsonl?(?:\.gz)?",
    "acl-org/acl-anthology": rf"data/xml/(?:{'|'.join(_ACL_FILES)})\.xml",
}
_RETRY = Retry(patience=900, first_wait=10)  # GitHub's throttling lasts minutes.


class Progress(Record):
    done: int  # Files, with those of earlier runs.
    total: int
    file: str  # The one that is about to be downloaded.


class Fetched(Record):
    added: Added
    problems: tuple[str, ...]  # One for each file that could not be read. The next run retries it.


@dataclass(frozen=True)
class _File:
    repository: str
    path: str
    sha: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


def fetch(library: Library, progress: Callable[[Progress], None] = lambda _: None) -> Fetched:
    """To stop, raise from `progress`. What has arrived stays in the library."""
    api, raw = api_service(), file_service()
    record = library.folder / _RECORD
    done = _remembered(record) if len(library) else set()
    added, problems = Added(), []
    try:
        files = [file for repository in ANTHOLOGIES for file in _list(api, repository)]
        wanted = [file for file in files if file.sha not in done]
        for number, file in enumerate(wanted, start=len(files) - len(wanted)):
            progress(Progress(done=number, total=len(files), file=file.name))
            try:
                added += _import(library, raw, file)
            except BadInput as error:
                problems.append(str(error))
                continue
            done.add(file.sha)
            write_atomically(record, json.dumps(sorted(done)).encode())
    except ServiceUnavailable as error:
        raise ServiceUnavailable(f"{error} The download resumes where it stopped.") from error
    return Fetched(added=added, problems=tuple(problems))


def forget(library: Library, import_name: str) -> None:
    """If this import may hold downloaded works, the next download starts afresh."""
    if import_name in (IMPORT, UNRECORDED):
        (library.folder / _RECORD).unlink(missing_ok=True)


def check(retry: Retry) -> None:
    """List one repository and download one of its files. Raises if either fails."""
    api, raw = (replace(s, retry=retry, timeout=60) for s in (api_service(), file_service()))
    file = _list(api, next(iter(ANTHOLOGIES)))[0]
    _get(raw, f"/{file.repository}/HEAD/{file.path}")


def api_service() -> Service:
    return _service("GRAPHMIND_GITHUB_API_URL", "https://api.github.com")


def file_service() -> Service:
    return _service("GRAPHMIND_GITHUB_RAW_URL", "https://raw.githubusercontent.com")


def _service(variable: str, default: str) -> Service:
    url = os.environ.get(variable) or default
    return Service("GitHub", url, lambda *_: None, seconds_between=0.5, timeout=300, retry=_RETRY)


def _get(github: Service, path: str, query: dict[str, int] | None = None) -> Response:
    def check_limit(reply: Response) -> None:
        if reply.status == 403:  # These files are public, so it is a limit that names no wait.
            raise ServiceUnavailable(
                "GitHub refused the request (HTTP 403), as it does after too many from one "
                "address. Try again in an hour."
            )

    return github.request(path, query, expect=(200, 403, 404), check=check_limit)


def _list(api: Service, repository: str) -> list[_File]:
    reply = _get(api, f"/repos/{repository}/git/trees/HEAD", {"recursive": 1})
    try:
        tree = [] if reply.status == 404 else api.json(reply)["tree"]
        files = [_File(repository, entry["path"], str(entry["sha"])) for entry in tree]
        files = [file for file in files if re.fullmatch(ANTHOLOGIES[repository], file.path)]
    except (KeyError, TypeError):
        raise api.garbled() from None
    if not files:
        raise ServiceUnavailable(f"The papers of {repository} have moved. Upgrade GraphMind.")
    return files


def _import(library: Library, raw: Service, file: _File) -> Added:
    reply = _get(raw, f"/{file.repository}/HEAD/{file.path}")
    if reply.status == 404:
        raise BadInput(f"{file.name} is no longer in {file.repository}.")
    if file.name.endswith(".xml"):  # One that only describes an event has no papers, and no fault.
        rows = list(acl_rows(decode(reply.body, file.name), file.name))
        return library.add(map(to_work, rows), IMPORT) if rows else Added()
    with TemporaryDirectory() as folder:
        write_atomically(path := Path(folder) / file.name, reply.body)
        return library.add(read_works(path), IMPORT)


def _remembered(record: Path) -> set[str]:
    with suppress(OSError, ValueError, TypeError):
        return set(json.loads(record.read_bytes()))
    return set()
