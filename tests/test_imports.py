"""Importing core changes nothing outside its own modules, and what is imported is declared."""

import ast
import re
import sys
import tomllib
from itertools import chain
from pathlib import Path

import pytest

import graphmind.core
from graphmind.core.support import jobs

CORE = Path(graphmind.core.__file__).parent
SOURCE_FOLDERS = ("core", "components", "pages")
DISTRIBUTIONS = {
    "bs4": "beautifulsoup4",
    "dateutil": "python_dateutil",
    "markdown_it": "markdown_it_py",
    "PIL": "pillow",
    "pycrfsuite": "python_crfsuite",
    "sklearn": "scikit_learn",
}
_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
# Calls that start, open or look at something, even where their result is kept in a constant.
_ACTIVE = {"ThreadPoolExecutor", "Thread", "open", "home", "getenv", "mkdir", "register"}


def acts(statement):
    """Whether a module's statement does more than define a name."""
    match statement:
        case ast.Expr(ast.Constant()):
            return False
        case ast.If(test=test) if ast.unparse(test) in ("TYPE_CHECKING", "__name__ == '__main__'"):
            return False
        case ast.Expr(ast.Call(ast.Attribute(attr="add_command"))):
            return False
        case ast.Assign() | ast.AnnAssign() | ast.AugAssign():
            nodes = list(ast.walk(statement))
            calls = {ast.unparse(n.func).split(".")[-1] for n in nodes if isinstance(n, ast.Call)}
            stores = [n for n in nodes if isinstance(getattr(n, "ctx", None), ast.Store)]
            return bool(calls & _ACTIVE) or any("." in ast.unparse(store) for store in stores)
    return not isinstance(statement, _DEFINITIONS)


@pytest.mark.slow
def test_modules_only_define_names():
    acting = [
        f"{path.relative_to(CORE)}: {ast.unparse(statement)[:60]}"
        for path in sorted(CORE.rglob("*.py"))
        for statement in ast.parse(path.read_bytes()).body
        if acts(statement)
    ]
    assert not acting, "\n".join(acting)


@pytest.mark.parametrize(
    "code", ["csv.field_size_limit(9)", "os.environ['A'] = ''", "POOL = ThreadPoolExecutor(2)"]
)
def test_the_check_sees_a_side_effect(code):
    assert acts(ast.parse(code).body[0])


def test_the_shared_job_queues_start_nothing_until_they_are_used(monkeypatch):
    monkeypatch.setattr(jobs, "ThreadPoolExecutor", pytest.fail)
    monkeypatch.setattr("threading._register_atexit", pytest.fail)
    assert jobs.Jobs(workers=1).last("key") is None


def test_every_imported_package_is_declared_with_a_lower_bound():
    root = Path(__file__).parents[1]
    project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    required = [*project["dependencies"], *chain(*project["optional-dependencies"].values())]
    assert [line for line in required if not re.search("[>=]=", line)] == []
    declared = {re.split(r"[\[>=]", line)[0].replace("-", "_") for line in required}
    files = [root / "app.py", *chain(*(root.glob(f"{f}/**/*.py") for f in SOURCE_FOLDERS))]
    statement = re.compile(r"^ *(?:from (\w+)[\w.]* import |import (\w+)[\w.]*(?: as \w+)?$)", re.M)
    imported = {a or b for file in files for a, b in statement.findall(file.read_text("utf-8"))}
    others = imported - sys.stdlib_module_names - {"graphmind"}
    assert {DISTRIBUTIONS.get(name, name) for name in others} - declared == set()
