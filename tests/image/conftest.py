"""The Dockerfile, built and run by Buildah in a chroot. That takes root, but no Docker."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.daemons import program

ROOT = Path(__file__).parents[2]
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"


def output_of(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


class Container:
    """Of an image that is built in `folder`, on the Debian system in the folder `base`."""

    def __init__(self, folder, base):
        storage = "--root", folder / "storage", "--runroot", folder / "run"
        self._buildah = [program("buildah"), "--storage-driver", "vfs", *storage]
        self._import(base)
        # Only Docker's format has a health check.
        flags = "--format", "docker", "--isolation", "chroot", "--pull-never"
        # The package index is trusted as on this machine, and the image keeps nothing of that.
        trust = "--volume", f"{CERTIFICATES}:{CERTIFICATES}:ro"
        self.buildah("bud", *flags, *trust, "--build-arg", "BASE=base", "--tag", "kozyr", ROOT)
        self.config = json.loads(self.buildah("inspect", "kozyr"))["Docker"]["config"]
        self._name = self.buildah("from", "--pull-never", "kozyr")
        self.root = Path(self.buildah("mount", self._name))

    def _import(self, base):
        empty = self.buildah("from", "scratch")
        self.buildah("add", empty, base, "/")
        path = "PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
        self.buildah("config", "--env", path, "--env", f"PIP_CERT={CERTIFICATES}", empty)
        self.buildah("commit", "--rm", empty, "base")

    def buildah(self, *arguments):
        return output_of(*self._buildah, *arguments)

    def command(self, *words):
        """What runs them inside, as the image's user and with its variables."""
        return [*self._buildah, "run", "--isolation", "chroot", self._name, "--", *words]

    def run(self, *words, network_of=None):
        enter = ["nsenter", "--net", "--target", str(network_of)] if network_of else []
        return output_of(*enter, *self.command(*words))


@pytest.fixture(scope="session")
def container(tmp_path_factory):
    if os.geteuid() != 0 or "IMAGE_BASE" not in os.environ:
        raise RuntimeError("Run these tests as root, with: make test-image")
    folder = tmp_path_factory.mktemp("image")
    try:
        yield Container(folder, os.environ["IMAGE_BASE"])
    finally:
        shutil.rmtree(folder)  # it holds gigabytes, and pytest would keep it
