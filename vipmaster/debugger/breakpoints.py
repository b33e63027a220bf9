"""Breakpoints and watchpoints. They share one run of numbers."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from vipmaster.debugger.errors import CommandError
from vipmaster.debugger.expressions import Expression
from vipmaster.debugger.symbols import Line
from vipmaster.vip import Vip

Reading = int | bytes | None  # None where the expression fails, as by dividing by zero


class Trigger(StrEnum):
    CHANGE = "watchpoint"
    READ = "read watchpoint"
    ACCESS = "access watchpoint"


@dataclass(kw_only=True, eq=False)
class Point:
    number: int = 0
    condition: Expression | None = None
    enabled: bool = True
    temporary: bool = False
    hits: int = 0

    def applies(self, machine: Vip) -> bool:
        """A condition that fails counts as true: better a stop too many than a bug missed."""
        try:
            return self.condition is None or self.condition.value(machine) != 0
        except CommandError:
            return True


@dataclass(eq=False)
class Breakpoint(Point):
    addresses: tuple[int, ...]
    line: Line | None
    name: str = ""  # as the source's `:breakpoint` gave it


@dataclass(eq=False)
class Watchpoint(Point):
    """Watches the value of `expression`, or else the bytes of `block`."""

    text: str
    expression: Expression | None = None
    block: range = range(0)
    trigger: Trigger = Trigger.CHANGE

    def read(self, machine: Vip) -> Reading:
        if self.expression is None:
            data = machine.read(self.block.start, len(self.block))
            return data[0] if len(data) == 1 else data
        try:
            return self.expression.value(machine)
        except CommandError:
            return None


class Points:
    """`breakpoints` and `watchpoints` hold the enabled ones, ready for running."""

    def __init__(self) -> None:
        self.breakpoints: dict[int, list[Breakpoint]] = {}
        self.watchpoints: list[Watchpoint] = []
        self._all: dict[int, Point] = {}
        self._count = 0

    def __iter__(self) -> Iterator[Point]:
        return iter(list(self._all.values()))

    def __getitem__(self, number: int) -> Point:
        if number not in self._all:
            raise CommandError(f"there is no breakpoint {number}; 'info breakpoints' lists them")
        return self._all[number]

    def add(self, point: Point) -> None:
        point.number = self._count = self._count + 1
        self._all[point.number] = point
        self._arm()

    def remove(self, point: Point) -> None:
        self._all.pop(point.number, None)
        self._arm()

    def enable(self, point: Point, enabled: bool) -> None:
        point.enabled = enabled
        self._arm()

    def count_hit(self, point: Point) -> None:
        point.hits += 1
        if point.temporary:
            self.remove(point)

    def _arm(self) -> None:
        enabled = [point for point in self if point.enabled]
        self.watchpoints = [point for point in enabled if isinstance(point, Watchpoint)]
        self.breakpoints = {}
        for point in (point for point in enabled if isinstance(point, Breakpoint)):
            for address in point.addresses:
                self.breakpoints.setdefault(address, []).append(point)
