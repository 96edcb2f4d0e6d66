import gzip
import lzma
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphmind.core.support.errors import BadInput, StorageFailed
from graphmind.core.support.files import decode, read_jsonl, write_atomically


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings_and_line_ends_give_the_same_text(encoding):
    text = "A naïve “café” model\nby Müller\n"
    assert decode(text.replace("\n", "\r\n").encode(encoding), "a.txt") == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
@pytest.mark.slow
def test_utf8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode(), "a.txt") == text


ENGLISH = "Sparse routing,We route each token to one of many experts.\n"


@pytest.mark.parametrize("rows_before", [0, 5000])
@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("gbk", "稀疏路由 Sparse routing,We route tokens—sparsely.,王伟; 李娜"),
        ("gbk", "Routing,It is very similar to “Switch Transformer”（Fedus et al., 2022）。"),
        ("gbk", "Sparse routing,王伟"),
        ("shift_jis", "疎なルーティング,新規性は限られている。,山田太郎"),
        ("shift_jis", "Routing,It is like the “Switch” model."),
        ("cp1251", "Routing,Новизна ограничена.,Иван Петров"),
        ("cp1252", "Routing,Adrià de Gispert"),
        ("cp1252", "Größe,Müller’s “café”—naïve"),
    ],
)
def test_a_code_page_is_recognised_wherever_its_characters_stand(encoding, text, rows_before):
    text = ENGLISH * rows_before + text
    assert decode(text.encode(encoding), "a.csv") == text


@pytest.mark.parametrize("stray", ["2\xa0points", "café", "“so” – it’s"])
@pytest.mark.parametrize(
    "text", ["Schrödinger’s α — ≥ 2×", "Ondřej Dušek", "Rényi", "稀疏路由，王伟", "Иван Петров"]
)
def test_stray_bytes_in_utf8_spoil_nothing(text, stray):
    data = f"{text}\n{ENGLISH}".encode() + stray.encode("cp1252")
    assert decode(data, "a.txt") == f"{text}\n{ENGLISH}{stray}"


def test_a_title_about_garbled_text_is_not_repaired():
    assert decode("Why “SchrÃ¶dinger”?".encode(), "a.txt") == "Why “SchrÃ¶dinger”?"


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"plain\0text"])
def test_a_binary_file_is_refused(data):
    with pytest.raises(BadInput, match="is not a text file"):
        decode(data, "a.txt")


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lzma.compress])
def test_json_lines_may_be_compressed(tmp_path, pack):
    (path := tmp_path / "rows").write_bytes(pack(b'{"a": 1}\n\n{"a": 2}\n'))
    assert list(read_jsonl(path)) == [{"a": 1}, {"a": 2}]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"a": 1}\n[2]', "line 2"),
        (gzip.compress(b"{}" * 99)[:-9], "cut short"),
        (b"[" * 9999, "line 1"),
    ],
)
def test_broken_json_lines_name_the_cause(tmp_path, content, message):
    (path := tmp_path / "rows").write_bytes(content)
    with pytest.raises(BadInput, match=message):
        list(read_jsonl(path))


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "result.json").write_bytes(b"old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(StorageFailed, match="disk is full"):
        write_atomically(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["é", "“CAFÉ”", "title,year\nÜber,2019\n"])
@pytest.mark.slow
def test_a_short_file_is_not_taken_for_another_alphabet(text, encoding):
    assert decode(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_empty_file_is_empty_text(encoding):
    assert decode("".encode(encoding), "a.txt") == ""


def test_half_a_surrogate_pair_becomes_a_question_mark(tmp_path):
    (path := tmp_path / "rows").write_bytes(rb'{"half": "a\ud835", "whole": "\ud835\udc65"}')
    assert list(read_jsonl(path)) == [{"half": "a?", "whole": "𝑥"}]


def test_a_link_or_a_pipe_is_written_through_and_not_replaced(tmp_path):
    (link := tmp_path / "link").symlink_to("target")
    write_atomically(link, b"new")
    assert (tmp_path / "target").read_bytes() == b"new"

    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, b"new")
        assert reader.read() == b"new"
