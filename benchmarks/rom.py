"""How fast the solver plays whole games on the ROM, beside a real VIP. Times are CPU seconds."""

import os

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")

import time

from vipmaster.game.cartridge import FIVE_DIGITS, FOUR_DIGITS, Cartridge
from vipmaster.game.exhaustive import play_out
from vipmaster.game.game import Game
from vipmaster.solver import Solver
from vipmaster.vip import FRAME_RATE


def play_every_secret(rules):
    """The seconds that a VIP would take, and ours. The solver starts with nothing thought out."""
    start, frames = time.process_time(), 0
    cartridge, solver = Cartridge.for_rules(rules), Solver(rules)
    for secret in rules.secrets():
        game = play_out(Game(cartridge, 0, secret), solver)
        if not game.board.won:
            raise SystemExit(f"The game against {secret} was lost.")
        frames += game.machine.frame
    return frames / FRAME_RATE, time.process_time() - start


if __name__ == "__main__":
    print("| Knuth against every secret | On a VIP | Here | Ratio |\n| --- | ---: | ---: | ---: |")
    for rules in (FOUR_DIGITS, FIVE_DIGITS):
        real, ours = play_every_secret(rules)
        print(f"| Game `{rules.rows}` | {real / 3600:.1f} h | {ours:.1f} s | {real / ours:.0f}x |")
