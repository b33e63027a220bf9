"""The strategy that plays for the lowest total."""

from vipmaster.solver.book import Book
from vipmaster.solver.codes import Codes, CodeSpace
from vipmaster.solver.rules import Turn
from vipmaster.solver.search import Search
from vipmaster.solver.shortlist import Shortlist

# Limits on work, not on time, so that the same game gets the same guesses on any machine.
WORK_FOR_A_MOVE = 400_000_000
WORK_FOR_THE_OPENER = 40_000_000  # Nobody should wait for a game to begin.
WORK_FOR_A_CANDIDATE = 2_000_000  # A choice matters in proportion to the secrets that it affects.


class Best:
    """Plays from the book while the candidates are a position in it, and searches otherwise."""

    def __init__(self, space: CodeSpace) -> None:
        self._space = space
        self._book = Book(space)
        self._shortlist = Shortlist(space)

    def guess(self, turns: tuple[Turn, ...], candidates: Codes) -> str:
        if len(candidates) <= 2:
            return self._space.text(candidates[0])
        return self._book.guess_for(candidates) or self._search(candidates)

    def _search(self, candidates: Codes) -> str:
        limit = WORK_FOR_THE_OPENER if len(candidates) == len(self._space.all) else WORK_FOR_A_MOVE
        work = min(limit, WORK_FOR_A_CANDIDATE * len(candidates))
        # A fresh search each time: what an earlier one learnt must not stretch this one's work.
        return self._space.text(Search(self._space, self._shortlist).guess_within(candidates, work))
