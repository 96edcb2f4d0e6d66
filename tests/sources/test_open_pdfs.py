import pytest

from graphmind.core.privacy.gate import Gate
from graphmind.core.records.policy import Sharing
from graphmind.core.sources.open_pdfs import download_pdf
from graphmind.core.support.errors import BadInput, ServiceUnavailable
from graphmind.core.support.settings import save_key
from helpers.openreview import serve_openreview
from helpers.server import Reply, serve

PDF = b"%PDF-1.7 and so on"
GATE = Gate(Sharing(queries=True))


@pytest.fixture
def openreview(monkeypatch):
    with serve_openreview(monkeypatch) as server:
        server.site.pdfs["abc"] = PDF
        yield server


def test_the_token_goes_to_openreview_and_to_no_other_host(openreview):
    save_key("openreview", openreview.issue_token())
    assert download_pdf("https://openreview.net/pdf?id=abc", GATE) == PDF
    with serve(lambda _: PDF) as other:
        assert download_pdf(f"{other.url}/openreview.net/pdf?id=abc", GATE) == PDF
    assert "authorization" not in other.requests[0].headers


def test_a_guest_is_given_the_link_and_told_of_the_token(openreview):
    with pytest.raises(BadInput, match=r"/pdf\?id=abc in your browser.*token in Settings"):
        download_pdf(f"{openreview.url}/pdf?id=abc", GATE)


def test_an_expired_token_is_named_beside_the_link(openreview):
    save_key("openreview", "stale")
    with pytest.raises(ServiceUnavailable, match=r"has expired.*id=abc in your browser"):
        download_pdf("https://openreview.net/pdf?id=abc", GATE)


def test_a_publishers_login_is_not_followed_and_no_setting_is_blamed():
    with (
        serve(lambda _: "Log in") as login,
        serve(lambda _: Reply(status=303, headers={"Location": login.url})) as publisher,
        pytest.raises(BadInput, match=r"7\.pdf in your browser, and drop it in here\.$") as caught,
    ):
        download_pdf(f"{publisher.url}/content/7.pdf", GATE)
    assert "setting" not in str(caught.value).lower()
    assert not login.requests
