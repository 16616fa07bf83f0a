"""Whether the keys that the database needs are here, and nobody else can read the cards (P4)."""

import os
import shlex
import stat
from pathlib import Path

import click
from sqlalchemy import Connection

from kozyr.node.doctor.findings import Findings, safe, unchecked, unsafe
from kozyr.node.joining import keys_in
from kozyr.node.joining.needed_keys import KeysMissing, missing_keys
from kozyr.node.keyring import SIGNING_KEYS_FILE, TOKEN_KEY_FILE, Keyring
from kozyr.runtime.deployment.keys import OFF, SEALING
from kozyr.store.shared_values import shared_value


def check_keys(connection: Connection, keyring: Keyring) -> Findings:
    settings = {TOKEN_KEY_FILE: keyring.token_key, SIGNING_KEYS_FILE: keyring.signing_keys}
    for file in (keyring.folder / name for name, setting in settings.items() if not setting):
        if _is_closed(file):
            yield unchecked(f"This user may not read {file}. Run the command as the nodes' user.")
            return
    try:
        missing = missing_keys(connection, keys_in(keyring))
    except click.ClickException as error:
        yield unsafe(f"{error.message}.")
    else:
        text = "Every key that the database needs is here."
        yield unsafe(str(KeysMissing(missing))) if missing else safe(text)


def _is_closed(file: Path) -> bool:
    try:
        os.close(os.open(file, os.O_RDONLY))
    except OSError as error:
        return isinstance(error, PermissionError)
    return False


def check_files(keyring: Keyring, database_file: Path | None) -> Findings:
    files = [keyring.folder / TOKEN_KEY_FILE, keyring.folder / SIGNING_KEYS_FILE]
    is_private = True
    for file in [*files, database_file] if database_file else files:
        try:
            mode = file.stat().st_mode
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            is_private = False
            yield unchecked(f"Cannot look at {file}: {error.strerror}.")
            continue
        if mode & (stat.S_IRGRP | stat.S_IWGRP | stat.S_IROTH | stat.S_IWOTH):
            is_private = False
            yield unsafe(f"{file} is open to other users. Run: chmod 600 {shlex.quote(str(file))}")
    if is_private:
        yield safe("No file of keys or matches here is open to other users.")


def check_sealing(connection: Connection) -> Findings:
    if shared_value(connection, SEALING) == OFF:
        yield unsafe(
            "Sealing is off, so whoever reads the database sees the cards of matches under way. "
            "Run: kozyr sealing on"
        )
    else:
        yield safe("New matches are sealed.")
