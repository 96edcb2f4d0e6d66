"""`make run` on a stranger's machine, with a stand-in for Python and so for pip."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PYTHON = """#!/bin/sh
case "$1 $2" in
"-V ") echo "Python {version}" ;;
"-c "*) exit {too_old} ;;
"-m venv")
    mkdir -p .venv/bin && cp "$0" .venv/bin/python
    printf '#!/bin/sh\\necho started "$@"' > .venv/bin/graphmind && chmod +x .venv/bin/graphmind
    exit {venv_fails} ;;
"-m pip") echo "{version} installs $5" ;;
esac
"""


@pytest.fixture
def checkout(tmp_path):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    for name, version in ("old", "3.9.6"), ("new", "3.12.1"), ("no-venv", "3.12.1"):
        faults = {"too_old": int(name == "old"), "venv_fails": int(name == "no-venv")}
        (tmp_path / name).write_text(PYTHON.format(version=version, **faults))
        (tmp_path / name).chmod(0o755)
    return tmp_path


def make_run(checkout, python):
    command = ["make", "--silent", "run", f"PYTHON=./{python}"]
    return subprocess.run(command, cwd=checkout, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("python", "message"),
    [("old", "3.11 or later, but ./old is Python 3.9.6"), ("gone", "is missing"), ("no-venv", "")],
)
def test_an_unfit_python_leaves_nothing_and_a_fit_one_then_works(checkout, python, message):
    refused = make_run(checkout, python)
    assert refused.returncode
    assert message in refused.stderr
    assert not (checkout / ".venv").exists()
    assert "started" in make_run(checkout, "new").stdout


def test_a_venv_of_an_old_python_is_made_again_and_a_sound_one_is_kept(checkout):
    subprocess.run(["./old", "-m", "venv"], cwd=checkout, check=True)
    for marker in ("created", "installed"):
        (checkout / ".venv" / marker).touch()
    assert "3.12.1 installs --editable" in make_run(checkout, "new").stdout
    again = make_run(checkout, "old").stdout
    assert ("installs" in again, "started" in again) == (False, True)
