BUF := ../../.venv/bin/buf
KOZYR := ../../.venv/bin/kozyr
BIN := node_modules/.bin
INSTALLED := node_modules/.package-lock.json

.PHONY: generate build test node

generate: $(INSTALLED) $(BUF)
	$(BUF) generate

build: $(INSTALLED)
	$(BIN)/tsc

test: $(INSTALLED) $(BUF) $(KOZYR)
	$(BIN)/biome ci --error-on-warnings
	rm -rf build dist/test && $(BUF) generate --output build
	@diff -rq build/src/gen src/gen || { echo "Generated code is stale. Run: make generate"; exit 1; }
	$(BIN)/tsc
	node --test --test-concurrency=2 --test-reporter=spec --test-timeout=180000 dist/test/*.test.js

$(INSTALLED): package-lock.json | node
	npm ci
	@touch $@

node:
	@command -v npm >/dev/null && node -e 'const [a, b] = process.versions.node.split("."); process.exit(+(a * 1000 + +b < 20019))' \
		|| { echo "This needs Node.js 20.19 or later, with npm. Install it from nodejs.org."; exit 1; }

$(BUF) $(KOZYR):
	@echo "$@ is missing. Install it: run 'make lint' in the repository's root."; exit 1
