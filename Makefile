PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup demo test lint

setup: .venv/.installed

.venv/.installed: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip install --python $(BIN)/python --compile-bytecode --all-extras \
		--requirements pyproject.toml --editable .
	touch $@

demo: setup
	$(BIN)/attnio demo

# The page's linter and its accessibility checks. Nothing here is needed to run AttnIO.
node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@

# Without Node, the browser tests that need it are skipped.
test: setup $(if $(shell command -v npm),node_modules)
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

lint: setup node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint
