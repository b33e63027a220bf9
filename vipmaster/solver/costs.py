"""Estimates the cost of solving a set of candidates, from its size and the tries left.

A cost is the number of guesses played over all the candidates, plus LOSS for each game lost. So the
lowest cost wins the most games, and of the ways to win that many it has the lowest total.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from vipmaster.solver.codes import CodeSpace

LOSS = 1 << 32  # More than the guesses of all games together.
GUESSES_FOR_A_LOSS = 16  # In an estimate, where a loss is only likely and must not drown the total.
UNIT = 64  # Estimates are in whole 64ths, so that rounding cannot reorder guesses between machines.
AMPLE_TRIES = 24  # With so many, no size of part limits the wins.


class CostTables:
    """Lower bounds and estimates for one game, as arrays indexed by the number of candidates."""

    def __init__(self, space: CodeSpace) -> None:
        self._sizes = np.arange(space.rules.size + 1)
        self._replies = len(space.replies)
        self._floors: dict[int, NDArray[np.int64]] = {}
        self._estimates: dict[int, NDArray[np.int64]] = {}

    @functools.cached_property
    def usual_totals(self) -> NDArray[np.int32]:
        """The usual total with ample tries, in units, fitted to searched trees."""
        sizes = self._sizes
        beyond_floor = 0.47 * sizes * np.log1p(np.maximum(sizes - 2, 0) / self._replies)
        return np.array(np.rint(UNIT * (np.maximum(2 * sizes - 1, 0) + beyond_floor)), np.int32)

    def floors(self, tries: int = AMPLE_TRIES) -> NDArray[np.int64]:
        """The least cost: one game won at once, one for each reply on the next try, and so on."""
        tries = min(tries, AMPLE_TRIES)
        if tries not in self._floors:
            branches = max(2, self._replies - 2)  # A win leads nowhere, and one reply never occurs.
            floors, won = np.zeros(len(self._sizes), np.int64), 0
            for _ in range(tries):
                floors += np.maximum(self._sizes - won, 0)
                won = min(won * branches + 1, len(self._sizes))
            self._floors[tries] = floors + LOSS * np.maximum(self._sizes - won, 0)
        return self._floors[tries]

    def estimates(self, tries: int) -> NDArray[np.int64]:
        """The usual total in units, with a penalty for the games usually lost."""
        tries = min(tries, AMPLE_TRIES)
        if tries not in self._estimates:
            penalty = UNIT * GUESSES_FOR_A_LOSS * self.usual_losses(self._sizes, tries)
            self._estimates[tries] = (self.usual_totals + np.rint(penalty)).astype(np.int64)
        return self._estimates[tries]

    def usual_losses(self, sizes: NDArray[np.intp] | int, tries: int) -> NDArray[np.float64]:
        """Roughly how many games are lost. The wins level off at what the tries can tell apart."""
        capacity = (self._replies - 1) * (0.6 * self._replies) ** (min(tries, AMPLE_TRIES) - 2)
        return np.asarray(sizes - sizes / np.cbrt(1 + (sizes / capacity) ** 3))
