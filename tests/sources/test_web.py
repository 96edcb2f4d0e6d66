import threading
from email.utils import formatdate

import pytest

from graphmind.core.sources.pace import Pace
from graphmind.core.sources.web import CutShort, Service, Throttled
from graphmind.core.support import waiting
from graphmind.core.support.errors import ServiceUnavailable
from graphmind.core.support.jobs import Jobs, threads
from graphmind.core.support.retrying import Retry, wait_asked
from graphmind.core.support.waiting import sleep as really_sleep
from helpers.server import Drip, Reply, serve

NOON = 1_800_000_000


def service(server, **options):
    return Service("It", server.url, lambda *_: None, **options)


def in_turn(*replies):
    left = list(replies)
    return serve(lambda _: left.pop(0))


@pytest.mark.parametrize("status", [406, 429])
def test_a_rate_limit_is_met_with_waits_that_double(clock, status):
    with serve(lambda _: Reply("", status)) as server, pytest.raises(Throttled, match="too many"):
        service(server).request("/")
    assert [int(wait) for wait in clock.waits] == [1, 2, 4, 8, 16]


@pytest.mark.parametrize(("status", "attempts"), [(503, 3), (408, 3), (401, 1), (404, 1)])
def test_only_a_fault_that_may_pass_is_tried_again(status, attempts):
    with serve(lambda _: Reply("", status)) as server, pytest.raises(ServiceUnavailable):
        service(server).request("/")
    assert len(server.requests) == attempts


@pytest.mark.parametrize(
    ("headers", "body", "seconds"),
    [
        ({"retry-after": "45"}, "", 45),
        ({"retry-after": "45", "retry-after-ms": "1500"}, "", 1.5),
        ({"retry-after": formatdate(NOON + 30, usegmt=True)}, "", 30),
        ({"retry-after": formatdate(NOON - 30, usegmt=True)}, "", 0),
        ({"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(NOON + 600)}, "", 600),
        ({"x-ratelimit-remaining": "0", "x-ratelimit-reset": "7200"}, "", 7200),
        ({"x-ratelimit-remaining": "9", "x-ratelimit-reset": "7200"}, "", None),
        ({}, '{"message": "Please retry in 40.5s.", "retryDelay": "40s"}', 40.5),
        ({}, "Please try again in 30 minutes and 8 seconds (2026-08-05-1)", 1808),
        ({}, "Please try again in 1m12s.", 72),
        ({}, "Please try again in 20ms.", None),
        ({"retry-after": "soon"}, "Please try again in a while", None),
        ({"retry-after": "nan"}, "", None),
    ],
)
def test_the_wait_is_read_wherever_it_is_given(headers, body, seconds):
    assert wait_asked({"date": formatdate(NOON, usegmt=True), **headers}, body) == seconds


def test_the_given_wait_is_kept_and_announced(clock, caplog):
    with in_turn(Reply("", 429, {"Retry-After": 45}), "here") as server:
        assert service(server).request("/").body == b"here"
    assert clock.waits == [45]
    assert "Waiting 45 seconds before asking It again." in caplog.text


def test_a_wait_beyond_patience_is_reported_at_once(clock):
    with in_turn(Reply("", 429, {"Retry-After": 1800})) as server:
        with pytest.raises(Throttled, match="in 30 minutes"):
            service(server).request("/")
        server.answer = lambda _: Reply("", 429, {"Retry-After": 0})
        with pytest.raises(Throttled):
            service(server, retry=Retry(patience=0)).request("/")
    assert (clock.waits, len(server.requests)) == ([], 2)


def test_a_cut_reply_is_fetched_again_and_never_passed_on():
    cut = Reply("the whole", cut_at=3)
    with in_turn(cut, "the whole", cut, cut, cut) as server:
        assert service(server).request("/").body == b"the whole"
        with pytest.raises(CutShort):
            service(server).request("/")


@pytest.mark.parametrize("in_headers", [False, True])
def test_a_dripping_reply_meets_the_deadline(in_headers):
    with (
        serve(lambda _: Drip(in_headers)) as server,
        pytest.raises(ServiceUnavailable, match="in time"),
    ):
        service(server, timeout=0.05).request("/")


@pytest.mark.parametrize("in_headers", [False, True])
def test_cancel_ends_a_request_in_any_thread_of_the_job_and_hangs_up(in_headers):
    drip = Drip(in_headers)

    def work(_):
        with threads() as pool:
            pool.submit(service(server, timeout=600).request, "/").result()

    with serve(lambda _: drip) as server:
        job = Jobs(1).start("key", work)
        assert drip.begun.wait(20)
        job.cancelled.set()
        assert job.done.wait(20)
        assert drip.hung_up.wait(20)
    assert (job.error, len(server.requests)) == ("", 1)


def test_cancel_ends_a_wait_which_the_job_explains(monkeypatch):
    asleep = threading.Event()
    monkeypatch.setattr(waiting, "sleep", lambda seconds: (asleep.set(), really_sleep(seconds)))
    with serve(lambda _: Reply("", 429, {"Retry-After": 80})) as server:
        job = Jobs(1).start("key", lambda _: service(server).request("/"))
        assert asleep.wait(20)
        assert job.notes == ["Waiting 80 seconds before asking It again"]
        job.cancelled.set()
        assert job.done.wait(20)
    assert (job.error, job.notes, len(server.requests)) == ("", [], 1)


def test_workers_that_share_only_a_home_take_turns_and_share_a_wait(clock):
    for _ in range(3):
        Pace("It", "one", 3).wait()
    Pace("It", "another", 3).wait()
    Pace("It", "one", 3).hold(40)
    Pace("It", "one", 3).wait()
    assert clock.waits == [3, 3, 40]


def test_the_pace_survives_a_clock_set_back_and_a_home_that_cannot_be_written(clock, home):
    Pace("It", "one", 3).wait()
    clock.sleep(-3600)
    Pace("It", "one", 3).wait()
    (home / "cache").rename(home / "moved")
    (home / "cache").touch()
    Pace("It", "one", 3).wait()
    assert clock.waits == [-3600, 3]


def test_cookies_are_not_kept():
    with serve(lambda _: Reply("", 200, {"Set-Cookie": "who=you"})) as server:
        for _ in range(2):
            service(server).request("/")
    assert "cookie" not in server.requests[1].headers
