"""Formats a histogram of tries as plain text."""

import math

from vipmaster.solver import Tally

BAR_WIDTH = 50


def histogram_text(tally: Tally) -> str:
    """A bar for each number of tries, then the totals. ASCII, so right in any locale."""
    rows = [(str(tries), games) for tries, games in tally.histogram.items()]
    if lost := tally.games - tally.won:
        rows.append(("lost", lost))
    tallest = max((games for _, games in rows), default=0)
    lines = [
        f"{label:>5} {games:>7,}  {'#' * math.ceil(BAR_WIDTH * games / tallest)}".rstrip()
        for label, games in rows
    ]
    return "\n".join(["tries   games", *lines, _totals(tally)])


def _totals(tally: Tally) -> str:
    won = f"Won {tally.won:,} of {tally.games:,}"
    if not tally.won:
        return f"{won}."
    return (
        f"{won}: total {tally.total:,}, average {tally.total / tally.won:.4f}, worst {tally.max}."
    )
