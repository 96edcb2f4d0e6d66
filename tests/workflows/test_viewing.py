import pytest

from graphmind.core.dossier.edits import GraphEdits
from graphmind.core.reading.pdf import worker
from graphmind.core.records.graph import Node, PaperGraph
from graphmind.core.records.paper import Quote
from graphmind.core.store.workspace import Workspace, new_dossier
from graphmind.core.support.errors import BadInput, EditRefused
from graphmind.core.workflows import deleting, papers, viewing
from helpers.pdfs import INTRODUCTION, opening
from helpers.reader import PAGES, store_pdf
from helpers.records import CLAIM, small_paper, store_assessed


@pytest.mark.slow
def test_a_page_is_drawn_once_and_goes_with_its_paper(home, monkeypatch):
    paper_id = store_pdf()
    view, highlights = viewing.page(paper_id, PAGES)
    assert list(highlights) == ["method-1"]
    monkeypatch.delattr(viewing.pdf, "view_page")
    assert viewing.page(paper_id, PAGES) == (view, highlights)

    deleting.delete(paper_id)
    with pytest.raises(BadInput, match="not in the workspace"):
        viewing.page(paper_id, PAGES)
    left = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert view.picture[100:200].encode() not in left
    assert b"highest scores" not in left


def test_text_is_whole_with_its_quotes_marked():
    dossier = papers.get(store_assessed())
    assert not viewing.is_pdf(dossier)
    _, (_, stretches) = viewing.text(dossier.paper, viewing.quotes_of(dossier))
    assert stretches == [
        ("Labels are often wrong. ", []),
        (CLAIM, ["claim-1"]),
        (" It is cheap.", []),
    ]


def test_a_selected_sentence_is_added_once_and_stays_the_papers_words():
    dossier = papers.get(store_assessed())
    quote = viewing.quote_selection(dossier, "bels are often wro", None)
    edits = GraphEdits().add(dossier.extracted, "claim", "Mine", quote.text, None, quote)
    assert edits.nodes[-1].statement == "Labels are often wrong."
    with pytest.raises(EditRefused, match="already in the graph"):
        edits.add(dossier.extracted, "claim", "Again", quote.text, None, quote)


@pytest.mark.slow
def test_a_sentence_of_the_abstract_is_not_highlighted_where_a_later_page_repeats_it():
    pdf = opening("Pruning noisy data", f"{INTRODUCTION} {CLAIM}").paragraph(INTRODUCTION)
    data = pdf.next_page().paragraph(f"To say it again. {CLAIM}").data()
    paper = worker.read(data, "paper.pdf")
    claim = Node(id="claim-1", type="claim", label="Pruning", quote=paper.quote(CLAIM))
    dossier = new_dossier(data, "paper.pdf", as_read=paper, extracted=PaperGraph(nodes=[claim]))
    Workspace().add(dossier, data)
    assert claim.quote.section == "Abstract"
    assert [list(viewing.page(dossier.id, number)[1]) for number in (1, 2)] == [["claim-1"], []]


def test_a_quote_in_text_is_marked_under_its_own_heading():
    paper = small_paper().but(abstract=CLAIM)
    shown = viewing.text(paper, {"a": Quote(text=CLAIM, section="Method")})
    assert [part.heading for part, stretches in shown if (CLAIM, ["a"]) in stretches] == ["Method"]
