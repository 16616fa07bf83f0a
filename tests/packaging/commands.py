"""Running a user's commands, with none of the settings of the tests."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
ENV = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("KOZYR_", "PYTHON", "GIT_"))
}


def output_of(*command, cwd, **env):
    done = subprocess.run(command, cwd=cwd, env=ENV | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
