BIN := node_modules/.bin
INSTALLED := node_modules/.package-lock.json
KOZYR := ../../.venv/bin/kozyr
STATIC := ../../service/kozyr/api/transport/static
BUNDLED := node_modules/preact $(addprefix ../typescript/node_modules/,@noble/curves @noble/hashes smol-toml)

.PHONY: generate build test library bundle chromium

generate: build

build: bundle
	rm -rf $(STATIC) && cp -R build/static $(STATIC)

test: bundle chromium $(KOZYR)
	$(BIN)/biome ci --error-on-warnings
	$(BIN)/tsc
	@diff -rq build/static $(STATIC) || { echo "The served table is stale. Run: make generate"; exit 1; }
	rm -rf build/test
	$(BIN)/esbuild test/*.test.ts --bundle --platform=node --format=esm --external:playwright-core --external:ws --outdir=build/test --sourcemap=inline --log-level=warning
	node --enable-source-maps --test --test-concurrency=2 --test-reporter=spec --test-timeout=600000 build/test/*.test.js

bundle: library $(INSTALLED)
	rm -rf build/static && mkdir -p build && cp -R public build/static
	tail -n +1 $(BUNDLED:%=%/LICENSE) >> build/static/licenses.txt
	$(BIN)/esbuild table=src/main.tsx table=src/styles/index.css console=src/console/main.tsx console=src/styles/console.css --bundle --external:ws --minify --format=esm --target=es2022,safari16 --outdir=build/static --log-level=warning

library:
	$(MAKE) -C ../typescript build

$(INSTALLED): package-lock.json | library
	npm ci --ignore-scripts
	@touch $@

chromium:
	@command -v "$${CHROMIUM:-chromium}" >/dev/null \
		|| { echo "The tests need Chromium. Install it (apt-get install chromium), or name it in CHROMIUM."; exit 1; }

$(KOZYR):
	@echo "$@ is missing. Install it: run 'make lint' in the repository's root."; exit 1
