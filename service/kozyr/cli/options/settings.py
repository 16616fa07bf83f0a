"""Settings: each field of a dataclass becomes a flag and a KOZYR_* environment variable."""

import re
from collections.abc import Callable
from dataclasses import fields
from datetime import timedelta
from functools import wraps
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

import click

from kozyr.api.transport.addresses import Address

Command = Callable[..., Any]

LARGEST_COUNT = 2**31 - 1


class _AddressType(click.ParamType[Address]):
    name = "host:port"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> Address:
        try:
            return value if isinstance(value, Address) else Address.parse(value)
        except ValueError as error:
            self.fail(str(error), param, ctx)


class _Count(click.IntRange):
    """A huge number is a way to say "no limit", and must not overflow whatever it is given to."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        return min(int(super().convert(value, param, ctx)), LARGEST_COUNT)


class Age(click.ParamType[timedelta]):
    name = "age"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> timedelta:
        if not (found := re.fullmatch(r"([0-9]{1,9})([dhms])", str(value).strip().lower())):
            self.fail("give a number and d, h, m or s, such as 30d", param, ctx)
        unit = {"d": "days", "h": "hours", "m": "minutes", "s": "seconds"}[found[2]]
        return timedelta(**{unit: int(found[1])})


def _click_type(name: str, hint: Any) -> Any:
    if isinstance(hint, UnionType):
        (hint,) = set(get_args(hint)) - {NoneType}
    if get_origin(hint) is Literal:
        return click.Choice(get_args(hint), case_sensitive=False)
    if hint is int:
        return _Count(min=1 if name.startswith("max_") else 0)
    return {Path: click.Path(path_type=Path), Address: _AddressType(), timedelta: Age()}.get(
        hint, hint
    )


def settings(argument: str, kind: type[Any]) -> Callable[[Command], Command]:
    """Give a command an instance of `kind`, whose fields are `Annotated[type, "help"]`."""
    hints = get_type_hints(kind, include_extras=True)

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_settings(**given: Any) -> Any:
            own = {field.name: given.pop(field.name) for field in fields(kind)}
            return command(**given, **{argument: kind(**own)})

        for field in reversed(fields(kind)):
            hint, text = get_args(hints[field.name])
            flag, value_type = field.name.replace("_", "-"), _click_type(field.name, hint)
            click.option(
                f"--{flag}/--no-{flag}" if value_type is bool else f"--{flag}",
                type=value_type,
                default=str(field.default) if isinstance(field.default, Address) else field.default,
                envvar=f"KOZYR_{field.name.upper()}",
                help=text,
                show_default=True,
                show_envvar=True,
            )(with_settings)
        return with_settings

    return decorate
