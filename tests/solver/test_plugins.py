import json
import re
import sys
import tomllib
from pathlib import Path

import pytest

from tests.solver.oracle import play, turns_against
from vipmaster.solver import Rules, Solver, StrategyError, strategy_names

PAGE = Path(__file__).parents[2] / "docs" / "solver.md"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays a package out as pip would, from its pyproject.toml and its one module."""
    modules = []

    def install(pyproject, source):
        project = tomllib.loads(pyproject)["project"]
        [(group, entries)] = project["entry-points"].items()
        [(name, target)] = entries.items()
        modules.append(target.partition(":")[0])
        info = tmp_path / f"{modules[-1]}-{project['version']}.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
        (info / "entry_points.txt").write_text(f"[{group}]\n{name} = {target}\n")
        (tmp_path / f"{modules[-1]}.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)

    yield install
    for module in modules:
        sys.modules.pop(module, None)


def example(language):
    return re.search(f"```{language}\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]


def doing(statement):
    return f"def guess(rules, turns, candidates):\n    {statement}\n"


def test_the_documented_example_becomes_a_strategy(install, cli):
    assert "simple" not in strategy_names()
    install(example("toml"), example("python"))
    assert strategy_names()[-1] == "simple"
    tree = json.loads(cli("tree", 4, "--strategy", "simple", "--json").out)
    assert (tree["opener"], tree["won"], tree["total"]) == ("1111", 1296, 7471)
    assert cli("hint", "1111=0,0", "--strategy", "simple").out.startswith("Guess 2222.")


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        (doing("raise KeyError('lost')"), "raised KeyError: 'lost'"),
        (doing("raise OSError('two\\nlines')"), "raised OSError: two lines"),
        (doing("raise SystemExit"), "raised SystemExit$"),
        (doing("return '1111'"), "repeated the guess 1111"),
        (doing("return '1117'"), "returned an illegal code: .* has '7'"),
        (doing("return '11'"), "returned an illegal code: .* wrong length"),
        (doing("return 1122"), "returned an illegal code: .*int"),
        (doing("pass"), "returned an illegal code: .*None"),
        ("import not_installed", "could not be loaded: ModuleNotFoundError"),
        ("guess = 3", "raised TypeError"),
    ],
)
def test_a_plugin_that_misbehaves_is_named(install, cli, source, fault):
    install(example("toml"), source)
    with pytest.raises(StrategyError, match=f"^the strategy 'simple' {fault}"):
        play(Solver(Rules(), "simple"), "3632")
    status, out, err = cli("tree", "--strategy", "simple")
    assert (status, out, err.count("\n"), "'simple'" in err) == (1, "", 1, True)


def test_a_plugin_cannot_spoil_the_candidates(install):
    install(example("toml"), doing("last = candidates.pop(); candidates.clear(); return last"))
    solver, turns = Solver(Rules(), "simple"), turns_against("3632", ["1122"])
    assert solver.next_guess(turns) == solver.candidates(turns)[-1]
    assert solver.count(turns) == 256


def test_a_plugin_that_dawdles_loses_its_games(install):
    install(example("toml"), doing("return list(rules.secrets())[len(turns)]"))
    tally = Solver(Rules(2, 6), "simple").tally()
    assert (tally.games, tally.won, tally.max) == (36, 10, 10)


def test_a_plugin_cannot_replace_a_built_in_strategy(install):
    install(example("toml").replace("\nsimple =", "\nknuth ="), example("python"))
    assert strategy_names().count("knuth") == 1
    assert Solver(Rules(), "knuth").next_guess([]) == "1122"
