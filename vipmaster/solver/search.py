"""Looking ahead for the lowest total.

A search of level 0 always plays the most promising guess. One of a higher level holds a race: it
follows many guesses to the end of every game at level 0, the better of those again at level 1, and
so on, until the winner alone is followed at the search's own level.
"""

import contextlib
import math
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from vipmaster.solver.codes import Code, Codes, CodeSpace
from vipmaster.solver.memo import remembered
from vipmaster.solver.shortlist import Option, Shortlist

# For each level, how many guesses run in each heat of its race.
HEATS = ((1,), (6, 1), (32, 4, 1), (96, 16, 4, 1))
TOP_LEVEL = len(HEATS) - 1
PLANS_KEPT = 1 << 17

# Work is counted in pairs of codes scored. Handling a set of candidates is worth about so many:
WORK_TO_VISIT = 50_000
WORK_TO_RANK = 200_000


class Plan(NamedTuple):
    """A way to win against a set of candidates, and its guesses summed over all of them."""

    total: int
    guess: Code
    sequels: tuple["Plan", ...] = ()  # One for each part of three or more, in order of reply.


class _OutOfWork(Exception):
    """The search has used up its allowance."""


class Search:
    """One search, with what it has learnt so far and the work that it may still do."""

    def __init__(self, space: CodeSpace, shortlist: Shortlist) -> None:
        self._space = space
        self._shortlist = shortlist
        self._work_left = math.inf
        self._plan = remembered(self._winner, PLANS_KEPT)
        self._options = remembered(self._rank, PLANS_KEPT)

    def plan(self, candidates: Codes, level: int = TOP_LEVEL) -> Plan:
        """The best plan found at this level, however long that takes."""
        return self._plan(candidates.tobytes(), level)

    def guess_within(self, candidates: Codes, work: int) -> Code:
        """The guess of the best plan found, level by level, before the work runs out."""
        if settled := self._shortlist.settled(candidates):
            return settled.guess
        key = candidates.tobytes()
        favourite = self._options(key, HEATS[TOP_LEVEL][0])[0]
        self._work_left = work
        plans: list[Plan] = []
        with contextlib.suppress(_OutOfWork):
            plans.extend(self._race(key, TOP_LEVEL))  # What came before the stop is kept.
        return min(plans, key=attrgetter("total")).guess if plans else favourite.guess

    def _winner(self, key: bytes, level: int) -> Plan:
        self._charge(WORK_TO_VISIT)
        candidates = np.frombuffer(key, np.intp)
        if settled := self._shortlist.settled(candidates):
            return Plan(settled.floor, settled.guess)
        if level and len(candidates) <= len(self._space.replies):
            # With so few left, the favourite has the lowest floor: if it reaches that, it wins.
            quick = self._plan(key, 0)
            if quick.total == self._options(key, 1)[0].floor:
                return quick
        return min(self._race(key, level), key=attrgetter("total"))

    def _race(self, key: bytes, level: int) -> Iterator[Plan]:
        """Each plan that is tried on the way to the winner."""
        candidates = np.frombuffer(key, np.intp)
        runners = self._options(key, HEATS[level][0])
        margin = math.isqrt(len(candidates)) // 2  # More than a deeper search is likely to make up.
        record = math.inf
        for heat, width in enumerate(HEATS[level]):
            totals: dict[Option, int] = {}
            for option in runners[:width]:
                if option.floor < record:
                    plan = self._follow(option.guess, candidates, heat)
                    totals[option] = plan.total
                    record = min(record, plan.total)
                    yield plan
            in_reach = (option for option, total in totals.items() if total <= record + margin)
            runners = sorted(in_reach, key=totals.__getitem__)

    def _follow(self, guess: Code, candidates: Codes, level: int) -> Plan:
        self._charge(WORK_TO_VISIT)
        total, sequels = len(candidates), []
        for _, part in self._space.split(guess, candidates):
            if len(part) <= 2:
                total += 2 * len(part) - 1
            else:
                sequels.append(self.plan(part, level))
                total += sequels[-1].total
        return Plan(total, guess, tuple(sequels))

    def _rank(self, key: bytes, width: int) -> list[Option]:
        self._charge(WORK_TO_RANK)
        return self._shortlist.options(np.frombuffer(key, np.intp), width, self._charge)

    def _charge(self, work: int) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise _OutOfWork
