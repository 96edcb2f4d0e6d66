"""The library of earlier work: downloading it, adding to it, and what it covers."""

import datetime as dt

import streamlit as st

from graphmind.components.notices import action, errors_shown, notify
from graphmind.components.open_paper.marks import venue_name
from graphmind.components.progress import job_progress
from graphmind.components.settings.library_contents import library_contents
from graphmind.components.tab import entered
from graphmind.components.text import chart_text, prose
from graphmind.components.theme import chart, tint
from graphmind.components.widgets import note, subheading
from graphmind.core.support.errors import BadInput
from graphmind.core.support.jobs import long_jobs
from graphmind.core.support.text import count, shorten
from graphmind.core.workflows import assessing, library, papers
from graphmind.core.workflows.library import Coverage

CATEGORIES = ["cs.LG", "cs.CL", "cs.CV", "cs.AI", "cs.RO", "cs.IR", "stat.ML"]
VENUES_CHARTED = 18
YEARS_CHARTED = 20


def first_run_offers() -> None:
    """What a new installation still has to download."""
    with errors_shown():
        if long_jobs.last(library.JOB) or not library.size():
            st.divider()
            _anthologies("Search what a paper does not cite", _job_status())
    if not assessing.model_ready():
        note(
            "The first assessment downloads two small models from Hugging Face (185 MB, once). "
            "Nothing about a paper is sent."
        )


def library_settings() -> None:
    busy = _job_status()
    covered, adding = st.columns([2.05, 1])
    with adding, st.container(border=True):
        _anthologies("Download the anthologies", busy)
        st.divider()
        _preprints(busy)
        st.divider()
        _add_lists()
        _add_loaded_papers()
    with covered:
        with st.container(border=True):
            _show_coverage(*_coverage(library.version()))
        library_contents(busy)


def _job_status() -> bool:
    """Whether the library is being changed."""
    job = long_jobs.last(library.JOB)
    if job_progress(job, library.JOB):
        return True
    if job and job.fraction == 1:
        note(job.stage)
    return False


def _anthologies(heading: str, busy: bool) -> None:
    subheading(heading)
    prose(
        "Titles and abstracts from ML Anthology and the ACL Anthology, fetched from GitHub and "
        "then searched on this machine. You can stop, and resume or update later.",
        muted=True,
    )
    st.button(
        "Download the library",
        icon=":material/download:",
        on_click=library.start_download,
        disabled=busy,
    )


def _preprints(busy: bool) -> None:
    @action
    def download() -> None:
        if not (categories := entered("arxiv-categories")):
            raise BadInput("Choose at least one arXiv category.")
        library.start_download(categories, dt.date(entered("arxiv-since"), 1, 1))

    subheading("Add preprints")
    prose("Much of the work that reviewers name is only on arXiv.", muted=True)
    held, year = library.arxiv_categories(), dt.date.today().year
    with st.form("arxiv", border=False):
        st.multiselect(
            "arXiv categories",
            list(dict.fromkeys([*held, *CATEGORIES])),
            default=held or CATEGORIES[:1],
            accept_new_options=True,
            key="arxiv-categories",
        )
        st.selectbox("First posted since", range(year, 1990, -1), index=2, key="arxiv-since")
        st.form_submit_button(
            "Download preprints", icon=":material/download:", on_click=download, disabled=busy
        )


def _add_lists() -> None:
    def receive() -> None:
        files = [(file.name, file.getvalue()) for file in entered(key)]
        library.start_import(files)
        st.session_state["library-uploads"] += 1  # A new key empties the uploader.

    key = f"library-upload-{st.session_state.setdefault('library-uploads', 0)}"
    subheading("Add your own")
    st.file_uploader(
        "Lists of papers: BibTeX, RIS, CSV, JSON or anthology files",
        accept_multiple_files=True,
        disabled=bool(long_jobs.running(library.JOB)),
        key=key,
        on_change=receive,
    )


def _add_loaded_papers() -> None:
    loaded = [paper for paper in papers.overviews() if not paper.example]
    names = {paper.id: f"{number}. {paper.name}" for number, paper in enumerate(loaded, 1)}

    @action
    def add() -> None:
        notify(f"{library.add_papers(entered('loaded-papers'))}.")
        st.session_state["loaded-papers"] = []

    if chosen := names and st.multiselect(
        "Papers in your workspace",
        list(names),
        format_func=names.__getitem__,
        placeholder="Choose papers",
        key="loaded-papers",
    ):
        st.caption(
            "A title and abstract in the library can be quoted in other papers' assessments, and "
            "so be exported, or sent to a language model, with them."
        )
        label = f"Add {count(len(chosen), 'paper')}"
        st.button(label, on_click=add, disabled=bool(long_jobs.running(library.JOB)))


@st.cache_data(max_entries=1, show_spinner="Reading the library")
def _coverage(version: str) -> tuple[Coverage, dt.date | None]:
    return library.coverage(), library.newest()


def _show_coverage(coverage: Coverage, newest: dt.date | None) -> None:
    if not coverage:
        subheading("The library is empty")
        prose(
            "Until it holds something, an offline paper is compared only with its own "
            "bibliography. Download the anthologies, or import your own list.",
            muted=True,
        )
        return
    total = sum(sum(years.values()) for years in coverage.values())
    subheading(f"{count(total, 'paper')} from {count(len(coverage), 'venue')}")
    reach = f"It reaches to about {newest:%B %Y}. " if newest else ""
    prose(f"{reach}Work that is not here can be found only by an online search.", muted=True)
    _heatmap(dict(list(coverage.items())[:VENUES_CHARTED]))
    rows = [
        {
            "Venue": venue_name(venue) or "No venue",
            "Papers": sum(years.values()),
            "From": min(filter(None, years), default=None),
            "To": max(filter(None, years), default=None),
        }
        for venue, years in coverage.items()
    ]
    year = st.column_config.NumberColumn(format="%d")
    columns = {
        "Papers": st.column_config.NumberColumn(format="localized"),
        "From": year,
        "To": year,
    }
    if (table := st.expander("Every venue", key="every-venue", on_change="rerun")).open:
        table.dataframe(rows, column_config=columns, placeholder="")


def _heatmap(coverage: Coverage) -> None:
    import plotly.graph_objects as go

    years = sorted({year for counts in coverage.values() for year in counts if year})
    if not (years := years[-YEARS_CHARTED:]):
        return
    heatmap = go.Heatmap(
        x=years,
        y=[chart_text(shorten(venue_name(venue) or "No venue", 24)) for venue in coverage],
        z=[[counts.get(year) for year in years] for counts in coverage.values()],
        colorscale=[tint("accent", 0.14), tint("accent", 1)],
        colorbar={"title": "Papers", "thickness": 8, "outlinewidth": 0},
        hovertemplate="%{y} %{x}: %{z:,}<extra></extra>",
        hoverongaps=False,
        xgap=2,
        ygap=2,
    )
    figure = go.Figure(heatmap).update_xaxes(tickformat="d", dtick=2, showgrid=False)
    figure.update_yaxes(type="category", autorange="reversed", showgrid=False)
    chart(figure, height=90 + 22 * len(coverage))
