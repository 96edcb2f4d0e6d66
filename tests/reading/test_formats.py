import codecs
import gzip
import io
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphmind.core import reading
from graphmind.core.reading import archives, from_abstract, pdf, read_bytes, read_path
from graphmind.core.records.paper import Paper
from graphmind.core.support.errors import BadInput, GraphMindError

MAIN = rb"\documentclass{article}\title{Nets}\begin{document}\section{One}\input{a}\end{document}"
PROJECT = {"paper/main.tex": MAIN, "paper/a.tex": b"Some text."}
MARKDOWN = "# Café “Graphs”\n\n## Abstract\n\nWe naïvely study the graphs – all of\nthem.\n"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return out.getvalue()


def tarred(files):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return out.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        zipped(PROJECT),
        zipped({name.replace("/", "\\"): data for name, data in PROJECT.items()}),
        zipped({**PROJECT, "__MACOSX/paper/._main.tex": b"\0\5" + MAIN * 2}),
        tarred({f"./{name}": data for name, data in PROJECT.items()}),
        gzip.compress(tarred(PROJECT)),
        gzip.compress(MAIN.replace(rb"\input{a}", b"Some text.")),
    ],
    ids=["zip", "windows zip", "mac zip", "tar", "tar.gz", "bare gz"],
)
def test_content_decides_the_format(data):
    paper = read_bytes(data, "2401.00001")
    assert (paper.title, paper.sections[0].text) == ("Nets", "Some text.")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_ends_give_the_same_paper(encoding, line_end):
    saved = MARKDOWN.replace("\n", line_end).encode(encoding)
    assert read_bytes(saved, "a.md") == read_bytes(MARKDOWN.encode(), "a.md")


def test_an_archive_of_one_document_is_that_document():
    assert read_bytes(zipped({"a.md": MARKDOWN}), "a.zip").title == "Café “Graphs”"


def test_source_that_only_wraps_a_pdf_is_read_as_the_pdf(monkeypatch):
    monkeypatch.setattr(pdf, "read_pdf", lambda data, name: Paper(title=name))
    files = {"main.tex": rb"\begin{document}\includepdf{real.pdf}", "real.pdf": b"%PDF-1.5"}
    assert read_bytes(tarred(files), "2401.00001").title == "real.pdf"


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b" \n", "a.pdf", "is empty"),
        (codecs.BOM_UTF8 + b"\n<!DOCTYPE html><html>Sign in", "a.pdf", "web page"),
        (b"Not found", "a.pdf", "named as a PDF but is not one"),
        (b"version https://git-lfs.github.com/spec/v1", "a.pdf", "Git LFS"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "a.doc", "Word"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "a.docx", "Word"),
        (b"@article{a, title={B}}", "a.bib", "is not a paper"),
        (bytes(range(256)), "a.txt", "not a text file"),
        (zipped(PROJECT)[:-30], "a.zip", "damaged or cut short"),
        (gzip.compress(tarred(PROJECT))[:-30], "a.tar.gz", "damaged or cut short"),
        (zipped(PROJECT, zipfile.ZIP_BZIP2), "a.zip", "unusual compression"),
        (zipped({"a.png": ""}), "a.zip", "holds no paper"),
        (zipped({"a.pdf": "", "b.pdf": ""}), "a.zip", "holds 2 documents"),
        (zipped({"a.txt": zipped(PROJECT)}), "a.zip", "holds another archive"),
        (tarred({"../main.tex": MAIN, "/main.tex": MAIN}), "a.tar", "holds no paper"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_refusal_names_its_cause(data, name, cause):
    with pytest.raises(BadInput, match=f"{name} .*{cause}"):
        read_bytes(data, name)


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(b" " * 50_000),
        zipped({"a.tex": b" " * 50_000}),
        zipped({f"{number}.tex": "" for number in range(11)}),
        tarred({f"{number}.tex": b"" for number in range(11)}),
    ],
    ids=range(4),
)
def test_archives_may_not_expand_past_the_limits(monkeypatch, data):
    monkeypatch.setattr(archives, "MAX_EXPANDED_BYTES", 40_000)
    monkeypatch.setattr(archives, "MAX_FILES", 10)
    with pytest.raises(BadInput, match="expands past the limit"):
        read_bytes(data, "a")


def test_oversize_and_missing_files(tmp_path):
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate(reading.MAX_FILE_BYTES + 1)
    with pytest.raises(BadInput, match="over the limit of 100 MB"):
        read_path(tmp_path / "huge.pdf")
    with pytest.raises(BadInput, match="No such file"):
        read_path(tmp_path / "absent.pdf")


def test_a_title_and_an_abstract_make_a_paper():
    paper = from_abstract(" Quiet\nGraphs ", "We study\u200b  them.")
    assert (paper.title, paper.abstract) == ("Quiet Graphs", "We study them.")
    with pytest.raises(BadInput, match="both a title and an abstract"):
        from_abstract("Quiet Graphs", " ")


@given(
    st.sampled_from([zipped(PROJECT), tarred(PROJECT), gzip.compress(tarred(PROJECT)), MAIN]),
    st.integers(0, 2000),
    st.binary(max_size=4),
)
@pytest.mark.slow
def test_any_damage_gives_a_paper_or_a_clear_error(data, place, noise):
    place %= len(data)
    try:
        paper = read_bytes(data[:place] + noise + data[place + len(noise) :], "a")
    except GraphMindError:
        return
    assert paper.title


def test_an_abstract_copied_from_openreview_loses_its_markup():
    paper = from_abstract(r"$\alpha$-Graphs", r"We propose \textbf{Quiet}, a **new** way for $5.")
    assert (paper.title, paper.abstract) == ("α-Graphs", "We propose Quiet, a new way for $5.")
