"""Find Postgres's server programs for the tests. --install fetches them, without sudo."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

CONDA_PREFIX = Path(__file__).resolve().parent.parent / ".tools/postgres"
USUAL_PLACES = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin")


def find() -> Path | None:
    """KOZYR_TEST_PG_BIN names the folder, where it is in no usual place."""
    on_path = shutil.which("initdb")
    folders = [
        *(Path(folder) for folder in [os.environ.get("KOZYR_TEST_PG_BIN")] if folder),
        CONDA_PREFIX / "bin",
        *(
            folder
            for place in USUAL_PLACES
            for folder in sorted(Path("/").glob(place), reverse=True)
        ),
        *([Path(on_path).resolve().parent] if on_path else []),
    ]
    return next((folder for folder in folders if (folder / "initdb").exists()), None)


def install() -> None:
    if conda := next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None):
        channel = ["--override-channels", "-c", "conda-forge"]
        subprocess.run(
            [conda, "create", "-qy", "-p", CONDA_PREFIX, *channel, "postgresql"], check=False
        )
    if find() is None and os.geteuid() == 0 and shutil.which("apt-get"):
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        for arguments in (["update"], ["install", "-y", "postgresql"]):
            subprocess.run(["apt-get", "-qq", *arguments], check=False, env=quiet)


def require() -> Path:
    if (folder := find()) is None:
        how = (
            "brew install postgresql"
            if sys.platform == "darwin"
            else "sudo apt-get install postgresql"
        )
        sys.exit(f"The tests need Postgres's server programs. Run: {how}")
    return folder


if __name__ == "__main__":
    if find() is None and "--install" in sys.argv:
        install()
    print(f"Postgres: {require()}")
