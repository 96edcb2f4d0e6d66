"""What the commands of LaTeX and its usual packages contribute to the text."""

from functools import cache

from pylatexenc.latex2text import get_default_latex_context_db

from graphmind.core.reading.latex.marks import SOFT_SPACE


def _table(groups: dict[str, str]) -> dict[str, str]:
    return {f"\\{name}": value for names, value in groups.items() for name in names.split()}


# One letter an argument: "o" is optional and dropped, "-" is dropped, and "+" is kept.
ARGUMENTS = _table(
    {
        "vspace vglue pagestyle thispagestyle bibliographystyle setcitestyle pagenumbering"
        " hypersetup graphicspath urlstyle index lstset tikzset pgfplotsset usetikzlibrary"
        " linespread setstretch stepcounter refstepcounter newlength cline Xhline hhline noalign"
        " addvspace enlargethispage hyphenation cellspacetoplimit sisetup tcbset geometry"
        " vphantom fontfamily fontseries fontshape selectlanguage markright needspace"
        " Description tag setminted usemintedstyle write message typeout special"
        " citestyle extracolsep AtBeginDocument printAffiliationsAndNotice pdfinfo hypertarget"
        " hyperlink foreignlanguage bibinfo bibfield BibitemShut bibAnnoteFile": "-",
        "documentclass includegraphics includepdf includesvg captionsetup cellcolor rowcolor"
        " columncolor arrayrulecolor todo marginpar setlist lstinputlisting ccsdesc lhead rhead"
        " chead lfoot rfoot cfoot fancyhead fancyfoot epsfig deleted sout st": "o-",
        "setlength addtolength setcounter addtocounter markboth addtocontents numberwithin"
        " counterwithin settowidth rule inputminted pdfbookmark captionlistentry": "o--",
        "addcontentsline specialrule crefname Crefname rowcolors fontspec": "o---",
        "footnotemark linebreak pagebreak nopagebreak toprule midrule bottomrule addlinespace"
        " printcontents startcontents tnotemark tikz node hdashline": "o",
        "newcolumntype newtcolorbox lstdefinestyle SetKwInOut SetKwFunction SetKwComment": "o-oo-",
        "newcounter": "-o",
        "titlespacing": "----o",
        "titleformat": "-o----o",
        "href": "o-+",
        "hyperref makebox framebox shortstack makecell thead smash": "oo+",
        "raisebox rotatebox adjustbox": "o-oo+",
        "parbox": "ooo-+",
        "multirow": "o-o-o+",
        "multicolumn": "--+",
        "SetCell": "o-",
        "texorpdfstring replaced": "o+-",
        "mathchoice": "+---",
    }
)
BYLINE = _table(
    {
        "author authors affiliation affiliations affil address institute institution email"
        " thanks keywords orcid authornote titlenote titlerunning authorrunning icmltitlerunning"
        " icmlaffiliation icmlcorrespondingauthor icmlkeywords icmlsetsymbol icmlauthor editor"
        " aistatsauthor aistatsaddress runningtitle runningauthor cortext ead terms category"
        " IEEEauthorblockN IEEEauthorblockA acmConference acmDOI acmISBN acmYear acmPrice"
        " copyrightyear setcopyright ShortHeadings jmlrheading correspondingauthor pacs": ""
    }
).keys()
SYMBOLS = {
    **_table(
        {
            "quad qquad enspace thinspace space hfill hfil and And AND , ; : > cr"
            " tabularnewline nobreakspace": " ",
            "- / ! @ left right big Big bigg Bigg middle": "",
            "par newpage clearpage bigskip medskip smallskip State STATE": "\n\n",
            "If IF": "\n\nif ",
            "For FOR ForAll FORALL ForEach": "\n\nfor ",
            "While WHILE": "\n\nwhile ",
            "Return RETURN": "\n\nreturn ",
            "Require REQUIRE KwIn": "\n\nInput: ",
            "Ensure ENSURE KwOut": "\n\nOutput: ",
            "Comment COMMENT tcp": " ▷ ",
            "ackname": "Acknowledgements",
            "discintname": "Competing interests",
            "abstractname": "Abstract",
            "refname": "References",
            "xspace": SOFT_SPACE,
            "onedot": "." + SOFT_SPACE,
            "ldots dots textellipsis": "…",
            "checkmark cmark Checkmark": "✓",
            "xmark XSolidBrush": "✗",
            "mid vert lvert rvert textbar": "|",
            "| Vert lVert rVert": "‖",
            "bot": "⊥",
            "le": "≤",
            "ge": "≥",
            "ne": "≠",
            "to": "→",
            "gets": "←",
            "coloneqq": ":=",
            "top intercal": "⊤",
            "sim textasciitilde": "~",
            "slash": "/",
            "textunderscore": "_",
            "textless": "<",
            "textgreater": ">",
            "S": "§",
            "eg": "e.g." + SOFT_SPACE,
            "ie": "i.e." + SOFT_SPACE,
            "etal": "et al." + SOFT_SPACE,
            "answerYes": "[Yes]",
            "answerNo": "[No]",
            "answerNA": "[NA]",
            "bibrangedash": "–",
        }
    ),
    **{f"\\{name}": name for name in [*"%&#_${}", "LaTeX", "TeX", "BibTeX"]},
    **{
        f"\\{name}": f"{SOFT_SPACE}{name}{SOFT_SPACE}"
        for name in ("log", "exp", "min", "max", "arg", "lim", "det")
    },
    "\\ ": " ",
    "\\\n": " ",
    "\\\t": " ",
}
ACCENTS = {
    f"\\{name}": accent
    for names, accent in {
        "` grave": "\u0300",
        "' acute": "\u0301",
        "^ hat widehat": "\u0302",
        "~ tilde widetilde": "\u0303",
        "= bar overline": "\u0304",
        "u": "\u0306",
        ". dot": "\u0307",
        '" ddot': "\u0308",
        "r": "\u030a",
        "H": "\u030b",
        "v check": "\u030c",
        "d": "\u0323",
        "c": "\u0327",
        "k": "\u0328",
    }.items()
    for name in names.split()
}
# These are followed by a length or a number that is not in braces.
TAKES_LENGTH = _table(
    {
        "vskip hskip kern mkern looseness penalty parindent parskip tabcolsep baselineskip itemsep"
        " arraycolsep hangindent spaceskip raise lower abovedisplayskip belowdisplayskip fboxsep"
        " hbox vbox vrule hrule pdfoutput tolerance clubpenalty widowpenalty leftskip": ""
    }
).keys()
CITATIONS = _table(
    {
        "cite citep Citep parencite Parencite autocite Autocite footcite supercite smartcite cites"
        " parencites autocites Cite citenum onlinecite fullcite citepalias upcite"
        " footfullcite bibentry": "parenthetical",
        "citet Citet textcite Textcite textcites newcite citeN citeA citetalias": "textual",
        "citealp citealt Citealp Citealt citeNP": "bare",
        "citeauthor Citeauthor citename": "author",
        "citeyear citedate": "year",
        "citeyearpar shortcite yrcite": "(year)",
    }
)
CROSS_REFERENCES = _table(
    {
        "ref subref pageref": "number",
        "eqref": "parenthesised",
        "autoref Autoref cref Cref vref nameref": "named",
    }
)
HEADING_LEVELS = {"\\chapter": 1, "\\section": 1, "\\subsection": 2, "\\subsubsection": 3}

DISPLAY_MATHS = {
    *("equation", "align", "alignat", "flalign", "gather", "multline", "eqnarray", "displaymath"),
    *("IEEEeqnarray", "dmath"),
}
FLOATS = {
    **dict.fromkeys(
        ("figure", "wrapfigure", "sidewaysfigure", "teaserfigure", "SCfigure"), "Figure"
    ),
    **dict.fromkeys(("table", "wraptable", "sidewaystable", "deluxetable", "longtable"), "Table"),
    **dict.fromkeys(("algorithm", "algorithm2e"), "Algorithm"),
    "listing": "Listing",
}
TABULARS = {"tabular", "tabularx", "tabulary", "longtable", "tabu", "tblr", "NiceTabular"}
BYLINE_ENVIRONMENTS = {"icmlauthorlist", "IEEEkeywords", "keywords", "keyword", "IEEEbiography"}
ENVIRONMENT_ARGUMENTS = {
    **dict.fromkeys(("minipage", "subfigure", "subtable"), "ooo-"),
    **dict.fromkeys(("wrapfigure", "wraptable"), "o-o-"),
    **dict.fromkeys(
        ("tabularx", "tabulary", "tabular*", "list", "adjustwidth", "CJK", "CJK*", "restatable"),
        "o-o-",
    ),
    **dict.fromkeys(("tabular", "longtable", "tabu", "tblr", "NiceTabular", "array"), "o-"),
    **dict.fromkeys(
        ("multicols", "adjustbox", "spacing", "thebibliography", "otherlanguage"), "o-"
    ),
}


@cache
def symbols() -> dict[str, str]:
    """The text for each symbol command: pylatexenc's table, with our corrections."""
    specs = get_default_latex_context_db().iter_macro_specs()
    known = {f"\\{spec.macroname}": spec.simplify_repl for spec in specs}
    return {name: sign for name, sign in known.items() if _is_sign(name, sign)} | SYMBOLS


def _is_sign(name: str, replacement: object) -> bool:
    return isinstance(replacement, str) and "%" not in replacement and name != "\\today"
