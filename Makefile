PYTHON ?= python3
BIN := .venv/bin
BENCHMARKS ?= browser_start browser_input browser_scale solver server_games server_leaderboards

.PHONY: run test lint site bench test-browsers

run: site
	$(BIN)/minesweeper serve

test: site lint
	$(BIN)/python -m tests.e2e.browsers
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal

test-browsers: site
	$(BIN)/pytest tests/browsers

bench: site
	for name in $(BENCHMARKS); do $(BIN)/python -m benchmarks.$$name || exit; done

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

site: .venv/installed
	$(BIN)/python -m bundle

.venv/installed: pyproject.toml constraints.txt
	@echo "Setting up and building the site. The first time takes a few minutes."
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev,postgres,redis]'
	touch $@
