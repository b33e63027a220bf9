"""The game's `:monitor`s are printed at a stop only from the user's own copy of its source."""

import io
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SOURCES = (ROOT / "asm" / "rules4.8o", ROOT / "asm" / "mastermind.8o")


@pytest.mark.parametrize(
    ("game", "printed"),
    [(["4"], False), ([ROOT / "roms" / "mastermind4.ch8"], False), (SOURCES, True)],
)
def test_a_stop_prints_the_secret_only_for_a_source_that_was_named(cli, monkeypatch, game, printed):
    monkeypatch.setattr("sys.stdin", io.StringIO("display row\ncontinue"))
    out = cli("debug", *game, "--secret", "3632", "--terminal").out
    assert out.endswith("  row = 0 (0x0)\n")
    assert ("  secret = 03 06 03 02\n" in out) == printed
