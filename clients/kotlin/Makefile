KOZYR := ../../.venv/bin/kozyr
MVN := mvn --batch-mode --no-transfer-progress
SOURCES := pom.xml $(shell find src conformance examples/kotlin ../../proto -type f)

.PHONY: generate build test format maven

# Every build generates its code from the protos, so none is committed and none can be stale.
generate: maven
	$(MVN) generate-sources

build: target/built

target/built: $(SOURCES) | maven
	rm -rf target
	$(MVN) install -DskipTests
	@touch $@

test: maven $(KOZYR)
	rm -rf target
	$(MVN) ktlint:check install
	@touch target/built

format: maven
	$(MVN) ktlint:format

maven:
	@command -v mvn >/dev/null && javac --release 17 -version >/dev/null 2>&1 \
		|| { echo "This needs JDK 17 or later, and Maven. On Debian: apt install default-jdk maven"; exit 1; }

$(KOZYR):
	@echo "$@ is missing. Install it: run 'make lint' in the repository's root."; exit 1
