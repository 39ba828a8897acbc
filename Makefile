ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
OLDEST := $(subst .venv,.venv/oldest,$(BIN))

.PHONY: run test test-oldest check lint snapshots catalogue promises bench screenshots

run: .venv/.run
	@$(BIN)/undercroft $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -n auto $(ARGS)

# The oldest release of each dependency that pyproject.toml allows. Use the oldest Python too, since
# those releases have no wheels for later ones. Snapshots hold only for the pinned Textual.
test-oldest:
	$(PYTHON) -m venv --clear .venv/oldest
	$(OLDEST)/python -m tests.oldest > .venv/oldest/constraints.txt
	$(OLDEST)/python -m pip install --quiet -c .venv/oldest/constraints.txt -e ".[dev,serve]"
	$(OLDEST)/pytest -n auto -k "not test_snapshots" $(ARGS)

check: lint test

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

snapshots: .venv/.dev
	$(BIN)/pytest --snapshot-update $(or $(ARGS),tests/app/ui)

catalogue: .venv/.dev
	$(BIN)/python -m tests.generation.catalogue
	$(BIN)/undercroft generate spire --seed 42 --floor 1..5 --out tests/generation/seeds/spire-42.txt
	$(BIN)/undercroft generate realm --seed 42 --out tests/generation/seeds/realm-42.txt

promises: .venv/.dev
	$(BIN)/python -m tests.promises

bench: .venv/.dev
	$(BIN)/python -m pip install --quiet -c constraints.txt -e ".[bench]"
	$(BIN)/python -m tests.benchmarks $(ARGS)

screenshots: .venv/.dev
	$(BIN)/python -m tests.screenshots

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet -c constraints.txt -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet -c constraints.txt -e ".[dev]"
	@touch $@ .venv/.run
