import datetime as dt
import gzip
import json
import lzma

import pytest

from graphmind.core.library.formats import read_works
from graphmind.core.library.formats.rows import to_work
from graphmind.core.records.neighbours import Work
from graphmind.core.support.errors import BadInput
from graphmind.core.workflows import library_files
from helpers.anthologies import ACL_XML
from helpers.works import WORKS

ZOTERO_BIBTEX = r"""
@inproceedings{muller_bert_2021,
	title = {{BERT} \& {Friends}: {A} 50\% {Smaller} {Model}},
	url = {http://arxiv.org/abs/2101.00001},
	doi = {10.1000/a\_b},
	abstract = {Error {\textless} 5% on na{\"i}ve
		splits.},
	booktitle = {Proceedings of {ACL}},
	author = {M{\"u}ller, Jörg and van der Berg, Ann and {Data and Code Group} and others},
	month = jun,
	year = {2021},
	file = {Full Text:C\:\\Users\\me\\a.pdf:application/pdf},
}
@comment{Written by a reference manager}
@article{muller_bert_2021,
	title = {Same Key}, author = {M{\"u}ller, Jo and Ox, Al}, date = {2020-03-04},
	journaltitle = "Notes", note = {arXiv:2003.00002 [cs]},
}
"""
ZOTERO_CSV = """"Key","Publication Year","Author","Title","Publication Title","Abstract Note","Date"
"AB12","2021","Müller, Jörg; Berg, Ann","One, Two","Notes","Line one
line two","2021-06-09"
"""


@pytest.fixture
def read(tmp_path):
    def read(content, name="list.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_works(tmp_path / name))

    return read


@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: gzip.compress(text.encode()),
        lambda text: lzma.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-16"),
        lambda text: json.dumps([json.loads(line) for line in text.split("\n")], indent=2),
    ],
)
def test_json_lines_however_saved(read, save):
    found = read(save("\n".join(work.model_dump_json() for work in WORKS)))
    assert found == [work.but(doi=work.doi and work.doi.lower()) for work in WORKS]


def test_zotero_bibtex(read):
    first, second = read(ZOTERO_BIBTEX)
    assert first == Work(
        id="muller_bert_2021",
        title="BERT & Friends: A 50% Smaller Model",
        abstract="Error < 5% on naïve splits.",
        authors=("Jörg Müller", "Ann van der Berg", "Data and Code Group"),
        year=2021,
        date=dt.date(2021, 6, 1),
        venue="Proceedings of ACL",
        url="http://arxiv.org/abs/2101.00001",
        doi="10.1000/a_b",
        arxiv_id="2101.00001",
    )
    assert (second.title, second.venue, second.arxiv_id) == ("Same Key", "Notes", "2003.00002")
    assert (second.authors, second.date) == (("Jo Müller", "Al Ox"), dt.date(2020, 3, 4))


@pytest.mark.parametrize("content", [ZOTERO_CSV, ZOTERO_CSV.replace('","', '";"').encode("cp1252")])
def test_zotero_csv(read, content):
    assert read(content) == [
        Work(
            id="AB12",
            title="One, Two",
            abstract="Line one line two",
            authors=("Jörg Müller", "Ann Berg"),
            year=2021,
            date=dt.date(2021, 6, 9),
            venue="Notes",
        )
    ]


@pytest.mark.parametrize(
    ("collection", "id"), [("2019.acl", "2019.acl-1.3"), ("P19", "P19-1003"), ("W19", "W19-0103")]
)
def test_acl_anthology(read, collection, id):
    [work] = read(ACL_XML.format(collection=collection))
    assert (work.id, work.url) == (id, f"https://aclanthology.org/{id}")
    assert (work.title, work.abstract) == ("Parsing with BERT & Friends", "We parse in O(n) time.")
    assert (work.authors, work.date, work.venue) == (("Zoë Wren",), dt.date(2019, 7, 1), "acl")


@pytest.mark.parametrize(
    ("name", "papers", "venue"),
    [
        ("acl-anthology-2022.conll.xml", 28, "conll"),
        ("mlanthology-colt-2022.json.gz", 162, "colt"),
        ("mlanthology-iclr-legacy.jsonl.gz", 621, "iclr"),
    ],
)
def test_the_anthologies_own_files(data, name, papers, venue):
    works = list(read_works(data / "native" / name))
    assert len(works) == papers
    assert all(w.id and w.title and w.authors and w.year and w.venue == venue for w in works)


@pytest.mark.parametrize(
    "authors",
    [
        "Ada Quill, Bo Renner",
        "Ada Quill and Bo Renner",
        "Quill, Ada; Renner, Bo",
        "Quill, Ada and Renner, Bo",
        "['Ada Quill', 'Bo Renner']",
        [{"name": "Ada Quill"}, {"given": "Bo", "family": "Renner"}],
    ],
)
def test_author_lists(authors):
    assert to_work({"authors": authors}).authors == ("Ada Quill", "Bo Renner")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Quill, A. B., Renner, C., & Ox, D.", ("A. B. Quill", "C. Renner", "D. Ox")),
        ("Ada Quill, Bo Renner, and Al Ox", ("Ada Quill", "Bo Renner", "Al Ox")),
        ("van der Berg, Ann Marie", ("Ann Marie van der Berg",)),
        ("Le Grand, Nico", ("Nico Le Grand",)),
    ],
)
def test_commas_within_and_between_names(text, names):
    assert to_work({"author": text}).authors == names


@pytest.mark.parametrize("date", ["2021-06", "2021/6/1 10:00", "June 2021", "1 Jun 2021"])
def test_dates_with_a_certain_month(date):
    assert to_work({"date": date}).date == dt.date(2021, 6, 1)


def test_markup_is_dropped_and_accents_are_composed():
    title = "<i>Nai\u0308ve</i> Q&amp;A when n<k"
    assert to_work({"title": title}).title == "Naïve Q&A when n<k"


def test_colour_codes_and_padding_are_dropped():
    assert to_work({"title": "\x1b[32mBalanced gates\x1b[0m\0\0"}).title == "Balanced gates"


@pytest.mark.parametrize("year", [2021, 2021.0, "2,021", "2021a", "01/02/2021", "Spring 2021"])
def test_years(year):
    work = to_work({"Year": year, "abstract": float("nan")})
    assert (work.year, work.date, work.abstract) == (2021, None, "")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "lists no papers"),
        ('{"title": "A"}\n{"title": "B', "line 2"),
        ('[\n{"title": "A"},\n{"title": "B",}\n]', "at line 3"),
        ('"TITLE","Gates"\n"AUTHOR NAMES","Tesk B."\n"ABSTRACT","We do."', "fields by column"),
        ("[1, 2]", "one JSON object for each paper"),
        ("name,age\nAl,3", "title"),
        ("Title\nA paper in plain text\nwith many lines", "header row"),
        ("<!DOCTYPE html><html><p>Sign in</html>", "not an ACL Anthology file"),
        (ACL_XML[:300], "cut short"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><collection>&b;</collection>', "damaged"),
        ("@article{a, title={Fine}}\n@article{b, title={Open", "line 2"),
        (gzip.compress(b'{"title": "A"}')[:-9], "damaged or cut short"),
    ],
)
def test_bad_files_are_named_and_explained(read, content, message):
    with pytest.raises(BadInput, match=f"list.txt.*{message}"):
        read(content)


@pytest.mark.parametrize(
    "date",
    ["25 Nov 2019", "November 25, 2019", "25-Nov-19", "11/25/19", "25.11.2019", "20191125", 43794],
)
def test_dates_as_spreadsheets_write_them(date):
    assert to_work({"date": date}).date == dt.date(2019, 11, 25)


GATES = Work(
    id="",
    title="Balanced gates",
    abstract="We balance the load.",
    authors=("Ada van Norling", "Bo Tesk"),
    year=2019,
    date=dt.date(2019, 11, 1),
    venue="Invented Results",
    doi="10.1000/jir.1",
)
RIS = """Provider: a database

TY  - JOUR
AU  - van Norling, Ada
AU  - Tesk, Bo
TI  - Balanced gates
T2  - Invented Results
PY  - 2019
DA  - 2019/11//
AB  - We balance
  the load.
DO  - 10.1000/jir.1
ER  -
"""
CSL = {
    "title": "Balanced gates",
    "abstract": "We balance the load.",
    "author": [
        {"given": "Ada", "non-dropping-particle": "van", "family": "Norling"},
        {"literal": "Bo Tesk"},
    ],
    "issued": {"date-parts": [["2019", 11]]},
    "container-title": "Invented Results",
    "DOI": "10.1000/jir.1",
}
CELLS = 'Balanced gates,We balance the load.,"{}",2019,{},Invented Results,10.1000/jir.1'


@pytest.mark.parametrize(
    "content",
    [
        RIS,
        RIS.replace("TI  -", "T1  -").replace("AU  -", "A1  -").replace("AB  -", "N2  -"),
        RIS.replace("  -", " -"),
        RIS.replace("TI  -", "CT  -").replace("T2  -", "BT  -").replace("\n  the", "\nAB  - the"),
        json.dumps([CSL]),
        json.dumps({"items": [CSL]}),
        "Title,Abstract,Authors,Published Year,Published Month,Journal,DOI\n"
        + CELLS.format("van Norling, Ada; Tesk, Bo", "Nov"),
        "Title,Abstract,Author Names,Publication Year,Date of Publication,Source title,DOI\n"
        + CELLS.format("Ada van Norling, Bo Tesk", "1 Nov 2019"),
        "display_name,abstract,authorships.author.display_name,publication_year,publication_date,"
        "primary_location.source.display_name,doi\n"
        + CELLS.format("Ada van Norling|Bo Tesk", "2019-11-01"),
    ],
    ids=["ris", "older", "one space", "chapter", "csl", "items", "covidence", "embase", "openalex"],
)
def test_exports_of_managers_and_databases(read, content):
    assert read(content) == [GATES]


def test_a_ris_file_that_is_cut_short_is_refused_and_not_taken_for_a_paper(tmp_path):
    (tmp_path / "export.txt").write_text(RIS + RIS[:70])
    with pytest.raises(BadInput, match="cut short"):
        library_files.add(tmp_path / "export.txt")


def test_a_stray_note_in_an_entry_costs_no_field(read):
    (work,) = read("@article{a, title={Gates},\n check this\n year={2019}}")
    assert (work.title, work.year) == ("Gates", 2019)


def test_a_paper_takes_its_volumes_name_and_year_but_not_its_doi(read):
    paper, _ = read(
        "@inproceedings{a, title={Gates}, crossref={v}}\n"
        "@proceedings{v, title={Invented Results}, year=2019, doi={10.1000/v}}"
    )
    assert paper == Work(id="a", title="Gates", year=2019, venue="Invented Results")


def test_an_upload_counts_the_works_that_lack_a_year_or_an_abstract():
    rows = b"Title,Year,Abstract\nGates,,We do.\nQueues,2020,[No abstract available]\nBatches,2021,"
    added = library_files.add_upload("scopus.csv", rows)
    assert str(added) == "3 papers added, 1 without a year, 2 without an abstract"
