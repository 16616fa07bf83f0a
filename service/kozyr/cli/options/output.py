"""How much a command prints, and in what form."""

import json
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import TypeVar

import click
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

T = TypeVar("T")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
limit_option = click.option(
    "--limit",
    type=click.IntRange(1, 100_000),
    default=50,
    show_default=True,
    metavar="N",
    help="The most lines to list.",
)


def print_json(*messages: Message) -> None:
    for message in messages:
        click.echo(json.dumps(MessageToDict(message, True, preserving_proto_field_name=True)))


async def first(limit: int, items: AsyncGenerator[T]) -> list[T]:
    taken: list[T] = []
    async with aclosing(items):
        async for item in items:
            taken.append(item)
            if len(taken) == limit:
                break
    return taken
