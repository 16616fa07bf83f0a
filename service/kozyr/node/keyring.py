"""The server's secrets: made at the first start, in the data folder, for their owner alone."""

import os
import secrets
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

import click

from kozyr.fair.signing import Signer

KEY_BYTES = 32
TOKEN_KEY_FILE = "token.key"
SIGNING_KEYS_FILE = "signing.keys"

DEFAULT_DATA_DIR = Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share", "kozyr")


@dataclass(frozen=True)
class Keyring:
    """Both files hold keys in hex, one to a line. A setting takes the place of its file."""

    data_dir: Annotated[Path, "The folder for the keys and the embedded database."] = (
        DEFAULT_DATA_DIR
    )
    token_key: Annotated[
        str | None, "The keys for tokens, in hex with commas, newest last, in place of token.key."
    ] = None
    signing_keys: Annotated[
        str | None, "The signing keys, in hex with commas, newest last, in place of signing.keys."
    ] = None

    @property
    def folder(self) -> Path:
        return self.data_dir.expanduser()

    @property
    def has_token_key(self) -> bool:
        return bool(self.token_key) or os.path.exists(self.folder / TOKEN_KEY_FILE)  # noqa: PTH110

    def key_for_tokens(self) -> bytes:
        return self.token_keys()[-1]

    def token_keys(self) -> list[bytes]:
        """Tokens of any of them are accepted. The last one signs."""
        return self._keys(self.token_key, "KOZYR_TOKEN_KEY", TOKEN_KEY_FILE)

    def signers(self) -> list[Signer]:
        """Oldest first. The last one signs."""
        keys = self._keys(self.signing_keys, "KOZYR_SIGNING_KEYS", SIGNING_KEYS_FILE)
        return [Signer(key) for key in keys]

    def existing_token_keys(self) -> list[bytes]:
        return self.token_keys() if self.has_token_key else []

    def existing_signers(self) -> list[Signer]:
        """For a command that can do without them, and must not make new ones."""
        has_keys = self.signing_keys or os.path.exists(self.folder / SIGNING_KEYS_FILE)  # noqa: PTH110
        return self.signers() if has_keys else []

    def existing_keys(self) -> dict[str, list[bytes]]:
        """By the name of their file, also if they come from a setting. It makes no new ones."""
        sources = [
            (self.token_key, "KOZYR_TOKEN_KEY", TOKEN_KEY_FILE),
            (self.signing_keys, "KOZYR_SIGNING_KEYS", SIGNING_KEYS_FILE),
        ]
        return {
            file: self._keys(setting, name, file)
            for setting, name, file in sources
            if setting or os.path.exists(self.folder / file)  # noqa: PTH110
        }

    def rotate(self) -> Signer:
        if self.signing_keys:
            raise click.ClickException(
                "The keys come from KOZYR_SIGNING_KEYS; add the new one there"
            )
        if not self.existing_signers():
            raise click.ClickException(
                f"There is no {SIGNING_KEYS_FILE} in {self.folder}. Give the server's --data-dir."
            )
        keys = [*self._keys(None, "", SIGNING_KEYS_FILE), secrets.token_bytes(KEY_BYTES)]
        self._write(SIGNING_KEYS_FILE, keys, replace=True)
        return Signer(keys[-1])

    def make_folder(self) -> Path:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise self._unusable(error) from None
        return self.folder

    def _keys(self, setting: str | None, setting_name: str, file_name: str) -> list[bytes]:
        path = self.folder / file_name
        try:
            if not setting and not path.exists():
                self._write(file_name, [secrets.token_bytes(KEY_BYTES)], replace=False)
            keys = [
                bytes.fromhex(word)
                for word in (setting or path.read_text()).replace(",", " ").split()
            ]
        except OSError as error:
            raise self._unusable(error) from None
        except ValueError:
            keys = []
        if not keys or any(len(key) != KEY_BYTES for key in keys):
            source = setting_name if setting else path
            raise click.ClickException(f"{source} must hold keys of {2 * KEY_BYTES} hex digits")
        return keys

    def _write(self, file_name: str, keys: list[bytes], replace: bool) -> None:
        """All at once, and of two nodes that start together only the first."""
        folder = self.make_folder()
        try:
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                draft = Path(scratch, file_name)
                with open(draft, "x", opener=partial(os.open, mode=0o600)) as file:
                    file.writelines(f"{key.hex()}\n" for key in keys)
                    file.flush()
                    os.fsync(file.fileno())
                with suppress(FileExistsError):
                    (os.replace if replace else os.link)(draft, folder / file_name)
        except OSError as error:
            raise self._unusable(error) from None

    def _unusable(self, error: OSError) -> click.ClickException:
        return click.ClickException(f"Cannot use the data folder {self.folder}: {error.strerror}")
