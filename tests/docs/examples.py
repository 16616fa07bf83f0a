"""Taking code out of the manual's pages, and running it."""

import os
import re
import subprocess
import sysconfig
from pathlib import Path
from types import ModuleType

ROOT = Path(__file__).parents[2]


def blocks(page, language=r"\w*"):
    return _blocks_in(page.read_text(), language)


def blocks_by_heading(page, language):
    """Each section's blocks as one script, for the sections that have any."""
    sections = (section.partition("\n") for section in page.read_text().split("\n## ")[1:])
    scripts = {heading: "".join(_blocks_in(text, language)) for heading, _, text in sections}
    return {heading: script for heading, script in scripts.items() if script}


def _blocks_in(text, language):
    return re.findall(rf"^ *```{language}\n(.*?)^ *```", text, re.DOTALL | re.MULTILINE)


def run(command, server, folder=None, typed=None):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    settings = {"KOZYR_DATA_DIR": str(server.data_dir), "KOZYR_SERVER": server.address}
    environment = {"PATH": path, **settings}
    done = subprocess.run(
        command, cwd=folder, env=environment, input=typed, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def code_of(page):
    """What a page's Python blocks define, when they are run in order."""
    module = ModuleType(page.stem)
    exec(compile("\n".join(blocks(page, "python")), page, "exec"), vars(module))
    return module
