# `make book` and `make test` need only make and Python 3.11 to 3.13. Name another with PYTHON=...
PYTHON ?= $(shell for p in python3 python3.12 python3.11 python3.13 python; do \
	$$p -c 'import sys; sys.exit(sys.version_info[:2] not in [(3, 11), (3, 12), (3, 13)])' 2>/dev/null && echo $$p && break; done)
VENV ?= .venv
BIN := $(VENV)/bin
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

.PHONY: book labs test test-all lint setup constraints

book: $(VENV)/installed
	$(BIN)/biasbook build

labs: $(VENV)/installed
	$(BIN)/biasbook course -o labs --open

test: $(VENV)/installed
	$(PYTEST) -m "not slow"

test-all: test
	$(PYTEST) -m slow

lint: $(VENV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# For use outside make, where bytecode may not be written. A few libraries ship files that do not compile.
setup: $(VENV)/installed
	$(BIN)/python -m compileall -qq -j 0 $(VENV)/lib || true

# Most of the modules that are installed are never imported, and to compile them all takes a minute. So each is
# compiled when it is first used, and must be kept: otherwise every kernel would compile it again.
unexport PYTHONDONTWRITEBYTECODE
$(VENV)/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/python -m pip install --no-compile --constraint constraints.txt --editable ".[all,dev]"
	touch $@

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Python 3.11, 3.12 or 3.13 was not found. Name one: make PYTHON=/path/to/python"; exit 2; }
	$(PYTHON) -m venv $(VENV)

# Needs uv. Pins that still fit pyproject.toml are kept; delete constraints.txt to upgrade them all.
constraints:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make constraints" --quiet --output-file constraints.txt
