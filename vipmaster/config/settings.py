"""The user's settings, laid over the defaults in data/settings.toml."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from vipmaster.config.folders import BUNDLED, settings_file
from vipmaster.config.key_bindings import Bindings, check_keys
from vipmaster.config.tomlfile import read_toml, unknown_name
from vipmaster.game.cartridge import check_playable
from vipmaster.solver import Rules
from vipmaster.support.text import explain

DEFAULTS_FILE = BUNDLED / "settings.toml"
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")

Check = Callable[[Any], object]


@dataclass(frozen=True)
class Animation:
    solver_key: float
    hint_peg: float
    reveal: float
    summary: float


@dataclass(frozen=True)
class Logging:
    file: str
    console: bool
    level: str


@dataclass(frozen=True)
class Settings:
    """`problems` has a line for each thing in the file that was passed over."""

    rules: Rules
    strategy: str
    skin: str
    peg_board: bool
    chart: bool
    volume: float
    texts: str
    animation: Animation
    keys: Bindings
    logging: Logging
    problems: tuple[str, ...]


def load_settings(path: Path | None = None) -> Settings:
    path = path or settings_file()
    defaults = {name: _check(name, value) for name, value in read_toml(DEFAULTS_FILE).items()}
    try:
        values, problems = _merge(defaults, read_toml(path))
        problems = [f"{path}: {problem}" for problem in problems]
    except (FileNotFoundError, NotADirectoryError):
        values, problems = defaults, []
    except (OSError, ValueError) as error:
        values, problems = defaults, [f"{explain(error)}; using the default settings"]

    def section(name: str) -> dict[str, Any]:
        return {key.partition(".")[2]: values[key] for key in values if key.startswith(name + ".")}

    return Settings(
        rules=_rules(values),
        strategy=values["game.strategy"],
        **section("window"),
        animation=Animation(**section("animation")),
        keys=Bindings(section("keys")),
        logging=Logging(**section("logging")),
        problems=tuple(problems),
    )


def _merge(defaults: dict[str, Any], given: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    values, problems = dict(defaults), []
    for name, value in given.items():
        if name not in defaults:
            problems.append(unknown_name(name, defaults))
            continue
        try:
            changed = values | {name: _check(name, value)}
            if name.startswith("game."):
                _rules(changed)
            values = changed
        except ValueError as error:
            problems.append(f"{name}: {error}; using the default")
    return values, problems + _settle_clashes(values, defaults)


def _settle_clashes(values: dict[str, Any], defaults: dict[str, Any]) -> list[str]:
    """Give up changed bindings until no key has two jobs. Two keys may still trade places."""
    actions = [name for name in values if name.startswith("keys.")]
    for name in reversed([name for name in actions if values[name] != defaults[name]]):
        for other in actions:
            if other != name and (shared := set(values[name]) & set(values[other])):
                values[name] = defaults[name]
                problem = f"{name}: {min(shared)!r} is the key of {other}; using the default"
                return [problem, *_settle_clashes(values, defaults)]
    return []


def _rules(values: dict[str, Any]) -> Rules:
    rules = Rules.parse(values["game.rules"], values["game.tries"], values["game.repeats"])
    check_playable(rules)
    return rules


def _check(name: str, value: object) -> object:
    return (_CHECKS.get(name) or _CHECKS[name.partition(".")[0]])(value)


def _text(value: object) -> str:
    if not isinstance(value, str) or not value.isprintable():
        raise ValueError(f"expected text in quotes, not {value!r}")
    return value.strip()


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"expected true or false, not {value!r}")
    return value


def _number_up_to(limit: int) -> Check:
    def check(value: Any) -> object:
        if type(value) not in (int, float) or not 0 <= value <= limit:
            raise ValueError(f"expected a number from 0 to {limit}, not {value!r}")
        return value

    return check


def _strategy(value: object) -> str:
    name = _text(value).lower()
    if name != "knuth":  # Listing the plugins takes a moment, which the default is spared.
        from vipmaster.solver import strategy_names

        if name not in strategy_names():
            raise ValueError(unknown_name(name, strategy_names(), "strategy"))
    return name


def _level(value: object) -> str:
    if (level := _text(value).upper()) not in LOG_LEVELS:
        raise ValueError(f"expected one of {', '.join(LOG_LEVELS)}, not {value!r}")
    return level


_CHECKS: dict[str, Check] = {
    "game.rules": lambda value: str(value) if type(value) is int else _text(value),
    "game.tries": lambda value: value,  # Judged with the rest of the rules.
    "game.repeats": _switch,
    "game.strategy": _strategy,
    "window.skin": _text,
    "window.peg_board": _switch,
    "window.chart": _switch,
    "window.volume": _number_up_to(100),
    "window.texts": _text,
    "animation": _number_up_to(60),
    "keys": check_keys,
    "logging.file": _text,
    "logging.console": _switch,
    "logging.level": _level,
}
