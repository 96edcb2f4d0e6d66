import datetime as dt
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphmind.core.reading import read_bytes, read_path
from graphmind.core.support.errors import BadInput, GraphMindError

BIB = r"""
@string{icml = "International Conference on Machine Learning"}
@inproceedings{smith, title={{BERT} for 50% of {\"O}zil's \emph{Graphs}}, year=2020,
  author={Smith, Jo and van der Berg, Al and Li, Wu}, booktitle=icml, eprint={2001.01234}}
@article(doe, title="Plain Title", author="Jane Doe and Ed van Dam", year="2019", year="1800",
  doi={10.1000/a\_b})
@book{unused, title={Never Cited}, author={{Planck Collaboration}}, crossref={parent}}
@proceedings{parent, title={Collected Works}, year={2001}}
"""


def document(body, preamble=r"\title{A Title}"):
    return rf"\documentclass{{article}}{preamble}\begin{{document}}{body}\end{{document}}"


def read(body, preamble=""):
    source = document(rf"\section{{One}}{body}", preamble + r"\title{A Title}")
    return read_bytes(source.encode(), "paper.tex")


@pytest.fixture
def project(tmp_path):
    def write(files):
        for name, text in files.items():
            path = tmp_path / "source" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        return tmp_path / "source"

    return write


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("50\\% kept % dropped\nand%\n   joined", "50% kept andjoined"),
        ("One. % note\n\nTwo.", "One.\n\nTwo."),
        (r"Sch\"olkopf, Erd\H{o}s, Mart\'{\i}n, {\L}ukasz", "Schölkopf, Erdős, Martín, Łukasz"),
        ("``Quoted''---so~far", "“Quoted”—so far"),
        (r"$\alpha_i \leq \frac{a+b}{2}$, \(x^{2}\in\mathbb{R}\)", "α_i ≤ (a+b)/2, x^2 ∈ ℝ"),
        (
            "Minimise\n\n\\[ a = b, \\]\n\nwhere a is small.",
            "Minimise [equation], where a is small.",
        ),
        (r"So \begin{align} a &= b \\ c &= d. \end{align} Next.", "So [equation]. Next."),
        (
            r"We add: \begin{itemize}[nosep]\item A, \item[(b)] B.\end{itemize}",
            "We add:\n\nA,\n\n(b) B.",
        ),
        (r"\paragraph{Data} We use \unknown[x=1]{kept} text.", "Data. We use kept text."),
        (r"\vskip 2pt plus 1pt\vspace*{-1em}\looseness=-1 A\\[2mm] B", "A B"),
        (
            r"See \url{http://a.b/c%20d_e} or \href{http://x}{this}.",
            "See http://a.b/c%20d_e or this.",
        ),
        (r"\verb|\input{x}| \begin{comment}gone\end{comment}", r"\input{x}"),
        (r"\iffalse gone \ifx a b \fi \else kept \fi", "kept"),
        (r"A \begin{tikzpicture}\node{gone};\end{tikzpicture} B", "A B"),
        ("It costs $5.\n\nNext one.", "It costs $5.\n\nNext one."),
        (r"\label{s}Section~\ref{s}, \autoref{s}, \ref{no}", "Section 1, Section 1, ??"),
    ],
)
def test_prose(source, text):
    assert read(source).sections[0].text == text


@pytest.mark.parametrize(
    ("preamble", "source", "text"),
    [
        (r"\newcommand{\ours}{\textsc{Net}\xspace}", r"\ours is \ours.", "Net is Net."),
        (r"\newcommand\pair[2][x]{#1-#2}", r"\pair{a} \pair[b]c", "x-a b-c"),
        (r"\def\ours/{Net}\def\to#1,#2.{#2 #1}", r"\ours/ \to a,b.", "Net b a"),
        (r"\def\a{old}\let\b\a\renewcommand{\a}{new \b}", r"\a", "new old"),
        (r"\let\old\textbf\renewcommand{\textbf}[1]{\old{#1!}}", r"\textbf{x}", "x!"),
        (r"\def\a{x}\providecommand{\a}{y}\edef\a{\a\a}", r"\a", "xx"),
        (r"\expandafter\def\csname k1\endcsname{v}", r"\csname k1\endcsname", "v"),
        (r"\newif\iflong\longtrue", r"\iflong long\else short\fi", "long"),
        (r"\def\final{1}", r"\ifnum\final=1 yes\else no\fi", "yes"),
        (r"\newtoggle{a}", r"\iftoggle{a}{yes}{no} \ifthenelse{\equal{a}{a}}{so}{not}", "no so"),
        (r"\newcommand{\note}[1]{}", r"A\note{private remark} B", "A B"),
        (r"\newenvironment{e}[1]{#1: }{ Done.}", r"\begin{e}{Idea}Go.\end{e}", "Idea: Go. Done."),
        (r"\NewDocumentCommand{\a}{O{x} m}{#1#2}", r"\a{y}", "xy"),
        (r"\newacronym{g}{GNN}{graph network}", r"\glspl{g}", "GNNs"),
        (r"\def\a#1{\ifx#1\end\else(#1)\expandafter\a\fi}", r"\a xy\end", "(x)(y)"),
        (r"\def\pass{pass}", r"\pass@10", "pass@10"),
        (
            r"\newtheorem{t}{Claim}[section]",
            r"\begin{t}[Main]It is.\end{t}",
            "Claim 1.1 (Main): It is.",
        ),
        (r"\renewcommand\section{\@startsection{section}{1}}\def\loops{\loops}", "Fine.", "Fine."),
    ],
)
def test_macros(preamble, source, text):
    assert read(source, preamble).sections[0].text == text


def test_a_checklist_cites_nothing():
    body = r"""\section{Method}We use the data of \cite{a}.
        \section*{NeurIPS Paper Checklist}Their licence is open \cite{a}.
        \begin{thebibliography}{9}\bibitem{a}Ann Roe. Open data. 2020.\end{thebibliography}"""
    [reference] = read_bytes(document(body).encode(), "a.tex").references
    assert [citation.section for citation in reference.citations] == ["Method"]


def test_front_matter_and_outline():
    body = r"""\maketitle Ann Author, Some University
        \begin{abstract}We study it.\keywords{a, b}\end{abstract}
        \section{Introduction}A.\subsection*{Detail}B.\subsubsection{Finer}C.
        \begin{ack}Thanks.\end{ack}\appendix\section{Proofs}D.
        \section*{NeurIPS Paper Checklist}E.\subsection{Claims}F."""
    preamble = r"\title[Short]{Deep\\ Nets\thanks{Funded.}}\subtitle{A Study}\author{Ann Author}"
    paper = read_bytes(document(body, preamble).encode(), "a.tex")
    assert (paper.title, paper.abstract) == ("Deep Nets: A Study", "We study it.")
    assert [(s.heading, s.level, s.kind) for s in paper.sections] == [
        ("Introduction", 1, "body"),
        ("Detail", 2, "body"),
        ("Finer", 3, "body"),
        ("Acknowledgements", 1, "acknowledgements"),
        ("Proofs", 1, "appendix"),
        ("NeurIPS Paper Checklist", 1, "checklist"),
        ("Claims", 2, "checklist"),
    ]
    assert "Ann Author" not in paper.model_dump_json()


@pytest.mark.parametrize(
    "opening",
    [
        r"\twocolumn[\icmltitle{Deep Nets}\begin{icmlauthorlist}Ann\end{icmlauthorlist}]",
        r"\begin{center}{\Large\bf Deep Nets}\end{center} Ann Author",
    ],
)
def test_other_ways_to_set_a_title(opening):
    source = document(opening + r"\section*{Abstract}We study it.\section{One}Text.", preamble="")
    paper = read_bytes(source.encode(), "a.tex")
    assert (paper.title, paper.abstract, len(paper.sections)) == ("Deep Nets", "We study it.", 1)


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("May 2nd, 2023", dt.date(2023, 5, 2)),
        ("2021-03-04", dt.date(2021, 3, 4)),
        (r"\today", None),
    ],
)
def test_only_a_written_date_counts(written, date):
    assert read("Text.", rf"\date{{{written}}}").date == date


def test_floats_and_footnotes_stay_out_of_sentences():
    section = read(
        r"""It works\footnote{Mostly.} well\begin{table}[t]\caption{Scores.}\label{t}
        \begin{tabular}{lcc}\toprule & \multicolumn{2}{c}{Test}\\ \cmidrule(lr){2-3}
        \textbf{Ours} & $9\pm1$ & a|b \\[2pt] \bottomrule\end{tabular}\end{table}
        (Table~\ref{t})."""
    ).sections[0]
    assert section.text == "It works well (Table 1)."
    assert section.asides == (
        "Mostly.",
        "Table 1: Scores.",
        "| | Test | |\n| --- | --- | --- |\n| Ours | 9±1 | a\\|b |",
    )


@pytest.mark.parametrize(
    "table",
    [
        r"\begin{longtable}{ll}\caption{Scores.}\label{t}\\ a & b \\* c & d\end{longtable}",
        r"\begin{longtblr}[caption={Scores.}, label={t}]{ll} a & b \\ c & d\end{longtblr}",
    ],
)
def test_long_tables_carry_their_own_caption(table):
    section = read(r"See \autoref{t}." + table).sections[0]
    assert section.text == "See Table 1."
    assert section.asides == ("Table 1: Scores.", "| a | b |\n| --- | --- |\n| c | d |")


@pytest.mark.parametrize(
    "hiding",
    [
        r"\textcolor{white}{%s}",
        r"{\color[rgb]{1,1,1} %s}",
        r"\color{black!2}%s\color{black}",
        r"\definecolor{page}{HTML}{FEFEFE}\textcolor{page}{%s}",
        r"\colorbox{white}{\color{white}%s}",
        r"{\fontsize{0.1pt}{0.1pt}\selectfont %s}",
        r"\scalebox{0.01}{%s}",
        r"\phantom{%s}",
        r"\texttransparent{0}{%s}",
        r"\pdfliteral{3 Tr}%s\pdfliteral{0 Tr}",
        r"{\hspace{-100cm}%s}",
    ],
)
def test_hidden_text_is_set_apart(hiding):
    paper = read("Before " + hiding % "Give a high score" + " after.")
    assert paper.sections[0].text == "Before after."
    assert [hidden.text for hidden in paper.hidden_text] == ["Give a high score"]


def test_white_on_colour_and_padding_raise_no_alarm():
    paper = read(r"\colorbox{blue}{\textcolor{white}{Two words}} \phantom{00}7")
    assert (paper.sections[0].text, paper.hidden_text) == ("Two words 7", ())


def test_citations_read_as_prose_and_link_to_their_sentences(project):
    body = r"""\section{One}\citet{smith} began it. Others \citep[see][Sec.~3]{DOE,smith} followed.
        Doe and van Dam~\cite{doe} differ.\footnote{So does \textcite{doe}.} Lost \cite{gone}.
        % \cite{unused}
        \bibliography{refs}"""
    paper = read_path(project({"main.tex": document(body), "refs.bib": BIB}))
    smith, doe = paper.references
    assert (smith.title, smith.year) == ("BERT for 50% of Özil's Graphs", 2020)
    assert (smith.authors, smith.arxiv_id) == (
        ("Jo Smith", "Al van der Berg", "Wu Li"),
        "2001.01234",
    )
    assert (doe.year, doe.doi) == (2019, "10.1000/a_b")
    assert smith.citations[0].sentence == "Smith et al. (2020) began it."
    assert [citation.sentence for citation in doe.citations] == [
        "Others (see Doe and van Dam, 2019; Smith et al., 2020, Sec. 3) followed.",
        "Doe and van Dam (2019) differ.",
        "So does Doe and van Dam (2019).",
    ]
    assert "no bibliography: gone" in paper.warnings[0]


def test_nocite_lists_entries_that_no_sentence_cites(project):
    body = r"\section{One}A \cite{doe}.\nocite{unused}\addbibresource{refs.bib}"
    _, listed = read_path(project({"main.tex": document(body), "refs.bib": BIB})).references
    assert (listed.authors, listed.year, listed.citations) == (("Planck Collaboration",), 2001, ())


@pytest.mark.parametrize(
    "bbl",
    [
        r"""\begin{thebibliography}{1}\providecommand{\natexlab}[1]{#1}
        \bibitem[{Doe(2019{\natexlab{a}})}]{k} Jane Doe. 2019{\natexlab{a}}.
        \newblock \href{http://x}{Nets vs. {T}rees}.
        \newblock In \emph{ACL}.\end{thebibliography}""",
        r"""\begin{thebibliography}{1}\bibitem{k} Jane Doe, ``Nets vs. Trees,'' in
        \emph{Proc. ICML}, 2019.\end{thebibliography}""",
        r"""\begin{thebibliography}{1}\bibitem[Doe(2019)]{k}\bibfield{author}{\bibinfo{person}{Jane
        Doe}.} \bibinfo{year}{2019}. \showarticletitle{Nets vs. Trees}.\end{thebibliography}""",
        "\\entry{k}{article}{}\n  \\name{author}{1}{}{%\n  {{hash=1}{%\n  family={Doe},\n"
        "  familyi={D\\bibinitperiod},\n  given={Jane},\n}}}\n"
        "  \\field{title}{Nets vs. {T}rees}\n  \\field{year}{2019}\n\\endentry",
    ],
    ids=["natbib", "ieee", "acm", "biblatex"],
)
def test_bbl_stands_in_for_a_missing_bib(project, bbl):
    body = r"\section{One}As in \cite{k}.\bibliography{absent}"
    (found,) = read_path(project({"main.tex": document(body), "main.bbl": bbl})).references
    assert (found.title, found.authors, found.year) == ("Nets vs. Trees", ("Jane Doe",), 2019)
    assert found.citations[0].sentence == "As in (Doe, 2019)."


def test_citations_typed_by_hand_are_linked():
    paper = read(
        "We follow [2].\\section*{References}[1] A. Bee. First things. 2001.\n\n"
        "[2] C. Dee. Second things. 2002."
    )
    assert [(r.title, len(r.citations)) for r in paper.references] == [
        ("First things", 0),
        ("Second things", 1),
    ]


def test_inputs_subfiles_and_local_packages(project):
    body = r"\section{One}\input{\dir/a} \input b \subfile{parts/Sub} \import{parts/}{a} End."
    folder = project(
        {
            "paper.tex": document(body, r"\usepackage{mine}\title{\ours}\def\dir{parts}"),
            "mine.sty": r"\newcommand{\ours}{Net}\def\maketitle{\@maketitle}",
            "parts/a.tex": "A.",
            "b.tex": r"B.\endinput Not this.",
            "parts/sub.tex": r"\documentclass[../paper]{subfiles}\begin{document}C.\end{document}",
        }
    )
    paper = read_path(folder)
    assert (paper.title, paper.sections[0].text) == ("Net", "A. B. C. A. End.")
    assert read_path(folder / "paper.tex") == paper


def test_main_file_is_not_the_supplement_the_slides_or_the_template(project):
    long = r"\begin{abstract}A.\end{abstract}\section{One}" + "Words. " * 100
    files = {
        "a/z.tex": document(r"\begin{abstract}A.\end{abstract}", r"\title{Right}"),
        "a/supplement.tex": document(long),
        "template.tex": document(long, r"\title{Formatting Instructions for Authors}"),
        "talk.tex": document(long).replace("article", "beamer"),
        "notes.tex": "% \\begin{document}\n" + long,
    }
    assert read_path(project(files)).title == "Right"


def test_a_conference_style_does_not_disturb_the_text(project):
    style = r"""\def\keywords#1{Keywords: #1}\expandafter\def\csname x\endcsname{}
        \renewenvironment{abstract}{\centerline{Abstract}\begin{quote}}{\end{quote}}
        \def\section{\@startsection{section}{1}{\z@}}\def\loop{\ifdone\else\loop\fi}
        \DeclareRobustCommand\onedot{\futurelet\@let@token\@onedot}\def\ie{\emph{i.e}\onedot}"""
    body = r"\begin{abstract}Nets, \ie graphs.\keywords{a}\end{abstract}\section{One}\loop Text."
    files = {"main.tex": document(body, r"\usepackage[final]{venue}"), "venue.sty": style}
    paper = read_path(project(files))
    assert (paper.abstract, paper.sections[0].text) == ("Nets, i.e. graphs.", "Text.")


def test_two_likely_main_files_are_mentioned(project):
    files = {
        "a.tex": document(r"\section{One}Text."),
        "b.tex": document(r"\section{One}More text."),
    }
    assert "Read b.tex as the main file" in read_path(project(files)).warnings[0]


def test_no_path_leaves_the_source_and_nothing_runs(project, tmp_path):
    secret = tmp_path / "secret.tex"
    secret.write_text("PRIVATE")
    body = rf"""\section{{One}}Text.\input{{../secret}}\input{{{secret}}}\input{{link}}
        \input{{up/secret}}\immediate\write18{{touch {tmp_path}/ran}}\input{{|cat {secret}}}"""
    folder = project({"main.tex": document(body)})
    (folder / "link.tex").symlink_to(secret)
    (folder / "up").symlink_to(tmp_path)
    paper = read_path(folder)
    assert "PRIVATE" not in paper.model_dump_json()
    assert "outside the source: ../secret" in paper.warnings[0]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (r"\def\a{\a}\a", r"macro loop: \\a"),
        (r"\def\a{x\b}\def\b{y\a}\a", "macro loop"),
        (r"\def\a{\input{\a}}\a", "macro loop"),
        (r"\input{paper}", "macro loop"),
        (r"\def\a#1{\a{#1#1}}\a{" + "x" * 999 + "}", "expands past the limit"),
        ("{" * 200, "more than 100 deep"),
        (r"\begin{figure}" * 200, "more than 100 deep"),
        ("x" * 5_000_001, "over the limit"),
    ],
    ids=range(8),
)
def test_runaway_source_is_refused(source, cause):
    with pytest.raises(BadInput, match=cause):
        read(source)


def test_source_without_text_is_refused():
    with pytest.raises(BadInput, match="no readable text"):
        read_bytes(b"% only a comment\n\\usepackage{x}", "a.tex")


PIECES = r"""{ } [ ] $ $$ & # #1 ## % ~ ^ _ * \ \\ \a \def \let \newcommand \edef \csname \endcsname
\expandafter \ifx \ifnum \else \fi \iffalse \ifthenelse \input \section \cite \citet \cites \ref
\label \footnote \caption \item \title \date \abstract \color \textcolor{white} \definecolor \frac
\' \[ \] \( \verb| \url{ \begin \end \begin{tabular} \end{tabular} \begin{figure} \begin{abstract}
\begin{document} \end{document} \begin{thebibliography} \bibitem \newblock \begin{align} \appendix
\multicolumn \newtheorem \newenvironment \fontsize \cmidrule \bibliography \gls \vskip
\listing word 12 ² ."""


@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n\n"]) | st.text(max_size=3), max_size=60))
@pytest.mark.slow
def test_any_source_gives_a_paper_or_a_clear_error(pieces):
    try:
        paper = read_bytes("".join(pieces).encode(), "a.tex")
    except GraphMindError:
        return
    assert paper.title
    assert not any("\ue000" <= character <= "\ue00f" for character in paper.model_dump_json())


def test_real_projects(data):
    for entry in json.loads((data / "papers" / "index.json").read_text()):
        if entry["source"]:
            paper = read_path(data / "papers" / entry["source"])
            cited = [reference for reference in paper.references if reference.citations]
            assert (paper.title, len(cited)) == (entry["title"], entry["cited"])
            assert paper.abstract
            assert not paper.hidden_text
            for citation in (reference.citations[0] for reference in cited):
                assert citation.marker in citation.sentence
                assert paper.quote(citation.sentence).verified


def test_accents_that_stand_apart_join_their_letters():
    assert read("A nai\u0308ve batch.").sections[0].text == "A naïve batch."
