PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo run test test-slow bench bench-night bench-levels bench-kills messages

demo: .venv/.demo
	$(BIN)/nimbot demo

run: .venv/.run
	$(BIN)/nimbot run

test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n 4 --dist worksteal -m "not slow"

# What has to take real time: a night of 100 people, random kills, Litestream, installing, Wine, a busy machine,
# and every card in a browser.
test-slow: .venv/.dev
	$(BIN)/pytest -q -n 2 --dist loadfile -m slow

bench: .venv/.dev
	$(BIN)/pip install -q -r requirements-bench.txt
	$(BIN)/python -m benchmarks.judges_limits
	$(BIN)/python -m benchmarks.solving
	$(BIN)/python -m benchmarks.rules
	$(BIN)/python -m benchmarks.load
	$(BIN)/python -m benchmarks.fairness flood busy_evening
	$(MAKE) -j3 bench-night bench-levels bench-kills

# The night mostly waits, and the other two time nothing, so these can share the machine.
bench-night: .venv/.dev
	$(BIN)/python -m benchmarks.fairness night

bench-levels: .venv/.dev
	nice $(BIN)/python -m benchmarks.levels

bench-kills: .venv/.dev
	NIMBOT_KILLS=200 $(BIN)/pytest -q -s tests/process/test_kills.py

# Adds new sentences to the Vietnamese catalogue and drops unused ones.
messages: .venv/.dev
	$(BIN)/pybabel -q extract --no-location -k plural:1,2 --project nimbot -o .venv/messages.pot bot solver
	$(BIN)/pybabel -q update -i .venv/messages.pot -o bot/locales/vi.po -l vi -N --ignore-obsolete \
		--ignore-pot-creation-date -w 110

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install -q -r requirements.txt -e .
	touch $@

.venv/.demo: .venv/.run
	$(BIN)/pip install -q -e ".[demo]"
	touch $@

.venv/.dev: requirements-dev.txt .venv/.demo
	$(BIN)/pip install -q -r requirements-dev.txt
	touch $@
