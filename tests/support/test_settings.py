import pytest

from graphmind.core.support.errors import BadInput
from graphmind.core.support.settings import (
    LlmSettings,
    Settings,
    load_key,
    load_settings,
    save_key,
    save_settings,
)


def test_the_environment_overrides_the_file(monkeypatch):
    save_settings(Settings(window_months=2, llm=LlmSettings(extraction_model="saved")))
    monkeypatch.setenv("GRAPHMIND_LLM_EXTRACTION_MODEL", "given")
    settings = load_settings()
    assert (settings.window_months, settings.llm.extraction_model) == (2, "given")


def test_a_key_is_kept_apart_and_private(home):
    save_key("llm", "secret")
    save_settings(load_settings())
    assert load_key("llm") == "secret"
    assert "secret" not in (home / "settings.json").read_text()
    assert (home / "keys.json").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "name", ["LLM_BASE_URL", "SEMANTIC_SCHOLAR_URL", "OPENALEX_URL", "ARXIV_URL"]
)
def test_an_address_with_a_password_is_refused_without_repeating_it(monkeypatch, name):
    monkeypatch.setenv(f"GRAPHMIND_{name}", "http://me:secret@127.0.0.1/v1")
    with pytest.raises(BadInput, match="must not hold") as error:
        load_settings()
    assert "secret" not in str(error.value)


def test_saving_does_not_make_an_override_last(monkeypatch):
    monkeypatch.setenv("GRAPHMIND_SHARE_QUERIES", "1")
    save_settings(load_settings().but(window_months=2))
    monkeypatch.delenv("GRAPHMIND_SHARE_QUERIES")
    assert load_settings() == Settings(window_months=2)


def test_the_file_may_be_saved_with_a_byte_order_mark(home):
    home.mkdir()
    (home / "settings.json").write_text('{"window_months": 2}', encoding="utf-8-sig")
    assert load_settings().window_months == 2
