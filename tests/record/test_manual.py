"""The examples in docs/reference/records.md are true."""

import re
from pathlib import Path

from click.testing import CliRunner

from kozyr.cli.commands.replay import command

PAGE = (Path(__file__).parents[2] / "docs/reference/records.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", PAGE, re.DOTALL)


def replay(text, *options):
    Path("game.toml").write_text(text, encoding="utf-8")
    return CliRunner().invoke(command, ["game.toml", *options], catch_exceptions=False)


def test_the_examples_replay_as_shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    durak, kozel = blocks("toml")
    assert replay(durak).exit_code == replay(kozel).exit_code == 0
    typed, _, shown = blocks("console")[0].partition("\n")
    assert replay(durak, *typed.split()[4:]).output == shown
    mistyped = durak.replace("beat TD JD", "beat TD"), durak.replace("stock", "stok")
    assert ["".join(replay(text).output for text in mistyped)] == blocks("text")
