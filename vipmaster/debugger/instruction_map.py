"""Divides a region of memory into instructions, so that a listing can be scrolled either way."""

from itertools import pairwise

from vipmaster.debugger import views
from vipmaster.debugger.core import Core
from vipmaster.debugger.variables import here


class InstructionMap:
    """Finds where the instructions in memory start.

    Instructions start where the source put them, at the machine's place, and at `anchor`. What lies
    between those is decoded in order, and a byte that is left over has its own row.
    """

    def __init__(self, core: Core, region: range, anchor: int) -> None:
        self._core, self._end = core, region.stop
        self._machine_code = views.machine_code(core)
        known = {region.start, anchor, here(core.machine), *core.symbols.map.labels.values()}
        known.update(span.address for span in core.symbols.map.spans() if span.is_code)
        known.update(self._machine_code)
        self.starts: list[int] = []
        for start, end in pairwise([*sorted(a for a in known if a in region), region.stop]):
            while start < end:
                self.starts.append(start)
                start += len(self._decode(start).code) if self._is_1802(start) else 2

    def row(self, index: int) -> views.DisassemblyRow:
        start, end = [*self.starts[index : index + 2], self._end][:2]
        row = self._decode(start)
        if len(row.code) <= end - start:
            return row
        data = row.code[: end - start]
        return views.DisassemblyRow(start, data, " ".join(f"0x{byte:02X}" for byte in data), None)

    def _decode(self, address: int) -> views.DisassemblyRow:
        return views.instruction_at(self._core, address, self._is_1802(address))

    def _is_1802(self, address: int) -> bool:
        return self._core.machine.model.is_bare or address in self._machine_code
