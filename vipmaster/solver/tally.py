"""How many tries a set of games took."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Tally:
    """`histogram` maps a number of tries to the games won in it. A lost game is only in `games`."""

    games: int
    histogram: Mapping[int, int]

    @classmethod
    def of(cls, tries: Iterable[int | None]) -> Self:
        """The tally of games that took these tries, with None for each lost game."""
        counts = Counter(tries)
        longest = max(filter(None, counts), default=0)
        return cls(counts.total(), {n: counts[n] for n in range(1, longest + 1)})

    @property
    def won(self) -> int:
        return sum(self.histogram.values())

    @property
    def total(self) -> int:
        """The guesses of all won games, the winning ones included."""
        return sum(tries * games for tries, games in self.histogram.items())

    @property
    def max(self) -> int:
        """The tries of the longest won game."""
        return max(self.histogram, default=0)

    def to_dict(self) -> dict[str, object]:
        """The figures, ready for JSON."""
        return {
            "games": self.games,
            "won": self.won,
            "total": self.total,
            "max": self.max,
            "histogram": {str(tries): games for tries, games in self.histogram.items()},
        }
