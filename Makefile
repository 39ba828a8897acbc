PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check lint snapshots

run: .venv/.run
	@$(BIN)/undercroft $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -n auto $(ARGS)

check: lint test

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

snapshots: .venv/.dev
	$(BIN)/pytest --snapshot-update $(or $(ARGS),tests/app/ui)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -c constraints.txt -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -c constraints.txt -e ".[dev]"
	@touch $@ .venv/.run
