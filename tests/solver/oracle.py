"""Mastermind by the book, in slow and plain Python, to hold the solver against."""

import functools
import json
import math
from collections import Counter, defaultdict
from pathlib import Path

from vipmaster.solver import Reply, Turn

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text())

MEASURES = {
    "knuth": max,
    "consistent": max,
    "most-parts": lambda sizes: -len(sizes),
    "expected-size": lambda sizes: sum(n * n for n in sizes),
    "entropy": lambda sizes: round(math.fsum(n * math.log2(n) for n in sizes), 8),
}


def marks(guess, secret):
    """Scores as a person does, crossing digits off."""
    unmatched = [
        (ours, theirs) for ours, theirs in zip(guess, secret, strict=True) if ours != theirs
    ]
    spare = [theirs for _, theirs in unmatched]
    for ours, _ in unmatched:
        if ours in spare:
            spare.remove(ours)
    return Reply(len(guess) - len(unmatched), len(unmatched) - len(spare))


def turns_against(secret, guesses):
    return [Turn(guess, marks(guess, secret)) for guess in guesses]


def fitting(rules, turns):
    return [s for s in rules.secrets() if all(marks(guess, s) == reply for guess, reply in turns)]


def choices(rules, candidates):
    """Each one-step strategy's guess, from its definition."""
    sizes = {
        guess: Counter(marks(guess, secret) for secret in candidates).values()
        for guess in rules.secrets()
    }
    return {
        strategy: min(
            candidates if strategy == "consistent" else sizes,
            key=lambda guess: (measure(sizes[guess]), guess not in candidates, guess),
        )
        for strategy, measure in MEASURES.items()
    }


def optimum(rules, candidates, tries):
    """The most wins and then the lowest total of the won games, by trying every guess."""
    table = [{secret: marks(guess, secret) for secret in candidates} for guess in rules.secrets()]

    @functools.cache
    def search(secrets, tries):
        """The games lost, and the total."""
        if tries == 1 or len(secrets) == 1:
            return len(secrets) - 1, 1
        results = []
        for replies in table:
            parts = defaultdict(list)
            for secret in secrets:
                parts[replies[secret]].append(secret)
            if len(parts) > 1:
                parts.pop((rules.rows, 0), None)
                later = [search(tuple(part), tries - 1) for part in parts.values()]
                lost = sum(lost for lost, _ in later)
                results.append((lost, len(secrets) - lost + sum(total for _, total in later)))
        return min(results)

    lost, total = search(tuple(candidates), tries)
    return len(candidates) - lost, total


def result_from(solver, turns):
    """The games that the solver wins after these turns, and the further guesses that they take."""
    opening = [turn.guess for turn in turns]
    lengths = [len(play(solver, secret, opening)) for secret in solver.candidates(turns)]
    won = [length - len(turns) for length in lengths if length <= solver.rules.tries]
    return len(won), sum(won)


def play(solver, secret, opening=()):
    """The guesses of a game, in which the solver takes over after the opening."""
    turns = turns_against(secret, opening)
    while not turns or turns[-1].guess != secret:
        turns += turns_against(secret, [solver.next_guess(turns)])
        assert len(turns) < 20
    return [turn.guess for turn in turns]
