"""What can be checked of the image and the manifests without running a container."""

import re
import tomllib
from pathlib import Path

import yaml

from kozyr.cli.commands.serve import command as serve
from tests.support.cluster import member_at, page

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
NODE = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]["node1"]
DEPLOYMENT, _ = yaml.safe_load_all((ROOT / "deploy/kubernetes/nodes.yaml").read_text())
(CONTAINER,) = DEPLOYMENT["spec"]["template"]["spec"]["containers"]


def test_every_variable_is_a_setting_and_has_a_value_that_it_takes():
    options = {option.envvar: option for option in serve.params}
    given = [
        *re.findall(r"(KOZYR_\w+)=(\S+)", DOCKERFILE),
        *((name, value) for name, value in NODE["environment"].items() if name != "PGPASSWORD"),
        *((variable["name"], variable.get("value", "secret")) for variable in CONTAINER["env"]),
    ]
    for name, value in given:
        assert options[name].type.convert(value, options[name], None)


def test_the_image_is_given_all_that_the_package_is_built_from():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packaged = project["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
    copied = {
        word for line in re.findall(r"COPY (?!--)(.*) \S+", DOCKERFILE) for word in line.split()
    }

    assert copied == set(re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE))
    for path in (*packaged, project["project"]["readme"]):
        assert path.startswith(tuple(copied))


async def test_the_probes_ask_for_pages_that_a_node_serves(tmp_path):
    probes = [CONTAINER[f"{kind}Probe"]["httpGet"] for kind in ("startup", "readiness", "liveness")]
    paths = [*(probe["path"] for probe in probes), re.search(r":8080(/\w+)", DOCKERFILE)[1]]
    async with member_at(tmp_path, None) as (node, _):
        assert [(await page(node.http_address, path)).status_code for path in paths] == [200] * 4


def test_a_container_with_a_read_only_root_can_write_its_data_folder_and_temporary_files():
    in_compose = [*(volume.partition(":")[2] for volume in NODE["volumes"]), *NODE["tmpfs"]]
    volumes = {volume["name"] for volume in DEPLOYMENT["spec"]["template"]["spec"]["volumes"]}
    in_pod = [mount["mountPath"] for mount in CONTAINER["volumeMounts"] if mount["name"] in volumes]
    assert in_compose == in_pod == [re.search(r"KOZYR_DATA_DIR=(\S+)", DOCKERFILE)[1], "/tmp"]
