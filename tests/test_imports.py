import ast
import subprocess
import sys
from pathlib import Path

import pytest

import vipmaster

PACKAGE = Path(vipmaster.__file__).parent
MAY_IMPORT = {
    "support": set(),
    "vip": set(),
    "solver": set(),
    "octo": {"vip"},
    "game": {"vip", "octo", "solver"},
    "debugger": {"vip", "octo"},
    "config": {"vip", "solver", "game"},
    "app": {"vip", "octo", "solver", "game", "debugger", "config"},
    "ui": {"vip", "octo", "solver", "game", "debugger", "config", "app", "pygame"},
    "cli": {"vip", "octo", "solver", "game", "debugger", "config", "app", "ui"},
}
POSIX_ONLY = {"curses", "fcntl", "grp", "pty", "pwd", "readline", "resource", "termios", "tty"}
CLOCKS_AND_LOGS = {"time", "datetime", "logging"}
TERMINALS = {"rich", "prompt_toolkit"}


def imported_by(layer):
    """Our layers by their own names, and other packages by theirs."""
    names = []
    for path in (PACKAGE / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0
                names += [f"{node.module}.{alias.name}" for alias in node.names]
    return {name.removeprefix("vipmaster.").partition(".")[0] for name in names}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    imported = imported_by(layer)
    assert imported
    assert imported & {*MAY_IMPORT, "pygame"} <= {layer, "support", *MAY_IMPORT[layer]}
    assert not imported & POSIX_ONLY
    assert layer in ("app", "ui", "cli") or not imported & CLOCKS_AND_LOGS
    assert layer in ("ui", "cli") or not imported & TERMINALS


def test_commands_with_no_window_never_load_pygame():
    script = (
        "import sys; from vipmaster.cli.main import main\n"
        "for line in 'run 4x4 --frames 1', 'hint', 'solve --json', 'debug --terminal', 'config':\n"
        "    assert main(line.split()) == 0\n"
        "sys.exit('pygame' in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], input=b"", capture_output=True).returncode
        == 0
    )
