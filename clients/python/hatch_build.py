"""Adds the service's pure packages, with which the client verifies a match."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PURE_PACKAGES = ("core", "fair", "plugin", "games", "match", "record", "audit")


class PurePackages(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if Path(self.root, "kozyr", "audit").is_dir():
            return  # this is an unpacked sdist, which has them
        repository = Path(self.root).parents[1]
        service, included = repository / "service", build_data["force_include"]
        for package in PURE_PACKAGES:
            included[str(service / "kozyr" / package)] = f"kozyr/{package}"
        included[str(repository / "LICENSE")] = "kozyr/client/LICENSE"
