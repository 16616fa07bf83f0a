.PHONY: build

build:
	@command -v dart >/dev/null || { echo "This needs the Dart SDK 3 or later."; exit 1; }
	dart --suppress-analytics format --line-length 100 --output none --set-exit-if-changed .
