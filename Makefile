PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run test lint bench

run: .venv/run.stamp
	$(BIN)/everwhile serve $(ARGS)

test: .venv/dev.stamp
	$(BIN)/pytest -n 2 $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev.stamp
	$(BIN)/python -m benchmarks.clear_check
	$(BIN)/python -m benchmarks.commands
	$(BIN)/python -m benchmarks.http_commands
	$(BIN)/python -m benchmarks.entities
	$(BIN)/python -m benchmarks.sockets

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Everwhile needs Python 3.11 or later: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	@touch $@

.venv/dev.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/run.stamp
