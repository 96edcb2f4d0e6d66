PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet
NEW_ENOUGH := import sys; assert sys.version_info >= (3, 11)
# A process for each core, up to four, as each may load the embedding model.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses logical --maxprocesses 4 --dist worksteal

.PHONY: run test quick lint

run: .venv/installed
	-$(BIN)/graphmind models
	$(BIN)/graphmind

test: .venv/installed-dev
	$(PYTEST)

quick: .venv/installed-dev
	$(PYTEST) -m "not slow"

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	.ci/typecheck

# A .venv is made again if it is half made, or its Python is too old or gone.
VENV_WORKS := $(shell $(BIN)/python -c '$(NEW_ENOUGH); import pip' 2>/dev/null && echo yes)
ifndef VENV_WORKS
.PHONY: .venv/created
endif

# On Linux pip picks a CUDA build of torch, of several GB. Without a GPU, try for the CPU build
# first: from pip's own sources, then through uv. If both fail, the next step takes the default.
.venv/created:
ifndef VENV_WORKS
	@$(PYTHON) -c '$(NEW_ENOUGH)' 2>/dev/null || { \
		echo "GraphMind needs Python 3.11 or later, but $(PYTHON) is $$($(PYTHON) -V 2>&1 | grep '^Python' || echo missing)."; \
		echo "Install one from python.org, and name it: make $(or $(MAKECMDGOALS),run) PYTHON=python3.12"; \
		exit 1; } >&2
	rm -rf .venv
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }
endif
	command -v nvidia-smi >/dev/null \
		|| $(PIP) "torch==2.13.0+cpu" 2>/dev/null \
		|| { $(PIP) uv && $(BIN)/uv pip install --python $(BIN)/python --torch-backend cpu torch; } \
		|| true
	touch $@

.venv/installed: .venv/created pyproject.toml
	$(PIP) --editable .
	touch $@

.venv/installed-dev: .venv/created pyproject.toml
	$(PIP) --editable ".[dev]"
	touch $@ .venv/installed
