"""Proxies and certificates, through both kinds of client."""

import os
import ssl

import pytest
import trustme

from graphmind.core.engines.llm.endpoint import Endpoint
from graphmind.core.sources import web
from graphmind.core.support import network
from graphmind.core.support.errors import GraphMindError
from graphmind.core.support.settings import LlmSettings
from helpers.proxy import serve_socks
from helpers.server import serve

MODELS = {"data": [{"id": "small"}]}


def as_service(url):
    web._client.cache_clear()
    return b"small" in web.Service("It", url, lambda *_: None).request("/").body


def as_language_model(url):
    return Endpoint(LlmSettings(base_url=url), None).models() == ["small"]


@pytest.fixture(params=[as_service, pytest.param(as_language_model, marks=pytest.mark.slow)])
def reach(request, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return request.param


@pytest.fixture
def far_away(monkeypatch):
    """A server that counts as another machine, so that the proxy applies to it."""
    monkeypatch.setattr(network, "is_local", lambda _: False)
    with serve(lambda _: MODELS) as server:
        yield server


def test_a_socks_proxy_is_used_and_named_when_it_is_down(reach, far_away, monkeypatch):
    with serve_socks(far_away.url) as proxy:
        monkeypatch.setenv("ALL_PROXY", proxy.url)
        assert reach(far_away.url)
    with pytest.raises(GraphMindError, match="Check that the proxy is up"):
        reach(far_away.url)
    assert proxy.connections == len(far_away.requests) == 1


@pytest.mark.parametrize("address", ["socks://me:secret@{}", "http://me:secret@{}x"])
def test_a_proxy_that_cannot_be_used_is_named_and_never_bypassed(
    reach, far_away, monkeypatch, address
):
    monkeypatch.setenv("ALL_PROXY", address.format(far_away.url.removeprefix("http://")))
    with pytest.raises(GraphMindError, match="socks5://") as caught:
        reach(far_away.url)
    assert "secret" not in str(caught.value)
    assert not far_away.requests


def test_an_untrusted_certificate_is_named_and_the_advice_works(reach, monkeypatch, tmp_path):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    with serve(lambda _: MODELS, tls) as server:
        with pytest.raises(GraphMindError, match=r"not trusted.*SSL_CERT_FILE"):
            reach(server.url)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "root.pem"))
        with pytest.raises(GraphMindError, match=r"root\.pem, which cannot be read"):
            reach(server.url)
        authority.cert_pem.write_to_path(tmp_path / "root.pem")
        assert reach(server.url)
    assert len(server.requests) == 1
