PYTHON ?= python3
BIN := .venv/bin
LIBRARIES := kotlin go typescript
# The release before this one, which `make test-upgrade` takes from the history and builds.
PREVIOUS_COMMIT := 02d7d7e05c357866b754c10abd2e8f999aea9059
PREVIOUS := .tools/releases/$(PREVIOUS_COMMIT)
# Release 0.1.0, of which those tests need only the server.
FIRST := .tools/releases/b30146af8a2e2d57ef9ff75e2a35dc6b28355247
# In place of the Dockerfile's base, so that `make test-image` needs no container registry.
IMAGE_BASE := .tools/bookworm

.PHONY: run test lint docs generate baseline test-clients test-web test-seams test-starters test-installs test-deploy test-image test-upgrade torture bench bench-instructions bench-growth postgres previous-server

run: .venv/.run
	@$(BIN)/kozyr serve

test: lint postgres
	$(BIN)/pytest -n 3 --dist worksteal --ignore tests/clients --ignore tests/deploy --ignore tests/image --ignore tests/packaging --ignore tests/upgrade

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint
	$(BIN)/buf breaking --against tests/compatibility/api.binpb
	$(BIN)/python scripts/generate_python.py --check
	$(BIN)/python scripts/generate_reference.py --check

docs: .venv/.dev
	$(BIN)/mkdocs build

generate: .venv/.dev
	$(BIN)/python scripts/generate_python.py
	$(BIN)/python scripts/generate_reference.py
	set -e; for client in $(LIBRARIES) web; do $(MAKE) -C clients/$$client generate; done

baseline: lint
	$(BIN)/buf build --exclude-source-info --output tests/compatibility/api.binpb
	$(BIN)/python -m tests.compatibility.surface > tests/compatibility/surface.txt

test-clients: .venv/.dev
	set -e; for client in $(LIBRARIES); do $(MAKE) -C clients/$$client test; done
	$(BIN)/pytest tests/clients/test_conformance.py 'tests/packaging/test_installs.py::test_the_client_alone_plays_and_verifies_a_match[wheel]'

test-web: .venv/.dev
	$(MAKE) -C clients/web test

test-seams: postgres
	SEAM_EXAMPLES=25 SEAM_SEEDS="$(or $(SEEDS),2 3 4 5)" $(BIN)/pytest -n 2 -rP tests/seams

test-starters: .venv/.dev
	$(BIN)/pytest tests/clients/test_starters.py

test-installs: .venv/.dev
	$(BIN)/pytest -n 2 tests/packaging

test-deploy: postgres .tools/seaweedfs/bin/weed
	$(BIN)/pytest -n 2 tests/deploy

test-image: postgres .venv/.schemas $(IMAGE_BASE).built
	IMAGE_BASE=$(abspath $(IMAGE_BASE)) $(BIN)/pytest tests/image

test-upgrade: postgres $(PREVIOUS)/clients-built $(FIRST)/server-built
	PREVIOUS_RELEASE=$(abspath $(PREVIOUS)) FIRST_RELEASE=$(abspath $(FIRST)) $(BIN)/pytest tests/upgrade

torture: postgres previous-server
	$(BIN)/python -m tests.torture --previous $(PREVIOUS) $(FLAGS)

bench: postgres benchmarks/peers/node_modules
	$(BIN)/python -m benchmarks.compare

bench-instructions: postgres previous-server
	$(BIN)/python -m benchmarks.instructions --previous $(PREVIOUS)

bench-growth: postgres
	$(BIN)/python -m benchmarks.growth

postgres: .venv/.dev
	@$(BIN)/python scripts/find_postgres.py --install

.tools/seaweedfs/bin/weed:
	if weed=$$(command -v weed); then mkdir -p $(@D) && ln -s "$$weed" $@; \
	else micromamba create -qy -p $(abspath .tools/seaweedfs) --override-channels -c conda-forge seaweedfs; fi

previous-server: $(PREVIOUS)/server-built

.tools/releases/%/server-built:
	git archive --prefix=$(@D)/ $* | tar -x
	$(MAKE) -C $(@D) .venv/.run
	@touch $@

$(PREVIOUS)/clients-built: $(PREVIOUS)/server-built
	$(MAKE) -C $(PREVIOUS)/clients/typescript build
	$(MAKE) -C $(PREVIOUS)/clients/go build
	$(MAKE) -C $(PREVIOUS)/clients/kotlin build MVN="mvn --batch-mode --quiet -Dmaven.install.skip"
	@touch $@

$(IMAGE_BASE).built:
	rm -rf --one-file-system $(IMAGE_BASE)
	mkdir -p $(IMAGE_BASE)
	PATH="$$PATH:/usr/sbin" debootstrap --variant=minbase --include=ca-certificates,python3-venv bookworm $(IMAGE_BASE)
	@touch $@

benchmarks/peers/node_modules: benchmarks/peers/package.json
	cd benchmarks/peers && npm install --no-audit --no-fund --no-package-lock

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Kozyr needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[reports]'
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@ .venv/.run

.venv/.schemas: .venv/.dev
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[schemas]'
	@touch $@
