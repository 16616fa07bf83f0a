"""The manual's examples run, and its commands and links exist."""

import re
import sys
from functools import cache

import click
import pytest

from kozyr.cli.main import main
from tests.docs.examples import ROOT, blocks, run

PAGES = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/**/*.md")),
    *sorted(ROOT.glob("clients/*/README.md")),
]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def code_lines(page):
    fenced = "\n".join(blocks(page)).replace("\\\n", " ").splitlines()
    return [*fenced, *re.findall(r"`([^`\n]+)`", prose(page))]


def test_the_match_with_curl(server):
    (script,) = blocks(ROOT / "docs/guides/api.md", "sh")
    shown = run(["sh", "-ec", script.replace("127.0.0.1:8080", server.http_address)], server)
    assert '"hand": [' in shown
    assert re.search(r'\{\s*"version": \d+\s*\}\s*$', shown)


def test_the_readmes_bot(server):
    (script,) = blocks(ROOT / "README.md", "python")
    shown = run([sys.executable, "-c", script.replace("127.0.0.1:50051", server.address)], server)
    assert re.fullmatch(r"Place [12], verified: True\n", shown)


@each_page
def test_every_command_and_flag_that_is_shown_exists(page):
    context, targets = click.Context(main), (ROOT / "Makefile").read_text()
    for line in code_lines(page):
        if made := re.fullmatch(r"(?:\$ )?make ([\w-]+)(?: +#.*)?", line):
            own = page.with_name("Makefile")
            assert f"\n{made[1]}:" in targets + (own.read_text() if own.exists() else ""), line
        if called := re.match(r"(?:\$ )?(?:\w+=\S+ )*(?:\S*/)?kozyr ([a-z]+)\b([^|#>;]*)", line):
            command = main.get_command(context, called[1])
            if isinstance(command, click.Group) and (word := re.match(r" ([a-z]+)", called[2])):
                command = command.get_command(context, word[1])
            assert command is not None, line
            flags = {
                flag for option in command.params for flag in (*option.opts, *option.secondary_opts)
            }
            assert set(re.findall(r"(?<![\w-])--[a-z-]+", called[2])) <= flags | {"--help"}, line


@each_page
def test_every_link_leads_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        linked = page.parent / path if path else page
        assert linked.exists(), target
        if anchor:
            assert anchor in anchors(linked), target


@cache
def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
