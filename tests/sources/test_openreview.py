import logging

import pytest

from graphmind.core.privacy.gate import Gate
from graphmind.core.records.policy import Sharing
from graphmind.core.sources import openreview, openreview_session
from graphmind.core.sources.openreview import OpenReview
from graphmind.core.support.errors import BadInput, ServiceUnavailable
from graphmind.core.support.settings import save_key
from helpers.openreview import HOUR, LIMIT, PASSWORD, USER, serve_openreview

ONLINE = Gate(Sharing(queries=True))
VENUE = "ICLR.cc/2024/Conference"


def submission(number):
    named = {"id": f"p{number}", "forum": f"p{number}", "invitations": [f"{VENUE}/-/Submission"]}
    return named | {"content": {"title": {"value": f"Paper {number}"}}}


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(openreview_session, "_logins", {})
    with serve_openreview(monkeypatch, [submission(number) for number in range(5)]) as server:
        yield server


@pytest.fixture
def login(monkeypatch):
    monkeypatch.setenv("GRAPHMIND_OPENREVIEW_USERNAME", USER)
    monkeypatch.setenv("GRAPHMIND_OPENREVIEW_PASSWORD", PASSWORD)


def paths(server):
    return [request.path for request in server.requests]


def test_a_guest_is_told_both_ways_in(server):
    with pytest.raises(ServiceUnavailable, match=r"_TOKEN.*GRAPHMIND_OPENREVIEW_USERNAME"):
        OpenReview(ONLINE).forum("p1")


def test_one_login_serves_until_its_token_expires_and_is_never_logged(server, login, clock, caplog):
    caplog.set_level(logging.DEBUG)
    sent = []
    gate = Gate(ONLINE.sharing, sent.append)
    assert OpenReview(gate).forum("p1").title == "Paper 1"
    assert OpenReview(gate).forum("p2")
    clock.sleep(HOUR)
    assert OpenReview(gate).forum("p3")
    assert paths(server) == ["/login", "/notes", "/notes", "/notes", "/login", "/notes"]
    assert len(sent) == 6
    for secret in (PASSWORD, *server.site.expiries):
        assert secret not in str(sent) + caplog.text


def test_a_wrong_password_is_tried_once(server, login, monkeypatch):
    monkeypatch.setenv("GRAPHMIND_OPENREVIEW_PASSWORD", "wrong")
    with pytest.raises(ServiceUnavailable, match="did not accept the login"):
        OpenReview(ONLINE).forum("p1")
    assert paths(server) == ["/login"]


def test_a_second_factor_asks_for_a_token_which_then_replaces_the_login(server, login):
    server.site.second_factor = True
    with pytest.raises(ServiceUnavailable, match=r"second factor.*openreview\.accessToken"):
        OpenReview(ONLINE).forum("p1")
    save_key("openreview", server.issue_token())
    assert OpenReview(ONLINE).forum("p1")
    assert paths(server) == ["/login", "/notes"]


@pytest.mark.parametrize("pasted", ["{}\n", '"{}"', "Bearer {}", "openreview.accessToken={};"])
def test_a_token_works_as_people_paste_it(server, monkeypatch, pasted):
    monkeypatch.setenv("GRAPHMIND_OPENREVIEW_TOKEN", pasted.format(server.issue_token()))
    assert OpenReview(ONLINE).forum("p1")


def test_an_expired_or_mangled_token_is_named_and_not_shown(server, clock):
    token = server.issue_token()
    clock.sleep(HOUR)
    with pytest.raises(ServiceUnavailable, match="has expired") as expired:
        OpenReview(ONLINE, token).check()
    with pytest.raises(BadInput, match="character") as mangled:
        OpenReview(ONLINE, f"{token}…").check()
    assert token not in f"{expired.value}{mangled.value}"


@pytest.mark.slow
def test_a_long_download_keeps_under_the_limit(server, login):
    for _ in range(LIMIT + 10):
        OpenReview(ONLINE).check()
    assert len(server.site.times) <= 92


def test_a_lock_out_is_named_at_once_and_the_listing_resumes_after_it(server, clock, monkeypatch):
    monkeypatch.setattr(openreview, "PAGE", 2)
    server.site.times = [clock.now()] * (LIMIT - 1)  # The user has been busy in the browser.
    client = OpenReview(ONLINE, server.issue_token())
    with pytest.raises(ServiceUnavailable, match="locked you out for 31 minutes"):
        client.submissions(VENUE)
    clock.sleep(31 * 60)
    assert len(client.submissions(VENUE)) == 5
    assert [request.query["offset"] for request in server.requests] == ["0", "2", "2", "4"]
