"""Earlier assessments, and what changed from one to the next."""

import streamlit as st

from graphmind.components.open_paper.running import ENGINE_NAMES
from graphmind.components.text import html, joined, markup, prose
from graphmind.components.widgets import note, warning
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.assessment import Assessment, Finding
from graphmind.core.workflows.assessing import why_out_of_date

_ABSENT = "Not in the graph"


def choose_run(runs: list[Assessment]) -> int:
    """The index of the run to show. A new run takes over."""

    def name(index: int) -> str:
        made = runs[index].provenance
        latest = " (latest)" if index == len(runs) - 1 else ""
        return f"Run {index + 1}{latest}, {made.created.astimezone():%d %b %H:%M}"

    if len(runs) < 2:
        return 0
    newest_first = range(len(runs) - 1, -1, -1)
    return st.selectbox("Run", newest_first, 0, name, label_visibility="collapsed", width=240)


def cautions(dossier: Dossier, index: int) -> None:
    """What to know before reading a run."""
    if index < len(dossier.assessments) - 1:
        note("This is an earlier run, kept as it was made.")
    elif dossier.found and not dossier.found.searched and not why_out_of_date(dossier):
        warning("Uncited work was not searched, so the passages are only from cited work.")


def before_and_after(before: Assessment, after: Assessment) -> None:
    with st.expander("What changed since the run before", key="changes"):
        if not (rows := changes(before, after)):
            prose("No finding has changed.", muted=True)
            return
        cells = [markup("<tr><th>{}</th><td>{}</td><td>{}</td></tr>", *row) for row in rows]
        head = markup("<tr><th></th><th>Before</th><th>After</th></tr>")
        html('<table class="gm-changes"><thead>{}</thead>{}</table>', head, joined(cells))


def changes(before: Assessment, after: Assessment) -> list[tuple[str, str, str]]:
    """Rows of what, before and after. The verdict is always there, if either run has one."""
    old, new = ({f.claim.id: f for f in run.findings} for run in (before, after))
    rows = [("Engine", _engine(before), _engine(after))]
    for id_, finding in (old | new).items():
        if id_ in old:
            rows.append(("Wording of a claim", old[id_].claim.label, finding.claim.label))
        rows.append((finding.claim.label, _outcome(old.get(id_)), _outcome(new.get(id_))))
    rows = [row for row in rows if row[1] != row[2]]
    if before.verdict or after.verdict:
        rows.append(("Verdict", _verdict(before), _verdict(after)))
    return rows


def _engine(run: Assessment) -> str:
    made = run.provenance
    return ENGINE_NAMES["local"] if made.engine == "local" else made.model


def _outcome(finding: Finding | None) -> str:
    if finding is None:
        return _ABSENT
    closest = finding.matches[0].candidate.work.titled if finding.matches else "no passage"
    return f"{finding.flag or 'Closest'}: {closest}"


def _verdict(run: Assessment) -> str:
    return f"{run.verdict.headline} ({run.verdict.caption})" if run.verdict else "None given"
