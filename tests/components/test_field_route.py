"""The route that fields save through takes requests from our own pages only."""

import pytest
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.testclient import TestClient

from graphmind.components import login
from graphmind.components.forms.route import FIELD_ROUTE, MAX_BYTES
from graphmind.core.workflows.saving import Entry
from helpers.records import store_assessed, stored

OURS = {"X-GraphMind": "field", "Sec-Fetch-Site": "same-origin"}


@pytest.fixture
def client():
    app = Starlette(routes=[FIELD_ROUTE], middleware=[Middleware(login.Guard)])
    return TestClient(app, base_url="http://127.0.0.1:8501")


def notes(paper):
    write = {"writer": paper, "number": 1, "base": Entry().version, "entry": {"text": "Typed"}}
    return {"field": {"kind": "notes", "paper_id": paper}, "write": write}


@pytest.mark.parametrize(
    "headers",
    [{}, OURS | {"Sec-Fetch-Site": "same-site"}, OURS | {"Origin": "https://example.invalid"}],
)
def test_another_site_cannot_save(client, headers):
    paper = store_assessed()
    assert client.post("/fields", json=notes(paper), headers=headers).status_code == 403
    assert stored(paper).choices.notes == ""


def test_saving_needs_the_password(client, monkeypatch):
    paper = store_assessed()
    monkeypatch.setenv("GRAPHMIND_PASSWORD", "open sesame")
    assert client.post("/fields", json=notes(paper), headers=OURS).status_code == 401
    client.post("/", data={"password": "open sesame"}, follow_redirects=False)
    assert client.post("/fields", json=notes(paper), headers=OURS).status_code == 200
    assert stored(paper).choices.notes == "Typed"


def test_a_bad_request_gets_its_cause(client):
    def error(**body):
        return client.post("/fields", headers=OURS, **body).json()["error"]

    assert "may have been deleted" in error(json=notes("gone"))
    assert "malformed" in error(json={"field": {"kind": "settings"}})
    assert "over the limit" in error(content=b"x" * (MAX_BYTES + 1))
