PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint chaos bench pins

demo: .venv/installed
	$(BIN)/proeftijd demo

test: .venv/installed-dev
	.ci/system-packages
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

chaos: .venv/installed-dev
	.ci/system-packages
	$(BIN)/python -m bench.chaos $(ARGS)

bench: .venv/installed-dev
	.ci/system-packages
	$(BIN)/python -m bench.speed $(ARGS)

pins: .venv/installed-dev
	$(BIN)/uv pip compile -q pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate -o constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e '.[dev]'
	touch $@ .venv/installed
