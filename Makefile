PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

# The tests start muster hundreds of times, which takes four times as long without its bytecode.
export PYTHONDONTWRITEBYTECODE =

.PHONY: demo test test-cluster test-kubelet test-compiled lint generate image-test bench fuzz pins

demo: $(INSTALLED)
	PATH="$(CURDIR)/$(BIN):$$PATH" muster sandbox -- $(BIN)/python examples/demo.py

WORKERS ?= 2
PYTEST := $(BIN)/pytest --numprocesses=$(WORKERS) --dist=loadfile

test: $(INSTALLED)
	$(PYTEST) --ignore=tests/cluster --ignore=tests/kubelet $(ARGS)

# Each worker starts control planes of its own, which take up to 4 GB.
test-cluster: $(INSTALLED)
	$(PYTEST) -o testpaths=tests/cluster $(ARGS)

# Needs root and cgroup v1. With ARGS=--if-able, a machine that lacks something is no failure.
test-kubelet: $(INSTALLED)
	$(BIN)/python -m tests.kubelet $(ARGS)

OF_THE_COMPILED := tests/engine tests/house tests/server tests/answers tests/test_cases.py tests/test_compiled.py
# Python and its child processes must find the compiled package before the checkout's.
test-compiled: build/unoptimised $(INSTALLED)
	MUSTER_TEST_COMPILED=1 PYTHONSAFEPATH=1 PYTHONPATH="$(CURDIR)/$<" $(PYTEST) \
		--import-mode=append -o pythonpath=$< $(or $(ARGS),$(OF_THE_COMPILED))

# The same C, built somewhat sooner.
build/unoptimised: export MYPYC_OPT_LEVEL = 0
# As docs/install.md gives it, in a new environment: an installed dependency can hide a fault of the build.
build/compiled build/unoptimised: pyproject.toml $(wildcard hatch_*.py) $(shell find webhook certs -name '*.py')
	rm -rf $@
	$(PYTHON) -m venv --clear $@-env
	MUSTER_COMPILE=1 $@-env/bin/pip install --quiet .
	$@-env/bin/muster fix examples/1-job-gpu-on-the-pod.yaml > /dev/null
	mkdir $@
	mv $@-env/lib/python*/site-packages/webhook $@-env/lib/python*/site-packages/certs $@
	rm -rf $@-env

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m generate --check

generate: $(INSTALLED)
	$(BIN)/python -m generate

# Needs buildah. BASE_IMAGE=debootstrap makes a base where no image registry can be reached.
image-test:
	tests/image/run.sh $(BASE_IMAGE)

# Needs wrk. ONLY names some of: opa fairness api-server scale queues why watch when dry-run house-rules soak cli engine.
bench: build/compiled $(INSTALLED)
	$(BIN)/python -m benchmarks $(ONLY)

FUZZ_SECONDS ?= 60
fuzz: $(INSTALLED)
	$(BIN)/pip install --quiet --editable '.[fuzz]'
	mkdir -p build
	$(BIN)/python -m tests.fuzz quantity -max_total_time=$(FUZZ_SECONDS)
	$(BIN)/python -m tests.fuzz engine -max_total_time=$(FUZZ_SECONDS)
	$(BIN)/python -m tests.fuzz command -max_total_time=$(FUZZ_SECONDS)

pins:
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/pip install --quiet .
	{ head -n 1 requirements.txt; build/pins/bin/pip freeze --exclude muster; } > build/requirements.txt
	mv build/requirements.txt requirements.txt

$(INSTALLED): pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.txt --editable '.[sandbox,dev]'
	touch $@
