"""An invented paper with its experiments already read, for tests of results and questions."""

from graphmind.core.records.experiments import Entry, Experiments
from graphmind.core.records.neighbours import Candidate, ReferenceCheck, Work
from graphmind.core.records.paper import Citation, Paper, Reference, Section
from graphmind.core.records.tables import PaperTable
from helpers.records import small_graph, small_neighbourhood, store_assessed

EXPERIMENTS = Experiments(
    empirical=True,
    own=[Entry(name="Thimble")],
    baselines=[Entry(name=name, reference_id=name) for name in ("Oak", "Elm", "Ash")],
    datasets=[Entry(name=name) for name in ("Tales", "Sums", "TOFU")],
    metrics=[Entry(name="accuracy")],
)
CITING = Citation(sentence="Yew (Yew and Zed, 2021) merges keys.", section="Related Work")
RIVAL = Candidate(
    work=Work(
        id="yew",
        title="Yew: Merging keys",
        abstract="We propose to merge keys.",
        authors=["Ann Yew", "Bo Zed"],
        year=2021,
    ),
    timing="earlier",
    cited=True,
    reference_id="Yew",
    citations=[CITING],
    treatment="discussed",
    similarity=0.8,
)


def table(header, *rows, label="1", caption="Accuracy.", section="Experiments"):
    cells = [row.split("|") for row in (header, *rows)]
    return PaperTable(
        label=label, caption=caption, section=section, header=cells[:1], rows=cells[1:]
    )


LOSING = table("Method|Tales|Sums", "Oak|70.0|50.0", "Elm|60.0|58.0", "Thimble (ours)|75.0|54.0")


def paper(*tables, experiments="We evaluate it.", appendix=""):
    sections = [
        Section(heading="Introduction", text="Caches grow."),
        Section(heading="Related Work", text=CITING.sentence),
        Section(heading="Experiments", text=experiments),
        *([Section(heading="Details", text=appendix, kind="appendix")] if appendix else []),
    ]
    years = {"Oak": 2018, "Elm": 2019, "Ash": 2020}
    references = [Reference(id=name, title=f"On {name}", year=year) for name, year in years.items()]
    references.append(Reference(id="Yew", title=RIVAL.work.title, year=2021, citations=[CITING]))
    return Paper(
        title="Thimble",
        abstract="We propose Thimble.",
        sections=sections,
        references=references,
        tables=tables,
    )


def store_with_questions(*tables, experiments=EXPERIMENTS, read=None):
    """Put the paper in the workspace, assessed, and return its id."""
    read, found = read or paper(*tables), small_neighbourhood()
    check = ReferenceCheck(reference_id="Yew", title="Yew", state="found", treatment="discussed")
    found = found.but(candidates=[*found.candidates, RIVAL], references=[check])
    return store_assessed(read, small_graph(read).but(experiments=experiments), found)
