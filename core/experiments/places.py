"""Checks a name that a model or the reviewer gave against the paper, and finds its places."""

import re

from graphmind.core.experiments.names import MAX_SENTENCES, read_names
from graphmind.core.experiments.passages import key_of
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.experiments import Entry
from graphmind.core.records.paper import Paper

MAX_NAME_LENGTH = 80


def find_entry(paper: Paper, name: str) -> Entry | None:
    """The name as the paper prints it, with its places and reference. None if the paper lacks it.

    Spaces and punctuation may differ, and so may case where nothing else matches.
    """
    parts = re.findall(r"[^\W\d_]+|\d+|\+", name)
    if not key_of(name).strip("+") or len(name) > MAX_NAME_LENGTH:
        return None
    spelling = r"[^\w+]{0,2}_?".join(map(re.escape, parts))
    bracket = r"\)?" if name.endswith(")") else ""
    pattern = rf"(?<![\w-]){spelling}{bracket}(?![\w+-]|\.\d)"
    evidence = read_names(paper, WEIGHTS).evidence
    for search in (re.compile(pattern).search, re.compile(pattern, re.IGNORECASE).search):
        if found := {p: match[0] for p in evidence.passages if (match := search(p.text))}:
            break
    else:
        return None
    passages = sorted(found, key=lambda p: (not p.is_experimental, p.grid is not None))
    prose = [passage for passage in passages if not passage.table][:MAX_SENTENCES]
    in_tables = {passage.table: passage for passage in reversed(passages) if passage.table}
    printed, *others = dict.fromkeys(found[passage] for passage in passages)
    references = zip(evidence.candidates, evidence.references, strict=True)
    return Entry(
        name=printed,
        spellings=tuple(others),
        places=tuple(p.place for p in passages if p in prose or p in in_tables.values()),
        reference_id=next((id_ for c, id_ in references if c.key == key_of(name)), None),
    )
