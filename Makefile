PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint test-editors vsix

demo: .venv/installed
	$(BIN)/python examples/two_authors.py

test: .venv/installed
	$(BIN)/python -m pytest

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

test-editors: .venv/installed
	.ci/install-editors
	npm --prefix clients/vscode run check
	$(BIN)/python -m pytest -m editor

vsix: .venv/installed
	npm --prefix clients/vscode ci
	npm --prefix clients/vscode run package

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
