"""Memory and its disassembly. A memory reference is an address in hexadecimal."""

from base64 import b64encode
from bisect import bisect_left

from vipmaster.debugger import CommandError, views
from vipmaster.debugger.core import Core
from vipmaster.debugger.instruction_map import InstructionMap
from vipmaster.ui.dap import arguments
from vipmaster.ui.dap.connection import Json
from vipmaster.ui.dap.sources import Sources
from vipmaster.vip.memory import RAM_SIZE


def reference_to(address: int) -> str:
    """A client that scrolls above address 0 can read a negative number only in decimal."""
    return f"0x{address:03X}" if address >= 0 else str(address)


def read(core: Core, request: arguments.ReadMemory) -> Json:
    start = core.evaluate(request.memory_reference) + request.offset
    data = (
        core.machine.read(start, min(request.count, _room_from(start)))
        if _room_from(start)
        else b""
    )
    unreadable = min(request.count, -start) if start < 0 else request.count - len(data)
    return {
        "address": reference_to(start),
        "data": b64encode(data).decode(),
        "unreadableBytes": unreadable,
    }


def write(core: Core, request: arguments.WriteMemory) -> Json:
    start = core.evaluate(request.memory_reference) + request.offset
    data = request.data[: _room_from(start)]
    if data != request.data and not request.allow_partial:
        raise CommandError(f"memory is from 0 to {reference_to(RAM_SIZE - 1)}")
    if data:
        with core.timeline.editing():
            core.machine.write(start, data)
    return {"bytesWritten": len(data)}


def _room_from(address: int) -> int:
    return RAM_SIZE - address if 0 <= address < RAM_SIZE else 0


def disassemble(core: Core, sources: Sources, request: arguments.Disassemble) -> Json:
    """Exactly as many instructions as were asked for, with fillers outside memory."""
    anchor = core.evaluate(request.memory_reference) + request.offset
    instructions = InstructionMap(core, anchor)
    starts = instructions.starts
    if _room_from(anchor):
        first = bisect_left(starts, anchor) + request.instruction_offset
    else:
        first = (
            anchor if anchor < 0 else len(starts) + anchor - RAM_SIZE
        ) + request.instruction_offset
    rows = []
    for index in range(first, first + request.instruction_count):
        if 0 <= index < len(starts):
            rows.append(_instruction(core, sources, instructions.row(index)))
        else:
            address = reference_to(index if index < 0 else RAM_SIZE + index - len(starts))
            rows.append({"address": address, "instruction": "", "presentationHint": "invalid"})
    return {"instructions": rows}


def _instruction(core: Core, sources: Sources, row: views.DisassemblyRow) -> Json:
    described: Json = {
        "address": reference_to(row.address),
        "instructionBytes": row.code.hex(" ").upper(),
        "instruction": row.text,
    }
    if label := core.symbols.label_at(row.address):
        described["symbol"] = label
    if line := core.symbols.place(row.address).line:
        described |= {
            "location": sources.describe(line.file),
            "line": sources.to_client(line.number),
        }
    return described
