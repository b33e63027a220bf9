"""Trees searched in advance, for Lindley's two games.

A book maps the replies so far, such as "1,0 0,2", to the next guess, wherever three or more
candidates are left. With fewer there is nothing to choose.
"""

import json
from collections.abc import Iterator
from importlib import resources
from importlib.resources.abc import Traversable

from vipmaster.solver.codes import Codes, CodeSpace
from vipmaster.solver.rules import Reply, Rules
from vipmaster.solver.search import Plan, Search
from vipmaster.solver.shortlist import Shortlist

VERSION = 1


class Book:
    """The tree that ships for a game. It is empty if none does."""

    def __init__(self, space: CodeSpace) -> None:
        self._space = space
        file = resources.files("vipmaster.solver") / "trees" / f"{_name(space.rules)}.json"
        self._guesses = _read(file) if file.is_file() else {}

    def guess_for(self, candidates: Codes) -> str | None:
        """The tree's guess for exactly these candidates, by whatever guesses they were reached."""
        path, reached = "", self._space.all
        while (guess := self._guesses.get(path)) and len(reached) > len(candidates):
            replies = self._space.replies_to(guess, candidates)
            if (replies != replies[0]).any():
                return None
            reply = self._space.replies[replies[0]]
            path, reached = _after(path, reply), self._space.giving(guess, reply, reached)
        return guess


def search_afresh(rules: Rules) -> tuple[int, str]:
    """The total of the best tree that an unhurried search finds, and the text of its file."""
    space = CodeSpace(rules)
    plan = Search(space, Shortlist(space)).plan(space.all)
    guesses = dict(_entries(space, plan, space.all, ""))
    content = {"version": VERSION, "rules": _name(rules), "guesses": guesses}
    return plan.total, json.dumps(content, indent=0) + "\n"


def _read(file: Traversable) -> dict[str, str]:
    content = json.loads(file.read_bytes())
    if content["version"] != VERSION:
        raise ValueError(f"{file}: the tree has version {content['version']}, not {VERSION}")
    return dict(content["guesses"])


def _entries(
    space: CodeSpace, plan: Plan, candidates: Codes, path: str
) -> Iterator[tuple[str, str]]:
    yield path, space.text(plan.guess)
    parts = [(reply, part) for reply, part in space.split(plan.guess, candidates) if len(part) > 2]
    for (reply, part), sequel in zip(parts, plan.sequels, strict=True):
        yield from _entries(space, sequel, part, _after(path, reply))


def _after(path: str, reply: Reply) -> str:
    return f"{path} {reply.exact},{reply.misplaced}".lstrip()


def _name(rules: Rules) -> str:
    return str(rules) if rules.repeats else f"{rules}-no-repeats"
