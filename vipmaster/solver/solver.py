"""The next guess for a game in progress."""

import functools
from collections.abc import Sequence

import numpy as np

from vipmaster.solver.errors import Contradiction, StrategyError
from vipmaster.solver.rules import Rules, Turn


def strategy_names() -> list[str]:
    return ["knuth"]


class Solver:
    def __init__(self, rules: Rules, strategy: str = "knuth") -> None:
        if strategy not in strategy_names():
            raise StrategyError(f"no strategy is called {strategy!r}")
        self.rules, self.strategy = rules, strategy
        self._codes = list(rules.secrets())
        self._features = self._encode(self._codes)
        self._weights = np.ones(self._features.shape[1], np.float32)
        self._weights[: rules.rows * rules.digits] = rules.rows
        self._left = functools.lru_cache(65536)(self._filter)
        self._guess = functools.lru_cache(65536)(self._choose)

    def _encode(self, codes):
        digits = np.array([[self.rules.symbols.index(c) for c in code] for code in codes])
        hot = digits[:, :, None] == np.arange(self.rules.digits)
        more = hot.sum(1)[:, None, :] > np.arange(self.rules.rows)[:, None]
        return np.concatenate([hot, more], 1).reshape(len(codes), -1).astype(np.float32)

    def _filter(self, turns):
        if not turns:
            return np.arange(len(self._codes))
        left, (guess, (exact, misplaced)) = self._left(turns[:-1]), turns[-1]
        replies = self._features[left] @ (self._encode([guess])[0] * self._weights)
        return left[replies == exact * (self.rules.rows + 1) + misplaced]

    def _choose(self, turns):
        left = self._left(turns)
        if not len(left):
            raise Contradiction("no secret gives all these replies")
        if len(left) <= 2:
            return self._codes[left[0]]
        kinds, worst = (self.rules.rows + 1) ** 2, []
        right = (self._features[left] * self._weights).T
        for start in range(0, len(self._codes), 256):
            replies = (self._features[start : start + 256] @ right).astype(int)
            replies += kinds * np.arange(len(replies))[:, None]
            parts = np.bincount(replies.ravel(), minlength=kinds * len(replies))
            worst.append(parts.reshape(-1, kinds).max(1))
        cost = 2 * np.concatenate(worst)
        cost[left] -= 1
        return self._codes[cost.argmin()]

    def next_guess(self, turns: Sequence[Turn]) -> str:
        return self._guess(tuple(turns))

    def count(self, turns: Sequence[Turn]) -> int:
        return len(self._left(tuple(turns)))

    def candidates(self, turns: Sequence[Turn]) -> list[str]:
        return [self._codes[code] for code in self._left(tuple(turns))]
