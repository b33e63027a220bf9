"""The solver's own failures, as opposed to bad arguments, which raise a plain ValueError."""

from collections.abc import Sequence

from vipmaster.solver.rules import Turn


class SolverError(ValueError):
    """The solver cannot give a guess: the base class of Contradiction and StrategyError."""


class StrategyError(SolverError):
    """No strategy has that name, or a plugin's strategy failed."""


class Contradiction(SolverError):
    """No secret gives all the replies. `turns` are the fewest of them that conflict."""

    def __init__(self, message: str, turns: Sequence[Turn] = ()) -> None:
        super().__init__(message)
        self.turns = tuple(turns)
