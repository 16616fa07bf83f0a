"""Each library as the package that its registry would hold, in a project outside the checkout."""

import json
import re
import shutil
import tomllib
import zipfile
from xml.etree import ElementTree

import pytest

from tests.docs.examples import blocks
from tests.packaging.commands import ROOT, output_of

pytestmark = pytest.mark.timeout(900)

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
RELEASE = PROJECT["version"].partition(".dev")[0]
LICENSE = (ROOT / "LICENSE").read_text()
PLACE = re.compile("Place: [12]\n")


def test_typescript_plays_and_verifies_from_its_tarball(repository, tmp_path, server):
    library = repository / "clients/typescript"
    output_of("npm", "ci", cwd=library)
    output_of("npm", "pack", "--pack-destination", tmp_path, cwd=library)

    (tmp_path / "package.json").write_text('{"type": "module"}')
    shutil.copy(library / "examples/bot.ts", tmp_path)
    tools = json.loads((library / "package.json").read_text())["devDependencies"]
    tools = [f"{name}@{tools[name]}" for name in ("typescript", "@types/node")]
    output_of("npm", "install", f"./kozyr-client-{RELEASE}.tgz", *tools, cwd=tmp_path)
    # This also checks the package's own declarations, which may name only what it installs.
    flags = "--strict", "--module", "nodenext", "--target", "es2022", "--types", "node"
    output_of("node_modules/.bin/tsc", *flags, "bot.ts", cwd=tmp_path)
    shown = output_of("node", "bot.js", cwd=tmp_path, KOZYR_SERVER=server.http_address)

    assert PLACE.search(shown)
    assert "Verified: true" in shown
    assert (tmp_path / "node_modules/@kozyr/client/LICENSE").read_text() == LICENSE


def test_go_plays_from_its_zip_on_a_proxy(repository, tmp_path, server):
    """Go fetches only a path that begins with a host, so the project maps the module to one."""
    library, path, version = repository / "clients/go", "kozyr.invalid/client", f"v{RELEASE}"
    served = tmp_path / "proxy" / path / "@v"
    served.mkdir(parents=True)
    (served / f"{version}.info").write_text(json.dumps({"Version": version}))
    shutil.copy(library / "go.mod", served / f"{version}.mod")
    with zipfile.ZipFile(served / f"{version}.zip", "w") as archive:
        for name in output_of("git", "ls-files", cwd=library).splitlines():
            archive.write(library / name, f"{path}@{version}/{name}")

    (project := tmp_path / "bot").mkdir()
    (project / "main.go").write_text(blocks(library / "README.md", "go")[0])
    # A cache of its own keeps this zip out of later runs. The usual one saves it the downloads.
    cache, proxies = output_of("go", "env", "GOMODCACHE", "GOPROXY", cwd=project).splitlines()
    settings = {
        "GOPROXY": f"{(tmp_path / 'proxy').as_uri()},file://{cache}/cache/download,{proxies}",
        "GONOSUMDB": path,
        "GOMODCACHE": str(tmp_path / "modules"),
        "GOFLAGS": "-modcacherw -trimpath",
        "KOZYR_SERVER": server.address,
    }
    for step in ("init bot", f"edit -replace kozyr/client={path}@{version}", "tidy"):
        output_of("go", "mod", *step.split(), cwd=project, **settings)

    assert PLACE.search(output_of("go", "run", ".", cwd=project, **settings))


def test_java_plays_from_the_kotlin_librarys_artifact(repository, tmp_path, server):
    library, registry = repository / "clients/kotlin", tmp_path / "registry"
    maven = "mvn", "--batch-mode", "--quiet"
    deploy = "deploy", f"-DaltDeploymentRepository=test::{registry.as_uri()}"
    output_of(*maven, *deploy, "-Dmaven.test.skip", "-Dmaven.install.skip", cwd=library)

    # A local repository of its own has only what was deployed, and no copy from `make build`.
    shutil.copytree(registry, local := tmp_path / "local")
    project = shutil.copytree(library / "examples/java", tmp_path / "bot")
    run = f"-Dmaven.repo.local={local}", "compile", "exec:exec"
    assert PLACE.search(output_of(*maven, *run, cwd=project, KOZYR_SERVER=server.address))

    artifact = registry / f"kozyr/kozyr-client/{RELEASE}/kozyr-client-{RELEASE}"
    assert ElementTree.parse(f"{artifact}.pom").findtext(".//{*}license/{*}name") == "MIT"
    with zipfile.ZipFile(f"{artifact}.jar") as jar:
        assert jar.read("META-INF/LICENSE").decode() == LICENSE
        assert jar.read("META-INF/proguard/kozyr-client.pro")
