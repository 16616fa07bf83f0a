"""The Compose file and the Kubernetes manifests, against the schemas that their makers publish."""

import subprocess
import sys
from pathlib import Path

import kubernetes_validate
import pytest
import yaml
from kubernetes_validate.utils import all_versions

DEPLOY = Path(__file__).parents[2] / "deploy"
COMPOSE = DEPLOY / "compose.yaml"
KUSTOMIZATION = DEPLOY / "kubernetes/kustomization.yaml"
MANIFESTS = sorted(set(KUSTOMIZATION.parent.glob("*.yaml")) - {KUSTOMIZATION})
OLDEST, *_, NEWEST = all_versions()


def check_compose(file):
    command = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", "compose-spec", file]
    return subprocess.run(command, capture_output=True, text=True)


def check_manifest(text, version):
    """The library raises for a kind that it has no schema for, where its command only warns."""
    resources = list(yaml.safe_load_all(text))
    assert resources
    for resource in resources:
        kubernetes_validate.validate(resource, version, strict=True)


def spoiled(file, right, wrong):
    text = file.read_text()
    assert right in text
    return text.replace(right, wrong)


def test_the_compose_file_fits_its_schema():
    done = check_compose(COMPOSE)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("read_only:", "readonly:", "readonly"),
        ("service_healthy", "healthy", "services.node1.depends_on"),
    ],
)
def test_a_broken_compose_file_fails(tmp_path, right, wrong, complaint):
    (file := tmp_path / "compose.yaml").write_text(spoiled(COMPOSE, right, wrong))
    done = check_compose(file)
    assert done.returncode == 1
    assert complaint in done.stdout


@pytest.mark.parametrize("version", [OLDEST, NEWEST])
@pytest.mark.parametrize("file", MANIFESTS, ids=lambda file: file.name)
def test_each_manifest_fits_the_schemas(file, version):
    check_manifest(file.read_text(), version)


@pytest.mark.parametrize(
    ("name", "right", "wrong", "complaint"),
    [
        ("nodes.yaml", "readinessProbe", "readyProbe", "readyProbe"),
        ("nodes.yaml", "replicas: 3", "replicas: three", "three"),
        ("service.yaml", "targetPort", "target", "target"),
        ("ingress.yaml", "pathType: Prefix", "", "pathType"),
    ],
)
def test_a_broken_manifest_fails(name, right, wrong, complaint):
    with pytest.raises(kubernetes_validate.ValidationError) as caught:
        check_manifest(spoiled(KUSTOMIZATION.with_name(name), right, wrong), NEWEST)
    assert complaint in caught.value.message


def test_a_kind_that_kubernetes_no_longer_has_fails():
    text = spoiled(KUSTOMIZATION.with_name("ingress.yaml"), "k8s.io/v1", "k8s.io/v1beta1")
    with pytest.raises(kubernetes_validate.SchemaNotFoundError):
        check_manifest(text, NEWEST)


def test_the_kustomization_offers_every_manifest():
    enabled = yaml.safe_load(spoiled(KUSTOMIZATION, "# - ingress.yaml", "- ingress.yaml"))
    assert sorted(enabled["resources"]) == [file.name for file in MANIFESTS]
