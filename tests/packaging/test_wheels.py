"""Installing the pinned versions needs no compiler on any system that the README names."""

import subprocess
import sys
from pathlib import Path

import pytest

OLDEST_PYTHON, NEWEST_PYTHON = "3.11", "3.15"


@pytest.mark.parametrize("python", [OLDEST_PYTHON, NEWEST_PYTHON])
@pytest.mark.parametrize("system", ["apple-darwin", "manylinux_2_28"])
@pytest.mark.parametrize("processor", ["x86_64", "aarch64"])
def test_every_pin_has_a_wheel(processor, system, python):
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--all-extras"]
    command += ["--constraints", "constraints.txt", "--only-binary", ":all:"]
    command += ["--python-platform", f"{processor}-{system}", "--python-version", python]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
