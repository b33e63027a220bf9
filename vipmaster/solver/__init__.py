"""Mastermind's rules and its solver. Nothing here needs the machine."""

from typing import TYPE_CHECKING

from vipmaster.solver.errors import Contradiction, StrategyError
from vipmaster.solver.rules import Reply, Rules, Turn, score
from vipmaster.solver.tally import Tally

if TYPE_CHECKING:
    from vipmaster.solver.solver import Solver
    from vipmaster.solver.strategies import strategy_names

__all__ = [
    "Contradiction",
    "Reply",
    "Rules",
    "Solver",
    "StrategyError",
    "Tally",
    "Turn",
    "score",
    "strategy_names",
]


def __getattr__(name: str) -> object:
    """Import numpy only for those who want a solver: the rules alone load in a blink."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from vipmaster.solver import solver, strategies

    return solver.Solver if name == "Solver" else strategies.strategy_names
