"""The guesses that a search should try, most promising first."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vipmaster.solver.codes import Code, Codes, CodeSpace
from vipmaster.solver.onestep import summed
from vipmaster.solver.parts import WORD, Costs, PartCounter, Sizes
from vipmaster.solver.symmetry import Symmetry

FEW_CANDIDATES = 80  # Up to here, a good guess is among those that make the most parts.
SPARE = 6  # How many guesses to rank for each one wanted, since many split alike.


class Option(NamedTuple):
    """A guess, and a total that no way of playing on from it can beat."""

    guess: Code
    floor: int


class Shortlist:
    """Ranks guesses by the total that parts of their sizes usually take."""

    def __init__(self, space: CodeSpace) -> None:
        self._space = space
        self._counter = PartCounter(space)
        self._symmetry = Symmetry(space)
        sizes = np.arange(space.rules.size + 1)
        self._floors = _floors(sizes, len(space.replies))
        self._estimates = _estimates(sizes, len(space.replies))

    def settled(self, candidates: Codes) -> Option | None:
        """A candidate that leaves one pair at most. No guess can do better than the best such."""
        count = len(candidates)
        if count > len(self._space.replies):
            return None
        parts = [len(set(row)) for row in self._space.table(candidates, candidates).tolist()]
        most = max(parts)
        if most < count - 1:
            return None
        return Option(int(candidates[parts.index(most)]), 3 * count - most - 1)

    def options(self, candidates: Codes, width: int, charge: Callable[[int], None]) -> list[Option]:
        """The best `width` guesses. `charge` hears beforehand how many pairs will be scored."""
        if len(candidates) <= FEW_CANDIDATES and len(self._space.replies) <= WORD:
            charge(len(candidates) * len(self._space.all))
            guesses = self._most_parts(candidates, at_least=32 * (width + 2))
        else:
            guesses = self._symmetry.distinct_guesses(candidates)
        charge((len(candidates) + WORD) * len(guesses))
        estimates = self._counter.costs(self._estimate, guesses, candidates)
        ranked = guesses[_lowest(estimates, 1 if width == 1 else SPARE * width)]
        return self._unlike(ranked, candidates)[:width]

    def _most_parts(self, candidates: Codes, at_least: int) -> Codes:
        # A part saves about one guess, and so does the chance of winning now.
        savings = self._counter.numbers_of_parts(candidates)
        savings[candidates] += 1
        enough = savings.max()
        guesses = np.flatnonzero(savings == enough)
        while enough > 2 and len(guesses) < at_least:
            enough -= 1
            guesses = np.concatenate([guesses, np.flatnonzero(savings == enough)])
        return guesses[: 4 * at_least]

    def _estimate(self, sizes: Sizes) -> Costs:
        return summed(self._estimates, sizes[:-1])

    def _unlike(self, guesses: Codes, candidates: Codes) -> list[Option]:
        """The guesses that split the candidates, and not as an earlier one does."""
        sizes = self._counter.sizes(guesses, candidates)
        floors = len(candidates) + self._floors[sizes[:-1]].sum(axis=0)
        # Large parts that are equal in size, reply for reply, are all but surely mirror images.
        few = len(candidates) <= FEW_CANDIDATES
        splits = self._space.table(guesses, candidates) if few else sizes.T
        options: dict[bytes, Option] = {}
        for at in np.flatnonzero(sizes.max(axis=0) < len(candidates)):
            options.setdefault(splits[at].tobytes(), Option(int(guesses[at]), int(floors[at])))
        return list(options.values())


def _lowest(costs: Costs, count: int) -> NDArray[np.intp]:
    """Where the lowest costs are, in order. Ties keep their order, on any processor."""
    if count == 1:
        return np.array([costs.argmin()])
    count = min(count, len(costs))
    low = np.flatnonzero(costs <= np.partition(costs, count - 1)[count - 1])
    return low[costs[low].argsort(kind="stable")[:count]]


def _floors(sizes: NDArray[np.intp], replies: int) -> NDArray[np.intp]:
    """The least total for so many candidates: one won at once, one for each reply next, ..."""
    branches = max(2, replies - 2)  # A win leads nowhere, and one reply never occurs.
    floors, won = np.zeros_like(sizes), 0
    while won < sizes[-1]:
        floors += np.maximum(sizes - won, 0)
        won = won * branches + 1
    return floors


def _estimates(sizes: NDArray[np.intp], replies: int) -> NDArray[np.int32]:
    """The usual total for so many candidates, fitted to searched trees.

    It is in whole 64ths of a guess, so that rounding cannot reorder guesses between machines.
    """
    beyond_floor = 0.47 * sizes * np.log1p(np.maximum(sizes - 2, 0) / replies)
    return np.array(np.rint(64 * (np.maximum(2 * sizes - 1, 0) + beyond_floor)), np.int32)
