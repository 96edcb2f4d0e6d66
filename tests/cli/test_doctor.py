import json
from contextlib import ExitStack

import pytest
from click.testing import CliRunner

from graphmind.core.cli import main
from graphmind.core.library import Library
from graphmind.core.models import embeddings
from graphmind.core.support.settings import home
from helpers.anthologies import serve_anthologies
from helpers.llm import serve_llm
from helpers.openalex import KEY, serve_openalex
from helpers.records import store_assessed, stored
from helpers.server import Reply, serve
from helpers.works import WORKS

ADDRESSES = ("LLM_BASE", "SEMANTIC_SCHOLAR", "OPENALEX", "ARXIV", "OPENREVIEW", "GITHUB_API")
KEYS = ("LLM_API_KEY", "SEMANTIC_SCHOLAR_API_KEY", "OPENALEX_API_KEY", "OPENREVIEW_TOKEN")


@pytest.fixture(autouse=True)
def no_model(monkeypatch):
    monkeypatch.setattr(embeddings.SentenceEmbedder, "ready", False)


@pytest.fixture
def refusing(monkeypatch):
    """Stands in for every service, and repeats the key that it refuses."""
    with serve(lambda asked: Reply({"error": {"message": str(asked.headers)}}, 401)) as server:
        for name in ADDRESSES:
            monkeypatch.setenv(f"GRAPHMIND_{name}_URL", server.url)
        for name in KEYS:
            monkeypatch.setenv(f"GRAPHMIND_{name}", "top-secret")
        for role in ("EXTRACTION", "ASSESSMENT"):
            monkeypatch.setenv(f"GRAPHMIND_LLM_{role}_MODEL", "small")
        yield server


def doctor(*arguments):
    result = CliRunner().invoke(main, ["doctor", "--json", *arguments], catch_exceptions=False)
    printed = json.loads(result.stdout)
    assert result.exit_code == (not printed["ok"])
    return printed["ok"], {c["id"]: f"{c['status']}: {c['detail']}" for c in printed["checks"]}


def test_a_new_installation_is_told_what_to_fetch_and_contacts_nothing(refusing):
    result = CliRunner().invoke(main, ["doctor"])
    assert result.exit_code == 0
    assert all(part in result.stdout for part in ("graphmind models", "library fetch", "--all"))
    assert (refusing.requests, list(home().iterdir())) == ([], [])


@pytest.mark.slow
def test_each_refusal_is_a_failure_and_no_key_is_printed_or_paper_sent(refusing):
    title = stored(store_assessed()).paper.title
    ok, checks = doctor("--all")
    failed = {id_ for id_, said in checks.items() if said.startswith("failed")}
    assert failed == {"llm", "semantic-scholar", "openalex", "arxiv", "openreview", "github"}
    assert not ok
    assert not any(part in str(checks) for part in ("top-secret", "fault of its own"))
    assert title.split()[0] not in str(refusing.requests)


@pytest.mark.slow
def test_only_the_services_that_are_named_are_asked(monkeypatch, refusing):
    with ExitStack() as stack:
        stack.enter_context(serve_openalex(monkeypatch))
        stack.enter_context(serve_anthologies(monkeypatch))
        llm = stack.enter_context(serve_llm())
        for name, value in {**llm.environment, "GRAPHMIND_OPENALEX_API_KEY": KEY}.items():
            monkeypatch.setenv(name, value)
        ok, checks = doctor("openalex", "github", "llm")
    assert ok
    assert checks["openalex"] == "ok: It answers, with your key. Searches left today: 99."
    assert [checks[id_][:3] for id_ in ("github", "llm", "arxiv")] == ["ok:", "ok:", "not"]
    assert refusing.requests == []


def test_a_busy_semantic_scholar_comes_with_a_way_round(monkeypatch):
    with serve(lambda _: Reply("", 429)) as server:
        monkeypatch.setenv("GRAPHMIND_SEMANTIC_SCHOLAR_URL", server.url)
        assert "or use OpenAlex" in doctor("semantic-scholar")[1]["semantic-scholar"]
    assert len(server.requests) == 1


def test_one_fault_hides_no_other(monkeypatch, tmp_path):
    (home() / "library").mkdir()
    for name in ("settings.json", "workspace.db", "library/works.db"):
        (home() / name).write_text("garbled " * 100)
    monkeypatch.setenv("GRAPHMIND_EMBEDDING_MODEL", str(tmp_path / "absent"))
    ok, checks = doctor()
    assert not ok
    assert "settings.json" in checks["settings"]
    assert "backup" in checks["workspace"]
    assert "backup" in checks["library"]
    assert "no embedding model at" in checks["embedding-model"]


def test_a_damaged_index_is_mended_and_reported():
    Library.default().add(WORKS)
    [vectors] = home().glob("library/index-*/topics")
    vectors.write_bytes(bytes(vectors.stat().st_size))
    assert "built again" in doctor()[1]["library"]
    assert (
        doctor()[1]["library"] == "ok: It is sound, and holds 5 papers, up to about February 2022."
    )
