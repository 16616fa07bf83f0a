"""The entry point. A command's module is imported only when it runs, so it starts quickly."""

import importlib
import os
import pkgutil
import warnings

import click

from kozyr.cli import commands

# gRPC reads these when it is first imported. Its own notices would land among our output, and no
# child of ours uses it without an exec.
os.environ.setdefault("GRPC_VERBOSITY", "NONE")
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
# On Python 3.15, protobuf is warned about how it decodes base64. Our users can do nothing about it.
warnings.filterwarnings("ignore", category=FutureWarning, module="google.protobuf.json_format")

MODULES = {found.name.rstrip("_"): found.name for found in pkgutil.iter_modules(commands.__path__)}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        module = importlib.import_module(f"{commands.__name__}.{MODULES[cmd_name]}")
        command: click.Command = module.command
        return command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kozyr", message="kozyr %(version)s")
def main() -> None:
    """A match server for the card games Durak and Kozel."""
