"""These tests run the previous release itself, which `make test-upgrade` builds for them."""

import os
from pathlib import Path

import pytest

from tests.upgrade.release import Release


@pytest.fixture(scope="session")
def previous():
    if "PREVIOUS_RELEASE" not in os.environ:
        pytest.fail("These tests need the previous release. Run: make test-upgrade", pytrace=False)
    return Release(Path(os.environ["PREVIOUS_RELEASE"]))
