PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
BENCH := $(VENV)-bench
INSTALL := -m pip install --quiet --disable-pip-version-check
SETTINGS := pyproject.toml setup.py

.PHONY: play test lint bench

play: $(VENV)/.play
	@$(BIN)/citadels $(ARGS)

# Many tests start a process, and without bytecode each of those would compile the whole program.
test: $(VENV)/.test
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n auto --dist worksteal --cov $(ARGS)

lint: $(VENV)/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(BENCH)/.bench
	@$(BENCH)/bin/python tools/benchmark/run.py $(ARGS)
	@$(BENCH)/bin/python tools/benchmark/hosting.py $(if $(SOAK),--soak $(SOAK))

$(VENV)/.made $(BENCH)/.made:
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('Citadels needs Python 3.11 or later. Name one with: make PYTHON=python3.11')"
	$(PYTHON) -m venv $(@D)
	@touch $@

$(VENV)/.play: $(SETTINGS) | $(VENV)/.made
	$(BIN)/python $(INSTALL) --editable .
	@touch $@

$(VENV)/.test: $(SETTINGS) | $(VENV)/.made
	$(BIN)/python $(INSTALL) --no-compile --editable ".[test]"
	@touch $@ $(VENV)/.play

# Not editable, so that it is compiled; and so it is installed again after every change.
$(BENCH)/.bench: $(SETTINGS) $(shell find citadels resources -type f ! -name '*.pyc') | $(BENCH)/.made
	$(BENCH)/bin/python $(INSTALL) . catanatron==3.2.1
	@touch $@
