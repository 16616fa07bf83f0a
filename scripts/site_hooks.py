"""MkDocs hooks that let the same Markdown work in the repository and as a site.

The libraries' READMEs become pages of the site. A link to any other file outside docs/ has nowhere
to lead there, so it becomes text that names the file.
"""

import logging
import posixpath
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
LIBRARY_PAGES = {
    f"clients/{name}.md": ROOT / "clients" / name / "README.md"
    for name in ("python", "typescript", "go", "kotlin")
}
CODE_OR_LINK = re.compile(
    r"```.*?```|\[(?P<text>[^\[\]]*)\]\((?!\w+:)(?P<path>[^)#\s]+)(?P<anchor>#[^)]*)?\)", re.DOTALL
)

logger = logging.getLogger("mkdocs.hooks")


def on_files(files: Files, config: MkDocsConfig) -> None:
    for uri, readme in LIBRARY_PAGES.items():
        files.append(File.generated(config, uri, abs_src_path=str(readme)))


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    uri = page.file.src_uri
    folder = LIBRARY_PAGES.get(uri, DOCS / uri).parent

    def relinked(link: re.Match[str]) -> str:
        if link["path"] is None:
            return link[0]
        target = (folder / link["path"]).resolve()
        if (target_uri := _uri_of(target)) is not None:
            path = posixpath.relpath(target_uri, posixpath.dirname(uri) or ".")
            return f"[{link['text']}]({path}{link['anchor'] or ''})"
        if not target.exists():
            logger.warning("%s links to %s, which does not exist", uri, link["path"])
        return f'<abbr title="In the repository: {target.relative_to(ROOT)}">{link["text"]}</abbr>'

    return CODE_OR_LINK.sub(relinked, markdown)


def _uri_of(file: Path) -> str | None:
    if file.is_relative_to(DOCS):
        return file.relative_to(DOCS).as_posix()
    return next((uri for uri, readme in LIBRARY_PAGES.items() if readme == file), None)
