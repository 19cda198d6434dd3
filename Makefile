# `make book` and `make test` need only make and Python 3.11 or 3.12. Name another with PYTHON=...
PYTHON ?= $(shell for p in python3 python3.12 python3.11 python; do \
	$$p -c 'import sys; sys.exit(sys.version_info[:2] not in [(3, 11), (3, 12)])' 2>/dev/null && echo $$p && break; done)
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: book test lint setup constraints

book: setup
	$(BIN)/biasbook build

test: setup
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

setup: $(VENV)/installed

# Most of the modules that are installed are never imported, and to compile them all takes a minute.
$(VENV)/installed: pyproject.toml constraints.txt
	@test -n "$(PYTHON)" || { echo "Python 3.11 or 3.12 was not found. Name one: make PYTHON=/path/to/python"; exit 2; }
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --no-compile --constraint constraints.txt --editable ".[all,dev]"
	touch $@

# Needs uv. Pins that still fit pyproject.toml are kept; delete constraints.txt to upgrade them all.
constraints:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make constraints" --quiet --output-file constraints.txt
