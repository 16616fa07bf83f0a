"""These tests run earlier releases themselves, which `make test-upgrade` builds for them."""

import os
from pathlib import Path

import pytest

from tests.upgrade.release import Release


def _release(variable):
    if variable not in os.environ:
        pytest.fail("These tests need earlier releases. Run: make test-upgrade", pytrace=False)
    return Release(Path(os.environ[variable]))


@pytest.fixture(scope="session")
def previous():
    return _release("PREVIOUS_RELEASE")


@pytest.fixture(scope="session")
def first():
    """The server of 0.1.0."""
    return _release("FIRST_RELEASE")
