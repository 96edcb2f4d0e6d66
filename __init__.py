"""GraphMind: evidence for judging how novel a paper is.

The names in `__all__` are the whole public API. Everything under `graphmind.core` is internal.
"""

import datetime as dt
from pathlib import Path
from typing import Any, Literal

from graphmind.core.support.errors import GraphMindError

__all__ = ["GraphMindError", "assess", "parse"]

# The functions import what they need, so that `import graphmind` stays instant.


def parse(path: str | Path) -> dict[str, Any]:
    """Read a paper. Returns what `graphmind parse --json` prints."""
    from graphmind.core.export.json_report import paper_json
    from graphmind.core.reading import read_path

    return paper_json(read_path(Path(path)))


def assess(
    source: str | Path,
    *,
    date: dt.date | None = None,
    online: bool | None = None,
    engine: Literal["local", "llm"] = "local",
) -> dict[str, Any]:
    """Assess a file, a LaTeX folder or an arXiv id. Returns what `graphmind assess --json` prints.

    Unless `online` is given, a file stays offline and an arXiv paper is searched for online.
    Online, search queries go to Semantic Scholar and OpenAlex.
    """
    from graphmind.core.export.json_report import report_json
    from graphmind.core.support.settings import load_settings
    from graphmind.core.workflows import paper_files

    options = paper_files.Options(settings=load_settings(), engine=engine, date=date, online=online)
    return report_json(paper_files.assess(paper_files.load(source, options), options))
