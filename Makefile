PYTHON ?= python3
HOST ?= 127.0.0.1
VENV ?= .venv
BIN := $(VENV)/bin
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4

.PHONY: run test test-slow test-browser stress lint bench

run:
	@VENV=$(VENV) $(PYTHON) run.py --host $(HOST)

test: $(VENV)/.test
	$(PYTEST) --dist worksteal --ignore tests/browser -m "not more_games and not processes" $(ARGS)

test-slow: $(VENV)/.test
	$(PYTEST) --dist worksteal --ignore tests/browser -m "more_games or processes" $(ARGS)

test-browser: $(VENV)/.test
	$(PYTEST) --dist worksteal tests/browser $(ARGS)

stress: $(VENV)/.test
	$(BIN)/pytest -o addopts=-rsP tests/stress $(ARGS)

lint: $(VENV)/.test $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates --check --lint
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

bench: $(VENV)/.test
	$(BIN)/python -m bench $(ARGS)

$(VENV)/.%: pyproject.toml constraints.txt
	@$(PYTHON) -c "import run; run.make_venv('$(VENV)')"
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[$*]'
	@touch $@
