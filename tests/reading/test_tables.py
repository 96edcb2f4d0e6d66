"""Tables as data, from LaTeX and Markdown, and how one is written for a prompt."""

import random

import pytest

from graphmind.core.export.json_report import paper_json
from graphmind.core.reading import read_bytes, read_markdown
from graphmind.core.records.tables import PaperTable
from helpers.pdfs import ABSTRACT, METHOD, TITLE

HEADER = (("Method", "Cora", "Cora", "Time"), ("Method", "Acc", "F1", "Time"))
ROWS = (("GCN", "81.5 ± 0.4", "80.1", "12"), ("Ours", "83.0 ± 0.2", "82.7", "9"))


def from_latex(body):
    source = rf"""\documentclass{{article}}\begin{{document}}\title{{{TITLE}}}
        \section{{Results}}{METHOD} {body}
        \begin{{thebibliography}}{{9}}\bibitem{{gcn}} Thomas Kipf and Max Welling.
        \newblock Graph convolutional networks. \newblock In ICLR, 2017.\end{{thebibliography}}
        \end{{document}}"""
    return read_bytes(source.encode(), "paper.tex").tables


def tabular(rows):
    return rf"\begin{{tabular}}{{llll}}{rows}\end{{tabular}}"


def floated(content):
    return rf"\begin{{table}}{content}\end{{table}}"


def with_text(text):
    opening = f"# {TITLE}\n\n## Abstract\n\n{ABSTRACT}\n\n## Results\n\n{METHOD}"
    return read_markdown(f"{opening}\n\n{text}\n\n{METHOD}")


def from_markdown(text):
    return with_text(text).tables


def test_latex_spans_are_repeated():
    rows = r"""\toprule
        \multirow{2}{*}{Method} & \multicolumn{2}{c}{Cora} & \multirow{2}{*}{Time} \\
        \cmidrule(lr){2-3} & Acc & F1 & \\ \midrule
        GCN & 81.5 $\pm$ 0.4 & 80.1 & 12 \\ Ours & \textbf{83.0} $\pm$ 0.2 & 82.7 & 9 \\"""
    assert from_latex(floated(rf"\caption{{Scores.}}{tabular(rows)}")) == (
        PaperTable(label="1", caption="Scores.", section="Results", header=HEADER, rows=ROWS),
    )


def test_latex_row_groups_and_citations():
    rows = r"""Size & Method & Acc \\ \midrule \multicolumn{3}{l}{\emph{Supervised}} \\
        & GCN \citep{gcn} & $81.5_{\pm 0.4}$ \\ \multirow{-2}{*}{Small} & Ours & 83.0 \\ \midrule
        Large & GAT & 84.0 \\ & Ours & 85.0 \\"""
    (table,) = from_latex(floated(rf"{tabular(rows)}\caption{{Scores.}}"))
    assert table.rows == (
        ("Supervised",) * 3,
        ("Small", "GCN (Kipf and Welling, 2017)", "81.5 ±0.4"),
        ("Small", "Ours", "83.0"),
        ("Large", "GAT", "84.0"),
        ("Large", "Ours", "85.0"),
    )


@pytest.mark.parametrize("order", [1, -1], ids=["captions above", "captions below"])
def test_each_latex_caption_gets_its_own_tabular(order):
    parts = [(rf"\caption{{{n}.}}", tabular(rf"Method & Acc \\ {n} & 1.5")) for n in "AB"]
    content = "".join("".join(part[::order]) for part in parts)
    picture = floated(r"\includegraphics{table.png}\caption{C.}")
    layout = r"\begin{figure}" + tabular(r"a & b \\ c & d") + r"\caption{D.}\end{figure}"
    found = [(t.label, t.caption, t.rows) for t in from_latex(layout + floated(content) + picture)]
    assert found == [("1", "A.", (("A", "1.5"),)), ("2", "B.", (("B", "1.5"),)), ("3", "C.", ())]


def test_a_second_header_starts_a_second_table():
    rows = r"""Method & Cora & Reddit \\ \midrule GCN & 1.5 & 2.5 \\ Ours & 1.6 & 2.6 \\ \midrule
        & Arxiv & Yelp \\ \midrule GCN & 3.5 & 4.5 \\ Ours & 3.6 & 4.6"""
    first, second = from_latex(floated(rf"\caption{{Scores.}}{tabular(rows)}"))
    assert (first.label, first.columns, len(first.rows)) == ("1", ("Method", "Cora", "Reddit"), 2)
    assert (second.label, second.columns, len(second.rows)) == ("1", ("", "Arxiv", "Yelp"), 2)


MARKDOWN = {
    "pipes": """| Method | Cora | Cora | Time |\n|:--|--:|---|---|\n| | Acc | F1 | |
| GCN | 81.5 ± 0.4 | 80.1 | 12 |\n| **Ours** | **83.0** ± 0.2 | 82.7 | 9 |""",
    "stacked rows": """|Method|Cora|Cora|Time|\n|---|---|---|---|\n|Method|Acc|F1|Time|
|GCN<br>Ours|81.5 ± 0.4<br>83.0 ± 0.2|80.1<br>82.7|12<br>9|""",
    "HTML": r"""<table><tr><td rowspan="2">Method</td><td colspan="2">Cora</td>
<td rowspan=2>Time</td></tr><tr><td>Acc</td><td>F1</td></tr>
<tr><td>GCN</td><td>81.5 &plusmn; 0.4</td><td>80.1</td><td>12</td></tr>
<tr><td>Ours</td><td>$\mathbf{83.0}$ $\pm$ 0.2</td><td>82.7</td><td>9</td></tr></table>""",
}


@pytest.mark.parametrize("layout", ["Table 2: Scores.\n\n{}", "{}\n\n**Table 2.** Scores."])
@pytest.mark.parametrize("text", MARKDOWN.values(), ids=MARKDOWN)
def test_markdown_tables(text, layout):
    assert from_markdown(layout.format(text)) == (
        PaperTable(label="2", caption="Scores.", section="Results", header=HEADER, rows=ROWS),
    )


def test_a_table_needs_no_caption_in_a_text_that_has_none():
    (table,) = from_markdown(MARKDOWN["pipes"])
    assert (table.label, table.rows) == ("", ROWS)


def test_loose_rows_are_read_by_counting():
    (table,) = from_markdown(
        """Table 1: Scores.\n\n**Cora** **Ogbn arxiv**\n**Method**\nAcc _↑_ F1 Acc _↑_ F1\n
_With labels_\nGCN [3] 81 _._ 5 _±_ 0 _._ 4 80.1 71.7 -\nLlama 3 **83.0** 82.7 72.0 70.1"""
    )
    assert table.columns[:4] == ("Method", "Cora / Acc ↑", "Cora / F1", "Ogbn arxiv / Acc ↑")
    assert table.rows == (
        ("With labels",) * 5,
        ("GCN [3]", "81.5 ± 0.4", "80.1", "71.7", "-"),
        ("Llama 3", "83.0", "82.7", "72.0", "70.1"),
    )


@pytest.mark.parametrize(
    "text",
    [
        "Method Acc F1\nGCN 81.5\nGAT 82.0 80.3\nOurs 83.0 82.7",
        "Method Top-1 Acc Time\nGCN 81.5 12.0\nOurs 83.0 9.5",
        "|Method|Acc F1|\n|---|---|\n|GCN|81.5 80.1|\n|Ours|83.0 82.7|",
        "|Method|Acc|\n|---|---|\n|GCN<br>Ours|81.5<br>80.1<br>83.0|",
        "|Method|Acc F1 AUC|||\n|---|---|---|---|\n|GCN|81.5|80.1|70.5|",
        "![](table.png)",
    ],
    ids=["a missing cell", "names", "joined columns", "uneven stacks", "lost names", "a picture"],
)
def test_a_doubtful_table_is_unread(text):
    (table,) = from_markdown(f"Table 1: Scores.\n\n{text}")
    assert (table.caption, table.header, table.rows) == ("Scores.", (), ())
    assert table.markdown == "Table 1: Scores.\n\n(The table could not be read.)"


def test_a_table_is_written_as_markdown_and_as_json():
    rows = (("Small",) * 4, ("a|b", "1", "2", "3"))
    assert PaperTable(label="1", caption="Scores.", header=HEADER, rows=rows).markdown == (
        "Table 1: Scores.\n\n| Method | Cora / Acc | Cora / F1 | Time |\n"
        "| --- | --- | --- | --- |\n| Small |  |  |  |\n| a\\|b | 1 | 2 | 3 |"
    )
    (table,) = paper_json(with_text(f"Table 2: Scores.\n\n{MARKDOWN['pipes']}"))["tables"]
    assert table == {
        "label": "2",
        "caption": "Scores.",
        "page": None,
        "header": list(map(list, HEADER)),
        "rows": list(map(list, ROWS)),
    }


PIECES = {
    from_markdown: [
        *("\nTable 1: A.\n", "\n|---|---|\n", "|", "|", "\n", "\n", " 1.5", " 2", " Acc", "<br>"),
        *("\n<table>", "</table>", "<tr>", "<td>", "<td colspan=3>", "<td rowspan=99>", "<thead>"),
        *(r"$\frac$", r"$\sqrt[$", "**", " ±", " (", " ✓"),
    ],
    lambda rows: from_latex(floated(rf"\caption{{A.}}{tabular(rows)}")): [
        *("&", "&", r"\\", r"\\", r"\midrule ", "1.5", "Acc ", r"\multicolumn{3}{c}{x y}", "(2)"),
        *(r"\multirow{9}{*}{a}", r"\multirow{-9}{*}{b}", r"\multicolumn{0}{c}{}", r"\caption{B}"),
    ],
}


@pytest.mark.parametrize("read", PIECES, ids=["Markdown", "LaTeX"])
def test_whatever_the_source_rows_are_equally_long(read):
    rng = random.Random(0)
    tables = [t for _ in range(150) for t in read("".join(rng.choices(PIECES[read], k=40)))]
    assert any(table.rows for table in tables)
    assert all(len({*map(len, table.header + table.rows)}) <= 1 for table in tables)


def test_a_bare_table_number_above_figures_is_no_caption():
    assert read_markdown("# Title\n\n## Results\n\nSee below.\n\nTable 6\n95% 0.05%\n").tables == ()
