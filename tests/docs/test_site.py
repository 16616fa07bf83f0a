"""The manual builds as a site. MkDocs fails on a broken link or anchor."""

import json
import subprocess
import sys

from tests.docs.examples import ROOT


def test_the_site_builds_and_every_page_can_be_searched(tmp_path):
    command = [sys.executable, "-m", "mkdocs", "build", "--site-dir", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

    index = json.loads((tmp_path / "search/search_index.json").read_text())["docs"]
    pages = {path.relative_to(ROOT / "docs") for path in ROOT.glob("docs/**/*.md")}
    expected = {f"{page.with_suffix('')}/" for page in pages if page.name != "README.md"}
    assert {"clients/go/", *expected} <= {section["location"] for section in index}
    assert not [section["location"] for section in index if "| --- |" in section["text"]]
