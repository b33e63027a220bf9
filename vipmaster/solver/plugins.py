"""Loads strategies from other packages, and checks the guesses that they return."""

import functools
from collections.abc import Callable
from importlib import metadata

from vipmaster.solver.codes import Codes, CodeSpace
from vipmaster.solver.errors import StrategyError
from vipmaster.solver.rules import Rules, Turn

GROUP = "vipmaster.strategies"


def installed_plugins() -> dict[str, metadata.EntryPoint]:
    """The entry points by name. Of two with one name, the first on the import path counts."""
    return {entry.name: entry for entry in reversed(tuple(metadata.entry_points(group=GROUP)))}


class Plugin:
    """Calls a plugin's function, and turns whatever it does wrong into a StrategyError."""

    def __init__(self, space: CodeSpace, entry: metadata.EntryPoint) -> None:
        self._space = space
        self._entry = entry

    def guess(self, turns: tuple[Turn, ...], candidates: Codes) -> str:
        choose = self._function
        try:
            guess = choose(self._space.rules, turns, self._space.texts(candidates))
        except (Exception, SystemExit) as error:
            raise self._fault(f"raised {_describe(error)}") from error
        if not isinstance(guess, str):
            raise self._fault(f"returned an illegal code: a {type(guess).__name__}, not a str")
        try:
            guess = self._space.rules.check_guess(str(guess))
        except ValueError as error:
            raise self._fault(f"returned an illegal code: {error}") from error
        if any(turn.guess == guess for turn in turns):
            raise self._fault(f"repeated the guess {guess}")
        return guess

    @functools.cached_property
    def _function(self) -> Callable[[Rules, tuple[Turn, ...], list[str]], object]:
        try:
            return self._entry.load()  # type: ignore[no-any-return]
        except (Exception, SystemExit) as error:
            raise self._fault(f"could not be loaded: {_describe(error)}") from error

    def _fault(self, what: str) -> StrategyError:
        return StrategyError(f"the strategy {self._entry.name!r} {what}")


def _describe(error: BaseException) -> str:
    """The error on one line."""
    return " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
