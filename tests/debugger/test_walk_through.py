"""The manual's walk-through, read from the page and run through the command line."""

import io
import re
import shutil
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
PROMPT = "(vip) "
WHOLE_HEART = "0x248  6C  .##.##.."


@pytest.fixture
def transcript(tmp_path, monkeypatch):
    shutil.copytree(DOCS / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    page = (DOCS / "debugger.md").read_text(encoding="utf-8")
    return "".join(re.findall(r"```text\n(.*?)```", page, re.DOTALL)).splitlines()


def test_the_walk_through_goes_as_the_page_says(transcript, cli, monkeypatch):
    shell, *lines = transcript
    commands = [line.removeprefix(PROMPT) for line in lines if line.startswith(PROMPT)]
    assert "reverse-continue" in commands
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(commands)))
    status, out, err = cli(*shell.removeprefix("$ vipmaster ").split())
    assert (status, err) == (0, "")
    assert out.splitlines() == [line for line in lines if not line.startswith(PROMPT)]


def test_the_cure_that_the_page_names_mends_the_program(transcript, cli, monkeypatch):
    source = Path("dice.8o")
    source.write_text(source.read_text().replace("slot > KEPT", "slot >= KEPT"))
    monkeypatch.setattr("sys.stdin", io.StringIO("keys 000000000\ncontinue\nsprite/1 heart"))
    assert cli("debug", source, "--terminal").out.splitlines()[-1] == WHOLE_HEART
