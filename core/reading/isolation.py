"""Work that may crash, hang or eat memory, done in a process of its own.

A plain subprocess, because threads and daemonic workers on every platform may start one.
"""

import ctypes
import faulthandler
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar

import psutil

from graphmind.core.support.errors import BadInput

SECONDS = 180.0
SECONDS_A_STEP = 30.0
MEMORY = 2 * 2**30
_REFUSED = 65  # The child's exit status when its output is a message for the user.
_SET_PARENT_DEATH_SIGNAL = 1  # An option of Linux's prctl.

Share = TypeVar("Share")
Result = TypeVar("Result")
_spares: dict[str, "subprocess.Popen[bytes]"] = {}
_spares_lock = threading.Lock()


class Stopped(Exception):
    """The child gave no answer. The message completes "it ..."."""


def keep_spare(module: str) -> None:
    """From now on start each child ahead of its work, so that `run` need not wait for imports.

    A child still does one piece of work. A spare ends when this process does, as its input closes.
    """
    with _spares_lock:
        if module not in _spares:
            _spares[module] = _start(module)


def run(
    module: str,
    data: bytes,
    seconds: float = SECONDS,
    memory: int = MEMORY,
) -> bytes:
    """Give `data` to a module that calls `serve`, and return its answer or raise its BadInput."""
    spare = _spares.pop(module, None)
    broken: list[str] = []
    with spare if spare and spare.poll() is None else _start(module) as child:
        done = threading.Event()
        watch = (psutil.Process(child.pid), seconds, memory, done, broken)
        threading.Thread(target=_watch, args=watch, daemon=True).start()
        try:
            answer, log = child.communicate(data)
        finally:
            done.set()
            child.kill()
    if spare:
        keep_spare(module)
    if child.returncode == 0:
        return answer
    if child.returncode == _REFUSED:
        raise BadInput(answer.decode())
    if b"Timeout (" in log:
        broken.append("took too long")
    stopped = Stopped(broken[0] if broken else "made the reader fail")
    stopped.add_note(log.decode(errors="replace")[-2000:])
    raise stopped


def serve(work: Callable[[bytes], bytes]) -> None:
    """The child's side of `run`."""
    with os.fdopen(os.dup(1), "wb") as out:
        os.dup2(2, 1)  # What a library prints must not reach the answer.
        try:
            out.write(work(sys.stdin.buffer.read()))
        except BadInput as error:
            out.write(str(error).encode(errors="replace"))
            sys.exit(_REFUSED)
    os._exit(0)  # Freeing every object would only keep the caller waiting.


def start_step(seconds: float = SECONDS_A_STEP) -> None:
    """End this child unless it starts another step in time, even if it is stuck in C code."""
    faulthandler.dump_traceback_later(seconds, exit=True)


def usable_cores() -> int:
    """How many shares `in_parallel` may be given. Forking is safe only on Linux."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1


def in_parallel(work: Callable[[Share], Result], shares: Sequence[Share]) -> list[Result]:
    """In a child: do the first share here, and each other one in a fork of this process."""
    faulthandler.cancel_dump_traceback_later()  # A fork would wait for its thread for ever.
    answers = [_fork(work, share) for share in shares[1:]]
    results = [work(shares[0])]
    faulthandler.cancel_dump_traceback_later()  # Each fork times its own steps.
    for answer in answers:
        if isinstance(result := answer.recv(), BadInput):
            raise result
        results.append(result)
    return results


def _fork(work: Callable[[Share], Result], share: Share) -> Connection:
    answer, reply = multiprocessing.Pipe(duplex=False)

    def do_share() -> None:
        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
        try:
            result: Result | BadInput = work(share)
        except BadInput as error:
            result = error
        faulthandler.cancel_dump_traceback_later()  # Sending waits for the first share.
        reply.send(result)

    with reply:
        multiprocessing.get_context("fork").Process(target=do_share, daemon=True).start()
    return answer


def _start(module: str) -> "subprocess.Popen[bytes]":
    command, pipe = [sys.executable, "-P", "-m", module], subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)


def _watch(
    child: psutil.Process, seconds: float, memory: int, done: threading.Event, broken: list[str]
) -> None:
    deadline = time.monotonic() + seconds
    while not broken and not done.wait(0.2):
        with suppress(psutil.Error):  # A fork may end while it is being measured.
            # With its forks. On Windows a virtual environment's python only launches the real one.
            family = [*child.children(), child]
            if time.monotonic() > deadline:
                broken.append("took too long")
            elif sum(process.memory_info().rss for process in family) > memory:
                broken.append("needed too much memory")
    for process in family if broken else ():
        with suppress(psutil.Error):
            process.kill()
