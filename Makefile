PYTHON ?= python3
HOST ?= 127.0.0.1
BIN := .venv/bin

.PHONY: run test stress lint bench

run: .venv/.run
	@$(BIN)/retinue serve --host $(HOST)

test: .venv/.test
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

stress: .venv/.test
	$(BIN)/pytest -o addopts=-rs tests/stress $(ARGS)

lint: .venv/.test .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

bench: .venv/.test
	$(BIN)/python -m bench $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	@touch $@

.venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[$*]'
	@touch $@
