"""Divides memory into rows of bytes, with a new row at each label."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from vipmaster.app.debugging.panes.editing import as_expression
from vipmaster.debugger import Debugger
from vipmaster.debugger.commands import arguments

ADDRESSES = 0x10000
_ALIGNMENT = 16  # Past the program, rows start at round addresses again.


class MemoryRow(NamedTuple):
    """Either a label, or some bytes."""

    address: int
    label: str = ""
    data: bytes = b""


class MemoryRows:
    def __init__(self, debugger: Debugger) -> None:
        self._debugger = debugger
        rom, labels = debugger.machine.rom, debugger.symbols.map.labels
        past_program = (rom.origin + len(rom) + _ALIGNMENT - 1) // _ALIGNMENT * _ALIGNMENT
        self._breaks = sorted({0, *labels.values(), past_program, ADDRESSES})

    def start_of(self, address: int, width: int) -> int:
        """Return the first address of the row that holds this one."""
        return address - (address - self._breaks[bisect_right(self._breaks, address) - 1]) % width

    def scrolled(self, address: int, rows: int, width: int) -> int:
        """Return the start of the row that is so many further on, or back if that is negative."""
        address = self.start_of(address, width)
        for _ in range(abs(rows)):
            neighbour = self._end_of(address, width) if rows > 0 else address - 1
            address = self.start_of(min(max(neighbour, 0), ADDRESSES - 1), width)
        return address

    def from_address(self, address: int, width: int) -> Iterator[MemoryRow]:
        address = self.start_of(address, width)
        while address < ADDRESSES:
            if label := self._debugger.symbols.label_at(address):
                yield MemoryRow(address, label)
            end = self._end_of(address, width)
            yield MemoryRow(address, data=self._debugger.machine.read(address, end - address))
            address = end

    def _end_of(self, start: int, width: int) -> int:
        return min(start + width, self._breaks[bisect_right(self._breaks, start)])


def find_address(debugger: Debugger, typed: str) -> int:
    """Return the address meant. A label such as `face` wins over the number that it spells."""
    is_label = typed in debugger.symbols.map.labels
    return arguments.address(debugger, typed if is_label else as_expression(typed))
