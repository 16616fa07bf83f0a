import os
import shutil

import pytest

from tests.packaging.commands import ROOT, output_of


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """A copy of the files that git tracks or would track, as they are now."""
    copy = tmp_path_factory.mktemp("repository")
    names = output_of(
        "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT
    )
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    git = "git", "-c", "user.name=Test", "-c", "user.email=test@example.com"
    for step in (["init"], ["add", "--force", "."], ["commit", "--message", "Copy"]):
        output_of(*git, *step, cwd=copy, GIT_CONFIG_GLOBAL=os.devnull)
    return copy
