"""Every strategy's total and worst case on seven games: the table in docs/solver.md."""

from vipmaster.solver import Rules, Solver

STRATEGIES = ("knuth", "consistent", "most-parts", "expected-size", "entropy", "best")
GAMES = {
    "`4`": Rules(4, 6),
    "`5`": Rules(5, 8),
    "`3x6`": Rules(3, 6),
    "`4x8`": Rules(4, 8),
    "`5x6`": Rules(5, 6),
    "`4`, no repeats": Rules(4, 6, repeats=False),
    "`4x10`, no repeats": Rules(4, 10, repeats=False),
}

if __name__ == "__main__":
    print("| Game | Secrets |", " | ".join(f"`{strategy}`" for strategy in STRATEGIES), "|")
    print("| --- |" + " ---: |" * (len(STRATEGIES) + 1))
    for name, rules in GAMES.items():
        tallies = (Solver(rules, strategy).tally() for strategy in STRATEGIES)
        cells = " | ".join(f"{tally.total:,} ({tally.max})" for tally in tallies)
        print(f"| {name} | {rules.size:,} | {cells} |", flush=True)
