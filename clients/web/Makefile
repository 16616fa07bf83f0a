BIN := node_modules/.bin
INSTALLED := node_modules/.package-lock.json
KOZYR := ../../.venv/bin/kozyr
STATIC := ../../service/kozyr/api/transport/static
BUNDLED := node_modules/preact $(addprefix ../typescript/node_modules/,@noble/curves @noble/hashes smol-toml)
LANGUAGES := $(sort $(basename $(notdir $(wildcard src/language/texts/*.ts))))
FOR_NODE := $(BIN)/esbuild --bundle --platform=node --format=esm --external:playwright-core --external:axe-core --external:ws --sourcemap=inline --log-level=warning
FOR_BROWSERS := $(BIN)/esbuild --define:LANGUAGE_CODES='"$(LANGUAGES)"' --charset=utf8 --bundle --external:ws --minify --format=esm --target=es2022,safari16 --outdir=build/static --log-level=warning
NODE := node --enable-source-maps
TEST := $(NODE) --test --test-reporter=spec --test-timeout=600000

.PHONY: generate build test test-firefox test-webkit lessons pictures library bundle fresh tests tools chromium

generate: build

build: bundle
	rm -rf $(STATIC) && cp -R build/static $(STATIC)

test: fresh tests chromium
	$(BIN)/biome ci --error-on-warnings
	$(BIN)/tsc
	$(TEST) --test-concurrency=2 build/test/*.test.js

test-firefox: fresh tests
	FIREFOX=$${FIREFOX:-firefox-esr} $(TEST) --test-concurrency=1 build/test/*.test.js

test-webkit: fresh tests
	xvfb-run --auto-servernum $(TEST) build/test/webkit/*.test.js

# The tests open the committed bundle, so a stale one would pass for sources that were never run.
fresh: bundle
	@diff -rq build/static $(STATIC) || { echo "The served table is stale. Run: make generate"; exit 1; }

tests: library $(INSTALLED) $(KOZYR)
	rm -rf build/test
	$(FOR_NODE) test/*.test.ts test/webkit/*.test.ts --outdir=build/test

tools: library $(INSTALLED) $(KOZYR)
	$(FOR_NODE) tools/lessons.ts tools/pictures.ts --outdir=build/tools

lessons: tools
	$(NODE) build/tools/lessons.js

pictures: tools
	$(NODE) build/tools/pictures.js

bundle: library $(INSTALLED)
	rm -rf build/static && mkdir -p build && cp -R public build/static
	tail -n +1 $(BUNDLED:%=%/LICENSE) >> build/static/licenses.txt
	$(FOR_BROWSERS) table=src/boot.ts table=src/styles/index.css --splitting '--chunk-names=chunks/[name]-[hash]'
	$(FOR_BROWSERS) console=src/console/main.tsx console=src/styles/console.css
	$(FOR_BROWSERS) src/service-worker.js --define:CHUNKS="'$$(cd build/static && LC_ALL=C ls chunks/* | xargs)'"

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
