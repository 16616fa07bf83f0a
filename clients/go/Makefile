BUF := ../../.venv/bin/buf
KOZYR := ../../.venv/bin/kozyr

.PHONY: generate build test go

generate: go $(BUF)
	$(BUF) generate

build: go
	go build -o build/player ./internal/conformance

test: build $(BUF) $(KOZYR)
	@! gofmt -l . | grep . || { echo "Run: gofmt -w ."; exit 1; }
	go mod tidy -diff
	go vet ./...
	$(BUF) generate --output build/_generated
	@diff -rq build/_generated/kozyrv1 kozyrv1 || { echo "Generated code is stale. Run: make generate"; exit 1; }
	go test -count=1 ./...

go:
	@command -v go >/dev/null && go list -m >/dev/null \
		|| { echo "This needs Go 1.26 or later. Install it from go.dev."; exit 1; }

$(BUF) $(KOZYR):
	@echo "$@ is missing. Install it: run 'make lint' in the repository's root."; exit 1
