"""Scripts that use the commands: their flags, their JSON, and the text that a pipe gets."""

import argparse
import hashlib
import importlib
import json
import re
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ANSWERS = json.loads((HERE / "answers.json").read_bytes())
FLAGS = json.loads((HERE / "flags.json").read_bytes())
RULES = "3x4 --tries 9 --no-repeats"
DEAL = f"{RULES} --seed 1 --secret 123"
# Between them, these hold every released command and flag.
LINES = [
    "--help",
    "-h",
    "--version",
    "--terminal --seed 1",
    f"play {DEAL} --strategy entropy --terminal --skin ocean",
    "play --load saved.json --terminal",
    f"solve {DEAL} --strategy entropy --headless",
    f"solve {DEAL} --json",
    "solve 3x2 --all --jobs 1",
    f"duel {DEAL} --strategy entropy --terminal --skin ocean --first machine",
    f"duel {DEAL} --first you --same-code --autoplay --json",
    "duel --load saved.json --terminal",
    f"hint {RULES} 123=1,1 --strategy entropy --json",
    "hint 1122=1,0",
    f"tree {RULES} --strategy entropy --json",
    "tree 3x2 --search tree.json",
    f"debug {DEAL} --strategy entropy --terminal",
    f"run {DEAL} --frames 3 --keys 1+A,2-A --screen --trace --json --png screen.png",
    "asm rules.8o game.8o -o out.ch8 -D N=1 --listing -",
    "asm game.8o --output out.ch8 --define N=1 --listing game.lst",
    "disasm game.ch8",
    "disasm game.ch8 --binary -o out.8o",
    "disasm game.ch8 --output out.8o",
    "config",
    "config --write --force",
    "config --copy-skin ocean",
    "config --copy-texts",
]
COMMANDS = ["play", "solve", "duel", "hint", "tree", "debug", "run", "asm", "disasm", "config"]


@pytest.mark.parametrize("line", [*LINES, *(f"{command} --help" for command in COMMANDS)])
def test_every_command_and_flag_is_still_accepted(piped, line):
    Path("rules.8o").write_text(":const N 2\n")
    Path("game.8o").write_text(": main  v0 := N  loop again\n")
    Path("game.ch8").write_bytes(b"\x12\x00")
    Path("saved.json").write_bytes((HERE / "saves" / "duel-mid-round.json").read_bytes())
    piped("", *line.split())


@pytest.mark.parametrize("command", FLAGS)
def test_every_abbreviation_still_means_its_flag(command):
    parser = argparse.ArgumentParser()
    importlib.import_module(f"vipmaster.cli.{command}").configure(parser)
    actions = parser._option_string_actions
    for flag in FLAGS[command]:
        for short in (flag[:length] for length in range(3, len(flag))):
            if sum(other.startswith(short) for other in FLAGS[command]) == 1:
                matches = [short] if short in actions else filter(re.compile(short).match, actions)
                assert [actions[name].dest for name in matches] == [actions[flag].dest], short


def test_the_abbreviations_that_newer_flags_share_still_work(piped):
    for short, full in (
        ("hint 4 --s entropy --json", "hint 4 --strategy entropy --json"),
        ("solve 4 --n --seed 1 --json", "solve 4 --no-repeats --seed 1 --json"),
    ):
        assert piped("", *short.split()) == piped("", *full.split())
    Path("game.8o").write_text(": main  v0 := N  v1 := M\n")
    piped("", "asm", "game.8o", "--d", "N=3", "-D", "M=4", "-o", "game.ch8")
    assert Path("game.ch8").read_bytes().hex() == "60036104"


@pytest.mark.parametrize("line", ANSWERS)
def test_json_keeps_its_keys_and_their_values(piped, released_part, line):
    answer = json.loads(piped("", *line.split(), "--json"))
    assert released_part(answer, ANSWERS[line]) == ANSWERS[line]


@pytest.mark.parametrize(
    ("line", "status"),
    [("hint 4 1122=3,1", 1), ("run missing.ch8 --frames 1", 1), ("run 4", 2), ("nonsense", 2)],
)
def test_mistakes_keep_their_exit_status(cli, line, status):
    result = cli(*line.split())
    assert (result.status, result.out) == (status, "")


def without_line_numbers(lines):
    """The game's source may gain lines, as long as it gives the same ROM."""
    return [re.sub(r"(?<=\.8o:)\d+|^[ *=>]+\d+\b", "N", line) for line in lines]


@pytest.mark.parametrize("name", ["play-4", "play-5", "debug-4"])
def test_piped_input_gets_the_released_text(piped, name):
    """A transcript is `$ COMMAND`, then `< INPUT` lines, then the output."""
    command, *lines = (HERE / "transcripts" / f"{name}.txt").read_text("utf-8").splitlines()
    typed = [line.removeprefix("< ") for line in lines if line.startswith("< ")]
    out = piped("\n".join(typed) + "\n", *command.split()[2:])
    assert without_line_numbers(out.splitlines()) == without_line_numbers(lines[len(typed) :])


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("mastermind4.ch8", "a6ad41e05c56abb5ee958fe3d92b0ba035f761ff"),
        ("mastermind5.ch8", "70232cd2faf035e3cd3f922f7a2dc12f47d436f7"),
    ],
)
def test_the_roms_keep_their_bytes(name, digest):
    assert hashlib.sha1((HERE.parents[1] / "roms" / name).read_bytes()).hexdigest() == digest
