PYTHON ?= python$(shell cat .python-version)
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test lint faults test-neo4j-5 platforms benchmarks-install

demo: $(VENV)/.with-demo
	$(BIN)/python examples/state_of_the_union.py build/demo/speeches
	$(BIN)/kgexpand grow build/demo/speeches --seeds examples/state_of_the_union.yaml --workspace build/demo/workspace
	@echo "To look around: export KGEXPAND_WORKSPACE=build/demo/workspace; $(BIN)/kgexpand explain Germany"

test: lint $(VENV)/.test-programs
	$(BIN)/pytest

lint: $(VENV)/.with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

faults: $(VENV)/.test-programs
	$(BIN)/pytest -m "" tests/faults/test_faults.py

test-neo4j-5: $(VENV)/.test-programs
	$(BIN)/pytest --oldest-neo4j

platforms: $(VENV)/pyvenv.cfg
	$(BIN)/python scripts/resolve_platforms.py

benchmarks-install: $(VENV)/.with-benchmarks

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt uv

$(VENV)/.with-%: $(VENV)/pyvenv.cfg pyproject.toml constraints.txt
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --constraint constraints.txt --editable ".[$*]"
	@touch $@

$(VENV)/.test-programs: $(VENV)/.with-dev $(wildcard tests/setup/*.sh)
	for script in tests/setup/*.sh; do PYTHON=$(BIN)/python sh $$script || exit; done
	@touch $@
