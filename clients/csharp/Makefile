.PHONY: build

build:
	@command -v dotnet >/dev/null || { echo "This needs the .NET SDK 8 or later."; exit 1; }
	DOTNET_CLI_TELEMETRY_OPTOUT=1 dotnet build --nologo --disable-build-servers --output bin
