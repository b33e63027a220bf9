"""What the solver raises."""

from collections.abc import Sequence

from vipmaster.solver.rules import Turn


class StrategyError(ValueError):
    """No strategy has that name, or a plugin's misbehaved."""


class Contradiction(ValueError):
    """No secret gives all the replies. `turns` are the fewest of them that conflict."""

    def __init__(self, message: str, turns: Sequence[Turn] = ()) -> None:
        super().__init__(message)
        self.turns = tuple(turns)
