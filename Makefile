PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test sweeps lint bench docs

run: .venv/.run
	@$(BIN)/legsweep

test: .venv/.dev
	$(BIN)/pytest -q -n auto --dist worksteal -m "not sweep"

sweeps: .venv/.dev
	$(BIN)/pytest -q -n auto --dist worksteal -m sweep

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m benchmarks

docs: .venv/.run
	$(BIN)/python -m bot.reference > docs/commands.md
	$(BIN)/python -m rules.json_schema > docs/ruleset.schema.json
	$(BIN)/python -m scripts.key_tables

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check -e .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check -e '.[dev]'
	@touch $@ .venv/.run
