"""Prints the tables of docs/solver.md: every strategy's results by game, then by tries."""

from vipmaster.solver import Rules, Solver

STRATEGIES = ("knuth", "consistent", "most-parts", "expected-size", "entropy", "best")
GAMES = {
    "`4`": Rules(4, 6),
    "`5`": Rules(5, 8),
    "`3x6`": Rules(3, 6),
    "`4x7`": Rules(4, 7),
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
    print("\n| Tries |", " | ".join(f"`{strategy}`" for strategy in STRATEGIES), "|")
    print("| --- |" + " ---: |" * len(STRATEGIES))
    for tries in range(2, 6):
        tallies = (Solver(Rules(tries=tries), strategy).tally() for strategy in STRATEGIES)
        cells = " | ".join(f"{tally.won:,} ({tally.total:,})" for tally in tallies)
        print(f"| {tries} | {cells} |", flush=True)
