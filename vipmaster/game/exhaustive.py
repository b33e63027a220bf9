"""Has the solver play the ROM at full speed, for one secret or for all of them."""

import multiprocessing.pool
import signal
from collections.abc import Generator
from functools import cache, partial
from itertools import islice

from vipmaster.game.cartridge import Cartridge
from vipmaster.game.game import Game
from vipmaster.solver import Solver

# Neighbouring secrets share their first turns, which a worker then thinks out only once.
_BATCH = 64


def play_out(game: Game, solver: Solver) -> Game:
    game.run_until_idle(solver.next_guess)
    return game


def tries_needed(cartridge: Cartridge, solver: Solver, secret: str) -> int | None:
    """The tries in which the solver finds `secret` on the ROM, or None if it does not."""
    board = play_out(Game(cartridge, 0, secret), solver).board
    if board.secret != secret:
        raise ValueError(f"{cartridge.name} was dealt {secret}, but revealed {board.secret}")
    return len(board.turns) if board.won else None


def play_every_secret(
    cartridge: Cartridge, strategy: str, jobs: int
) -> Generator[int | None, None, None]:
    """`tries_needed` for each secret, in no set order. Closing the iterator ends the workers."""
    rules = cartridge.require_rules()
    solver = Solver(rules, strategy)
    secrets = rules.secrets()
    jobs = min(jobs, rules.size // _BATCH)
    if jobs <= 1:
        yield from (tries_needed(cartridge, solver, secret) for secret in secrets)
        return
    batches = iter(lambda: list(islice(secrets, _BATCH)), [])
    with _workers(jobs) as pool:
        for results in pool.imap_unordered(partial(_play, cartridge, strategy), batches):
            yield from results


def _workers(jobs: int) -> multiprocessing.pool.Pool:
    """A pool that is deaf to Ctrl-C from birth: the parent hears it, and ends them all."""
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        return multiprocessing.get_context("spawn").Pool(
            jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)
        )
    finally:
        signal.signal(signal.SIGINT, previous)


_workers_solver = cache(Solver)


def _play(cartridge: Cartridge, strategy: str, secrets: list[str]) -> list[int | None]:
    solver = _workers_solver(cartridge.require_rules(), strategy)
    return [tries_needed(cartridge, solver, secret) for secret in secrets]
