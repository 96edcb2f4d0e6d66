"""One local assessment against a plain baseline, and the same again after one edit."""

import datetime as dt
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from graphmind.core import reading
from graphmind.core.lab._assessing import PAPERS, assess, reword_a_claim, stored_offline, warm_up
from graphmind.core.lab._dashboard import GRAPHMIND
from graphmind.core.lab._usage import PeakMemory
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._home import scratch_home
from graphmind.core.library import Library
from graphmind.core.models.embeddings import ABSTRACTS, SENTENCES, SentenceEmbedder
from graphmind.core.records.query import Query
from graphmind.core.support.errors import BadInput
from graphmind.core.support.text import sentences

BASELINE_CANDIDATES = 60


def measure(data: Path) -> list[Figure]:
    if reason := Library.default().skip_reason():
        raise BadInput(f"This measurement searches the library. {reason}")
    paths = [data / name for name in PAPERS]
    with scratch_home(), PeakMemory(psutil.Process()) as memory:
        warm_up()
        first, again = zip(*map(_first_and_again, paths), strict=True)
    with scratch_home():
        command = _seconds(_run_command, paths[0])
    models = _plain_models()
    plain = [_seconds(_plain, path, *models) for path in paths]
    least = [_seconds(_minilm_alone, path, models[0]) for path in paths]
    return [
        Figure(name="Seconds a paper", value=median(first), baseline=median(plain)),
        Figure(name="Speed-up over the plain baseline", value=sum(plain) / sum(first), target=4),
        Figure(name="Speed-up over MiniLM alone", value=sum(least) / sum(first)),
        Figure(name="Seconds after one edit", value=median(again)),
        Figure(name="Speed-up after one edit", value=sum(first) / sum(again), target=10),
        Figure(name="Seconds for `graphmind assess`", value=command),
        Figure(name="Peak memory, GB", value=memory.gigabytes, target=1.5),
    ]


def _first_and_again(path: Path) -> tuple[float, float]:
    first = _seconds(assess, paper_id := stored_offline(path))
    reword_a_claim(paper_id)
    return first, _seconds(assess, paper_id)


def _run_command(path: Path) -> None:
    """A new process, which must load the models."""
    subprocess.run([*GRAPHMIND, "assess", str(path), "--offline"], check=True, capture_output=True)


def _plain_models() -> list[Any]:
    """The two models with their library's defaults, each used once.

    They get the precision that GraphMind uses. The default is slower on most processors.
    """
    from sentence_transformers import SentenceTransformer

    models = [
        SentenceTransformer(str(ours.path()), model_kwargs={"dtype": ours.load().dtype})
        for ours in map(SentenceEmbedder, (SENTENCES, ABSTRACTS))
    ]
    for model in models:
        model.encode(["A first call is slower."])
    return models


def _plain(path: Path, for_sentences: Any, for_abstracts: Any) -> None:
    """The same job with no shortlist: rank 60 candidates, and match the paper's sentences."""
    abstract, ours, abstracts = _texts(path)
    for_abstracts.similarity(for_abstracts.encode(abstract), for_abstracts.encode(abstracts))
    theirs = [line for text in abstracts for line in sentences(text)]
    for_sentences.similarity(for_sentences.encode(ours), for_sentences.encode(theirs))


def _minilm_alone(path: Path, model: Any) -> None:
    """A smaller job, with one model and no passages: embed the sentences and whole abstracts."""
    _, ours, abstracts = _texts(path)
    model.encode([*ours, *abstracts])


def _texts(path: Path) -> tuple[str, list[str], list[str]]:
    """The paper's abstract, the sentences of its body, and the candidates' abstracts."""
    paper = reading.read_path(path)
    query = Query(title=paper.title, abstract=paper.abstract, before=dt.date.today())
    works = Library.default().similar(query, BASELINE_CANDIDATES)
    lines = [line for section in paper.body for line in sentences(section.text)]
    return paper.abstract, lines, [work.abstract for work in works]


def _seconds(work: Callable[..., None], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started
