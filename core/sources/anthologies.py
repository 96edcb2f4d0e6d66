"""Downloading ML Anthology and the ACL Anthology from their repositories on GitHub.

Nothing about the user's papers is sent. A file is imported as soon as it arrives and is then
remembered by its hash, so that a second run resumes a stopped one or picks up what has changed.
"""

import datetime as dt
import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from graphmind.core.library import Added, Library
from graphmind.core.library.coverage import ANTHOLOGIES, downloaded, edition_name
from graphmind.core.library.editions import all_series, published_by
from graphmind.core.library.formats import read_works
from graphmind.core.library.formats.acl import acl_rows
from graphmind.core.library.formats.rows import to_work
from graphmind.core.library.migrations import UNRECORDED
from graphmind.core.records.neighbours import Work
from graphmind.core.sources.downloads import Part, Unreadable
from graphmind.core.sources.web import Response, Service
from graphmind.core.support.errors import BadInput, ServiceUnavailable
from graphmind.core.support.files import decode, write_atomically
from graphmind.core.support.retrying import Retry

_RECORD = "fetched.json"
_ACL_FILES = (
    r"[PDNECKQJ]\d\d",  # Until 2019. A file such as 2019.acl only describes the event.
    r"20[2-9]\d\.(?:acl|emnlp|naacl|eacl|aacl|coling|conll|findings|tacl|cl)",
    r"20[2-9]\d\.ijcnlp|2024\.lrec",  # Joint proceedings, which hold AACL's and COLING's papers.
)
_PAPERS = 250_000  # In both, roughly.
_PAPERS_A_FILE = 600


@dataclass(frozen=True)
class Anthology:
    name: str
    repository: str
    files: str  # A pattern for the paths that list papers.


ML_ANTHOLOGY = Anthology(
    "ML Anthology", "rbnyng/mlanthology", r"data/(?:papers|legacy)/[\w.-]+\.jsonl?(?:\.gz)?"
)
ACL_ANTHOLOGY = Anthology(
    "ACL Anthology", "acl-org/acl-anthology", rf"data/xml/(?:{'|'.join(_ACL_FILES)})\.xml"
)
BOTH = (ML_ANTHOLOGY, ACL_ANTHOLOGY)


@dataclass(frozen=True)
class _File:
    repository: str
    path: str
    sha: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def day(self) -> dt.date:
        """When its papers appeared, by a name such as iclr-2024, 2024.acl or P19."""
        match self.name.replace("-", ".").split("."):
            case [venue, year, *_] if year.isdecimal() and 1900 < int(year) < 2100:
                return published_by(venue, int(year))
            case [year, venue, "xml"]:
                return published_by(venue, int(year))
            case [letter_and_year, "xml"]:
                year = letter_and_year[1:]
                return dt.date(int(year) + (1900 if year >= "50" else 2000), 7, 1)
        return dt.date.min  # ML Anthology's legacy files span decades.


def parts(library: Library, anthology: Anthology, retry: Retry) -> list[Part]:
    """Ask GitHub for the anthology's files, and return those that are new or have changed."""
    done, raw = _remembered(library), file_service(retry)
    return [
        Part(file.name, file.day, _PAPERS_A_FILE, partial(_take, library, raw, file))
        for file in _list(api_service(retry), anthology)
        if file.sha not in done
    ]


def papers_left(library: Library) -> int:
    """A guess at how many of the anthologies' papers the library lacks. It sends no request."""
    held = sum(entry.works for entry in library.imports() if entry.name == ANTHOLOGIES)
    return max(_PAPERS - held, 0)


def forget(library: Library, import_name: str) -> None:
    """If this import may hold downloaded works, the next download starts afresh."""
    if import_name in (ANTHOLOGIES, UNRECORDED):
        (library.folder / _RECORD).unlink(missing_ok=True)


def check(retry: Retry) -> None:
    """List one repository and download one of its files. Raises if either fails."""
    api, raw = (replace(s, timeout=60) for s in (api_service(retry), file_service(retry)))
    file = _list(api, ML_ANTHOLOGY)[0]
    _get(raw, f"/{file.repository}/HEAD/{file.path}")


def api_service(retry: Retry) -> Service:
    return _service("GRAPHMIND_GITHUB_API_URL", "https://api.github.com", retry)


def file_service(retry: Retry) -> Service:
    return _service("GRAPHMIND_GITHUB_RAW_URL", "https://raw.githubusercontent.com", retry)


def _service(variable: str, default: str, retry: Retry) -> Service:
    url = os.environ.get(variable) or default
    return Service("GitHub", url, lambda *_: None, seconds_between=0.5, timeout=300, retry=retry)


def _get(github: Service, path: str, query: dict[str, int] | None = None) -> Response:
    def check_limit(reply: Response) -> None:
        if reply.status == 403:  # These files are public, so it is a limit that names no wait.
            raise ServiceUnavailable(
                "GitHub refused the request (HTTP 403), as it does after too many from one "
                "address. Try again in an hour."
            )

    return github.request(path, query, expect=(200, 403, 404), check=check_limit)


def _list(api: Service, anthology: Anthology) -> list[_File]:
    repository = anthology.repository
    reply = _get(api, f"/repos/{repository}/git/trees/HEAD", {"recursive": 1})
    try:
        tree = [] if reply.status == 404 else api.json(reply)["tree"]
        files = [_File(repository, entry["path"], str(entry["sha"])) for entry in tree]
        files = [file for file in files if re.fullmatch(anthology.files, file.path)]
    except (KeyError, TypeError):
        raise api.garbled() from None
    if not files:
        raise BadInput(f"The papers of {repository} have moved. Upgrade GraphMind.")
    return files


def _take(library: Library, raw: Service, file: _File) -> Iterator[Added]:
    done = _remembered(library)
    try:
        works = _works(raw, file)
    except BadInput as error:
        raise Unreadable(str(error)) from error
    taken = downloaded(library, ANTHOLOGIES)
    if works:  # A file that only describes an event has no papers, and no fault.
        [((venue, year), papers)] = Counter((w.venue, w.year) for w in works).most_common(1)
        if venue in all_series() and "/legacy/" not in file.path:  # Those have gaps.
            taken = taken.with_whole(edition_name(venue, year), papers)
    added = library.add(works, ANTHOLOGIES, taken.model_dump_json())
    write_atomically(library.folder / _RECORD, json.dumps(sorted({*done, file.sha})).encode())
    yield added


def _works(raw: Service, file: _File) -> list[Work]:
    reply = _get(raw, f"/{file.repository}/HEAD/{file.path}")
    if reply.status == 404:
        raise BadInput(f"{file.name} is no longer in {file.repository}.")
    if file.name.endswith(".xml"):
        works = list(map(to_work, acl_rows(decode(reply.body, file.name), file.name)))
    else:
        with TemporaryDirectory() as folder:
            write_atomically(path := Path(folder) / file.name, reply.body)
            works = list(read_works(path))
    lists_papers = works or b"<author" in reply.body
    if lists_papers and not any(work.title and work.year for work in works):
        raise BadInput(f"{file.name} has changed its form. Upgrade GraphMind.")
    return works


def _remembered(library: Library) -> set[str]:
    """The hashes of the files that have been imported into this catalogue."""
    if any(library.bookmark(name) is not None for name in (ANTHOLOGIES, UNRECORDED)):
        with suppress(OSError, ValueError, TypeError):
            return set(json.loads((library.folder / _RECORD).read_bytes()))
    return set()
