"""Each way to install Kozyr, with pip, into a clean environment outside the checkout."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
import venv
import zipfile
from pathlib import Path

import httpx
import pytest

from tests.packaging.commands import ENV, ROOT, output_of

pytestmark = pytest.mark.timeout(900)

CLIENT = Path("clients", "python")


def built(kind, project, folder):
    output_of(sys.executable, "-m", "hatchling", "build", "-t", kind, "-d", folder, cwd=project)
    (package,) = folder.iterdir()
    return package


def installed(requirement, folder):
    """The new environment's folder of programs."""
    venv.create(folder / "env", symlinks=True)
    pip = sys.executable, "-m", "pip", "--python", folder / "env", "install", "--no-compile"
    output_of(*pip, "--constraint", ROOT / "constraints.txt", requirement, cwd=folder)
    return folder / "env" / "bin"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_whole_project_plays_a_demo_and_serves_the_web_table(repository, tmp_path, source):
    if source == "wheel":
        programs = installed(built("wheel", repository, tmp_path / "dist"), tmp_path)
    else:
        programs = installed(f"git+{repository.as_uri()}", tmp_path)

    demo = output_of(programs / "kozyr", "demo", "--json", cwd=tmp_path)
    assert re.fullmatch("[0-9a-f]{32}", json.loads(demo)["match_id"])

    serve = [programs / "kozyr", "serve", "--data-dir", tmp_path / "data"]
    serve += ["--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0"]
    with subprocess.Popen(serve, cwd=tmp_path, env=ENV, stdout=subprocess.PIPE, text=True) as node:
        try:
            address = next(line.split()[1] for line in node.stdout if "http://" in line)
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as web:
                page = web.get("/").raise_for_status().text
                scripts = re.findall(r'<script[^>]* src="([^"]+)"', page)
                assert "Kozyr" in page
                assert scripts
                assert all(web.get(script).raise_for_status().content for script in scripts)
        finally:
            node.terminate()
            node.communicate()


@pytest.mark.parametrize("source", ["wheel", "folder"])
def test_the_client_alone_plays_and_verifies_a_match(repository, tmp_path, server, source):
    folder = repository / CLIENT
    package = built("wheel", folder, tmp_path / "dist") if source == "wheel" else folder
    python = installed(package, tmp_path) / "python"

    bot = repository / CLIENT / "examples" / "bot.py"
    assert output_of(python, bot, cwd=tmp_path, KOZYR_SERVER=server.address).startswith("Place: ")

    wanted = ("sqlalchemy", "click", "rich", "jwt", "kozyr.api", "kozyr.store", "kozyr.audit")
    probe = f"from importlib.util import find_spec; print(*filter(find_spec, {wanted}))"
    assert output_of(python, "-c", probe, cwd=tmp_path) == "kozyr.audit\n"


def test_the_clients_sdist_builds_the_same_wheel_as_the_checkout(repository, tmp_path):
    shutil.unpack_archive(built("sdist", repository / CLIENT, tmp_path / "sdist"), tmp_path / "src")
    (unpacked,) = (tmp_path / "src").iterdir()

    def files_in(wheel):
        with zipfile.ZipFile(wheel) as archive:
            return {name: archive.read(name) for name in archive.namelist() if "RECORD" not in name}

    from_sdist = files_in(built("wheel", unpacked, tmp_path / "a"))
    assert from_sdist == files_in(built("wheel", repository / CLIENT, tmp_path / "b"))
    assert {"kozyr/client/py.typed", "kozyr/audit/verify.py"} <= from_sdist.keys()
    assert "kozyr/plugin/game.py" in from_sdist


def test_the_client_has_the_projects_version_and_some_of_its_dependencies():
    whole, client = (
        tomllib.loads((folder / "pyproject.toml").read_text())["project"]
        for folder in (ROOT, ROOT / CLIENT)
    )
    assert client["version"] == whole["version"]
    assert set(client["dependencies"]) < set(whole["dependencies"])
