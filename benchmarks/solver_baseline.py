"""Knuth's minimax in plain numpy: the baseline that benchmarks/solver.py measures against.

At each node it scores every guess against every candidate with a matrix product, counts the parts
with bincount, and chooses. It shares nothing with the solver but the list of codes.
"""

import numpy as np

from vipmaster.solver import Rules

# Blocks that fit the processor's cache, which is kindest to the baseline.
PAIRS_AT_ONCE = 1 << 17
FEWEST_GUESSES = 32


def knuth_tree(rules: Rules) -> dict[tuple[tuple[str, tuple[int, int]], ...], str]:
    """The guess after each history that Knuth's play can reach."""
    codes = list(rules.secrets())
    digits = np.array([[rules.symbols.index(char) for char in code] for code in codes])
    places = digits[:, :, None] == np.arange(rules.digits)
    copies = places.sum(axis=1)[:, None, :] > np.arange(rules.rows)[:, None]
    # A guess's row times a secret's is exact * (rows + 1) + misplaced.
    as_guess = np.hstack([places * rules.rows, copies]).reshape(len(codes), -1).astype(np.float32)
    as_secret = np.hstack([places, copies]).reshape(len(codes), -1).astype(np.float32)
    kinds = rules.rows * (rules.rows + 1) + 1
    tree = {}

    def choose(candidates):
        if len(candidates) <= 2:
            return candidates[0]
        step = max(FEWEST_GUESSES, PAIRS_AT_ONCE // max(kinds, len(candidates)))
        secrets, worst = as_secret[candidates] * step, []
        for start in range(0, len(codes), step):
            guesses = as_guess[start : start + step]
            bins = secrets @ guesses.T
            bins += np.arange(len(guesses), dtype=np.float32)
            sizes = np.bincount(bins.astype(np.intp).ravel(), minlength=kinds * step)
            worst.append(sizes.reshape(kinds, step).max(axis=0))
        costs = 2 * np.concatenate(worst)[: len(codes)]
        costs[candidates] -= 1
        return costs.argmin()

    def grow(history, candidates):
        guess = choose(candidates)
        tree[history] = codes[guess]
        replies = (as_secret[candidates] @ as_guess[guess]).astype(np.intp)
        for reply in set(replies.tolist()) - {kinds - 1}:
            turn = codes[guess], divmod(reply, rules.rows + 1)
            grow((*history, turn), candidates[replies == reply])

    grow((), np.arange(len(codes)))
    return tree
