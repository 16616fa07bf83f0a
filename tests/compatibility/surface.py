"""The public commands, flags, settings and Python names. Run it to print them as they are now."""

import inspect

import click

import kozyr.bots.own
import kozyr.client
import kozyr.env
import kozyr.plugin
from kozyr.audit.report import Report
from kozyr.audit.verify import verify
from kozyr.cli.main import main


def command_line():
    context = click.Context(main)
    for name in main.list_commands(context):
        yield f"kozyr {name}"
        for option in main.get_command(context, name).params:
            if isinstance(option, click.Option):
                settings = [option.envvar] if option.envvar else []
                for spelling in (*option.opts, *option.secondary_opts, *settings):
                    yield f"kozyr {name} {spelling}"


def names_in(path, thing):
    yield path
    if inspect.isfunction(thing):
        arguments = inspect.signature(thing).parameters
        yield from (f"{path}({name})" for name in arguments if name not in ("self", "cls"))
    elif inspect.isclass(thing) and thing.__module__.startswith("kozyr."):
        for base in thing.__mro__:
            if base.__module__.startswith("kozyr."):
                for name, member in vars(base).items():
                    if name == "__init__" or not name.startswith("_"):
                        yield from names_in(
                            f"{path}.{name}", member if inspect.isfunction(member) else None
                        )


def surface():
    names = {
        f"{module.__name__}.{name}": getattr(module, name)
        for module in (kozyr.client, kozyr.env, kozyr.bots.own, kozyr.plugin)
        for name in module.__all__
    }
    names |= {"kozyr.audit.verify.verify": verify, "kozyr.audit.report.Report": Report}
    return {*command_line(), *(line for name in names.items() for line in names_in(*name))}


if __name__ == "__main__":
    print("\n".join(sorted(surface())))
