"""The `--key` option of the commands that check signatures."""

import base64
import re

import click

from kozyr.core.text import quoted


def _public_key(text: str) -> bytes:
    if re.fullmatch("[0-9a-fA-F]{64}", text):
        return bytes.fromhex(text)
    if re.fullmatch("[A-Za-z0-9+/_-]{43}=?", text):
        return base64.b64decode(text.rstrip("=").replace("-", "+").replace("_", "/") + "=")
    raise click.BadParameter(f"{quoted(text)} is not a public key: 32 bytes, in hex or base64")


key_option = click.option(
    "--key",
    "keys",
    multiple=True,
    metavar="KEY",
    callback=lambda context, option, given: [_public_key(text.strip()) for text in given],
    help="Trust only this public key of the server's, in hex or base64. May be repeated.",
)
