"""The result of a finished game: its secret, its scored guesses, and the keys that replay it."""

from dataclasses import dataclass
from typing import Self

from vipmaster.game.board import Turns
from vipmaster.game.game import Game
from vipmaster.solver import Solver
from vipmaster.vip import format_keys
from vipmaster.vip.model import ONE_PAGE


def count_candidates(solver: Solver, turns: Turns) -> int:
    """The secrets that fit. None do if a debugger has made a guess that the rules forbid."""
    is_legal = all(set(turn.guess) <= set(solver.rules.symbols) for turn in turns)
    return solver.count(turns) if is_legal else 0


@dataclass(frozen=True)
class ScoredGuess:
    guess: str
    exact: int
    misplaced: int
    candidates: int  # Secrets still possible after this reply.

    @property
    def score(self) -> float:
        """Closeness as one number, in which no misplaced marks outweigh an exact one."""
        return self.exact + self.misplaced / (len(self.guess) + 1)


@dataclass(frozen=True)
class GameResult:
    """A game as `solve --json` prints it. `seed`, `keys`, `frames` and `display` replay it."""

    seed: int
    secret: str
    won: bool
    frames: int
    keys: str
    guesses: tuple[ScoredGuess, ...]
    display: str = ONE_PAGE.display

    @classmethod
    def of(cls, game: Game, solver: Solver) -> Self:
        board, turns = game.board, game.board.turns
        guesses = tuple(
            ScoredGuess(guess, *reply, count_candidates(solver, turns[:played]))
            for played, (guess, reply) in enumerate(turns, 1)
        )
        machine, secret = game.machine, board.secret or ""
        keys, display = format_keys(machine.key_log), machine.model.display
        return cls(game.program.seed, secret, board.won, machine.frame, keys, guesses, display)

    @property
    def tries(self) -> int:
        return len(self.guesses)
