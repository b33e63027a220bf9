"""The strategies by name: how each is made, and how it accounts for a guess."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

from vipmaster.solver.best import Best
from vipmaster.solver.checks import check_string
from vipmaster.solver.codes import Codes, CodeSpace
from vipmaster.solver.errors import StrategyError
from vipmaster.solver.onestep import (
    Consistent,
    Knuth,
    OneStep,
    bits_left,
    sum_of_squares,
    unused_replies,
)
from vipmaster.solver.plugins import Plugin, installed_plugins
from vipmaster.solver.review import expected_size
from vipmaster.solver.rules import Turn
from vipmaster.support.phrases import suggestion


class Player(Protocol):
    """A strategy, ready for one set of rules."""

    def guess(self, turns: tuple[Turn, ...], candidates: Codes) -> str: ...


class Strategy(NamedTuple):
    """How to make a strategy's player, and how to explain its guesses."""

    player: Callable[[CodeSpace], Player]
    reason: str  # A template over the figures of `account`.
    minds_last_try: bool = True

    def account(self, sizes: list[int]) -> str:
        """The reason for a guess that splits the candidates into parts of these sizes."""
        count = sum(sizes)
        return self.reason.format(
            parts=len(sizes),
            worst=max(sizes),
            average=expected_size(sizes),
            bits=sum(size * math.log2(count / size) for size in sizes) / count,
        )


_BUILT_IN = {
    "knuth": Strategy(
        Knuth, "Its worst reply leaves {worst:,}, and no other guess's worst leaves fewer."
    ),
    "most-parts": Strategy(
        partial(OneStep, measure=unused_replies),
        "It can get {parts} different replies, and no other guess can get more.",
    ),
    "expected-size": Strategy(
        partial(OneStep, measure=sum_of_squares),
        "It leaves {average:,.1f} on average, and no other guess leaves fewer.",
    ),
    "entropy": Strategy(
        partial(OneStep, measure=bits_left),
        "Its reply tells {bits:.2f} bits on average, and no other guess's tells more.",
    ),
    "consistent": Strategy(
        Consistent, "Its worst reply leaves {worst:,}, and no other candidate's worst leaves fewer."
    ),
    "best": Strategy(
        Best,
        "Of the guesses weighed, it promises the most wins, then the fewest tries on average. "
        "Its worst reply leaves {worst:,}.",
    ),
}
_PLUGINS_REASON = "It is the plugin's choice. Its worst reply leaves {worst:,}."


def strategy_names() -> list[str]:
    """The built-in strategies, then those of installed plugins."""
    return [*_BUILT_IN, *sorted(installed_plugins().keys() - _BUILT_IN.keys())]


def is_built_in(name: str) -> bool:
    return name in _BUILT_IN


def find_strategy(name: str) -> Strategy:
    """The built-in strategy or plugin of this name. Raises StrategyError if there is none."""
    check_string(name, "the strategy")
    if name in _BUILT_IN:
        return _BUILT_IN[name]
    if entry := installed_plugins().get(name):
        return Strategy(partial(Plugin, entry=entry), _PLUGINS_REASON, minds_last_try=False)
    names = strategy_names()
    advice = suggestion(name, names, form=" ({})")
    raise StrategyError(f"no strategy is called {name!r}{advice}; choose from {', '.join(names)}")
