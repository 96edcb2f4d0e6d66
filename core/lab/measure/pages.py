"""How soon the dashboard starts, answers a click and shows results, with 500 papers stored."""

import time
from pathlib import Path
from statistics import median

from graphmind.core import reading
from graphmind.core.lab._assessing import PAPER, PAPERS, assess, stored_offline
from graphmind.core.lab._dashboard import Dashboard, running_dashboard
from graphmind.core.lab._usage import PeakMemory
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._home import scratch_home
from graphmind.core.store.workspace import Workspace
from graphmind.core.workflows.adding import add_example

STORED = 500
ROUNDS = 5

_LIST = ".st-key-papers a"
# What to click, and what is on screen once that has been answered.
_CLICKS = (
    (_LIST, ".st-key-finding-1"),
    (".st-key-page-structure a", ".zone.claim .card"),
    (".zone.claim .card", ".st-key-panel mark"),
    (".st-key-page-related a", ".zone.supporting .card"),
    (".zone.supporting .card", ".st-key-panel .gm-badge"),
    (".st-key-page-papers a", _LIST),
)


def measure(data: Path) -> list[Figure]:
    with scratch_home():
        unassessed = [add_example().id, *(stored_offline(data / name) for name in PAPERS)]
        _fill(Workspace(), data / PAPER)
        with running_dashboard() as dashboard, PeakMemory(dashboard.server) as memory:
            dashboard.open("", showing=_LIST)
            first_page = time.perf_counter() - dashboard.started
            dashboard.wait_until_idle()
            clicks = [_click(dashboard, *click) for _ in range(ROUNDS) for click in _CLICKS]
            _, *runs = [_assess(dashboard, paper_id) for paper_id in unassessed]
    listed, finished = zip(*runs, strict=True)
    return [
        Figure(name="Seconds from start to the first page", value=first_page, target=3),
        Figure(
            name="Seconds a click or page change",
            value=median(clicks),
            target=0.3,
            note=f"Median of {len(clicks)} in the Review pages, with {STORED} papers stored",
        ),
        Figure(name="Seconds for the slowest click", value=max(clicks)),
        Figure(name="Seconds from Assess to the first list", value=median(listed)),
        Figure(name="Seconds from Assess to the findings", value=median(finished)),
        Figure(name="Share before the first list", value=sum(listed) / sum(finished), target=0.5),
        Figure(name="Peak memory of the server, GB", value=memory.gigabytes, target=1.5),
    ]


def _fill(workspace: Workspace, path: Path) -> None:
    """One real paper, assessed offline, and copies of it."""
    assess(paper_id := stored_offline(path))
    dossier, content = workspace.get(paper_id), reading.file_content(path)
    for number in range(2, STORED + 1):
        opened = number == STORED  # Only the newest is opened, so only it needs its file.
        workspace.add(dossier.but(id=f"copy-{number}"), content if opened else b"")


def _assess(dashboard: Dashboard, paper_id: str) -> tuple[float, float]:
    """Seconds until the first list is on screen, and the findings. The graph is ready first."""
    dashboard.open(f"assessment?paper={paper_id}")
    dashboard.wait_until_idle()
    dashboard.page.get_by_role("button", name="Assess").last.click()
    started = time.perf_counter()
    dashboard.wait_for(".st-key-read-first-cited", every_ms=50)
    listed = time.perf_counter() - started
    dashboard.wait_for(".st-key-finding-1", every_ms=50)
    return listed, time.perf_counter() - started


def _click(dashboard: Dashboard, target: str, answer: str) -> float:
    dashboard.page.locator(target).first.hover()
    started = time.perf_counter()
    dashboard.page.mouse.down()
    dashboard.page.mouse.up()
    dashboard.wait_for(answer)
    return time.perf_counter() - started
