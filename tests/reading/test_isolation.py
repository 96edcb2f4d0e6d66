import multiprocessing
import os

import pytest

from graphmind.core.reading import isolation
from graphmind.core.support.errors import BadInput

pytestmark = pytest.mark.slow


CHILD = """
import os, time
from graphmind.core.support.errors import BadInput
from graphmind.core.reading.isolation import in_parallel, serve, start_step

def work(data):
    if data.startswith(b"shared "):
        return b" ".join(in_parallel(work, data.split()[1:]))
    if data == b"pid":
        return str(os.getpid()).encode()
    print("noise from a library")
    if data == b"refuse":
        raise BadInput("Not this café.")
    if data == b"crash":
        os._exit(139)
    if data == b"stall":
        start_step(0.05)
    held = b"x" * 2**27 if data == b"grow" else b""
    if data in (b"hang", b"stall", b"grow"):
        time.sleep(60)
    return data[::-1]

serve(work)
"""


@pytest.fixture(autouse=True)
def child(tmp_path, monkeypatch):
    (tmp_path / "child.py").write_text(CHILD, encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)


def test_large_input_and_output_pass_whole():
    data = bytes(range(256)) * 10_000
    assert isolation.run("child", data) == data[::-1]


def test_the_childs_message_reaches_the_caller():
    with pytest.raises(BadInput, match="Not this café"):
        isolation.run("child", b"refuse")


@pytest.mark.parametrize(
    ("request_", "limits", "cause"),
    [
        (b"crash", {}, "fail"),
        (b"hang", {"seconds": 0.2}, "too long"),
        (b"stall", {}, "too long"),
        (b"shared ab crash", {}, "fail"),
        (b"shared crash hang", {}, "fail"),
        (b"shared ab stall", {}, "too long"),
        (b"shared ab grow", {"memory": 2**27}, "memory"),
        (b"grow", {"memory": 2**26}, "memory"),
    ],
)
def test_a_child_that_breaks_is_stopped(request_, limits, cause):
    with pytest.raises(isolation.Stopped, match=cause):
        isolation.run("child", request_, **limits)


def test_shares_come_back_in_order_and_a_forks_message_reaches_the_caller():
    assert isolation.run("child", b"shared ab cd ef") == b"ba dc fe"
    with pytest.raises(BadInput, match="Not this café"):
        isolation.run("child", b"shared ab refuse")


def test_a_spare_child_does_one_piece_of_work_and_a_dead_one_is_replaced(monkeypatch):
    monkeypatch.setattr(isolation, "_spares", spares := {})
    isolation.keep_spare("child")
    waiting = spares["child"].pid
    assert int(isolation.run("child", b"pid")) == waiting != spares["child"].pid
    with spares["child"] as dead:
        dead.kill()
    assert isolation.run("child", b"ab") == b"ba"
    with spares["child"] as last:
        pass  # This closes its input, as the end of the process does.
    assert last.returncode is not None


def test_it_works_from_a_daemonic_process():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(isolation.run, ("child", b"ab")) == b"ba"


def test_files_in_the_working_folder_are_not_imported(tmp_path, monkeypatch):
    (tmp_path / "papers").mkdir()
    (tmp_path / "papers/psutil.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path / "papers")
    assert isolation.run("child", b"ab") == b"ba"
