PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

METHODS := proposed,supervised,self_training,manual,combined
SEEDS ?= 9
DATA ?= ../shared/data

.PHONY: run study presence locator detector shipped doubts bench gpu-check test test-slow lint install

run: install
	$(BIN)/python -m nodule_pl $(ARGS)

study: install
	$(BIN)/python -m nodule_pl -m experiment=$(METHODS) 'seed=range($(SEEDS))' \
		$(filter-out compare.% 'compare.%,$(ARGS))
	$(BIN)/python -m nodule_pl task=compare $(ARGS)

presence: install
	$(BIN)/python -m experiments.presence train $(DATA)
	$(BIN)/python -m experiments.presence measure $(DATA)

locator: install
	$(BIN)/python -m experiments.locator.train $(DATA)

detector: install
	$(BIN)/python -m experiments.detector

shipped: install
	$(BIN)/python -m experiments.shipped $(DATA)

doubts: install
	$(BIN)/python -m experiments.doubts

bench: install
	$(BIN)/python -m experiments.bench $(ARGS)
	$(BIN)/python -m experiments.commands $(ROWS)

gpu-check: install
	@$(BIN)/python -m experiments.gpu_check $(ARGS)

# Torch's threads would otherwise spin while they wait, which stalls the tests on a busy machine.
test test-slow: export OMP_WAIT_POLICY ?= PASSIVE
test test-slow: export GOMP_SPINCOUNT ?= 3000

test: install
	$(BIN)/python -m pytest -m 'not slow' $(ARGS)

test-slow: install
	$(BIN)/python -m pytest -m slow $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

install: $(VENV)/.installed

$(VENV)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
