"""Chooses where a disassembly starts. The 1802's instructions cannot be read backwards."""

from typing import NamedTuple, Self

from vipmaster.debugger import Debugger, views

_LONGEST_1802_INSTRUCTION = 3


class CodeStart(NamedTuple):
    """The address of an instruction, and which kind it is."""

    address: int
    is_1802: bool

    def rows(self, debugger: Debugger, count: int) -> list[views.DisassemblyRow]:
        return views.disassembly(debugger, self.address, count, self.is_1802)

    def scrolled(self, debugger: Debugger, count: int) -> Self:
        """Return the start that is so many instructions on, or back if that is negative."""
        if count >= 0:
            rows = self.rows(debugger, count + 1)
            return self._replace(address=rows[-1].address) if rows else self
        if not self.is_1802:
            return self._replace(address=max(self.address + 2 * count, self.address % 2))
        # Read forwards from further and further on, until a reading arrives exactly here.
        for start in range(max(self.address + _LONGEST_1802_INSTRUCTION * count, 0), self.address):
            addresses = self._addresses_from(debugger, start, self.address - start + 1)
            if self.address in addresses:
                return self._replace(address=addresses[: addresses.index(self.address)][count:][0])
        return self._replace(address=max(self.address - 1, 0))

    def top_of_page(self, debugger: Debugger, count: int, top: Self | None) -> Self:
        """Return where a page of `count` rows starts. It stays at `top` if this is well inside."""
        in_view = self._addresses_from(debugger, top.address, count - 2) if top else []
        if top and top.is_1802 == self.is_1802 and self.address in in_view:
            return top
        if not self.is_1802:
            return self.scrolled(debugger, -(count // 2))
        # What comes before a routine's label may not be 1802 code at all.
        for start in range(self.address, self.address - count, -1):
            if debugger.symbols.label_at(start):
                leads_here = self.address in self._addresses_from(debugger, start, count - 2)
                return self._replace(address=start) if leads_here else self
        return self

    def _addresses_from(self, debugger: Debugger, start: int, count: int) -> list[int]:
        return [row.address for row in views.disassembly(debugger, start, count, self.is_1802)]
