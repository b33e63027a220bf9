"""Octo, the CHIP-8 assembly language: an assembler, its source map, and a disassembler."""

from vipmaster.octo.assembler import Assembly, assemble
from vipmaster.octo.disassembler import disassemble
from vipmaster.octo.errors import AssemblyError
from vipmaster.octo.listing import format_listing
from vipmaster.octo.opcodes import format_opcode
from vipmaster.octo.source import Location, MacroCall, Source, read_source
from vipmaster.octo.source_map import Monitor, SourceMap, Span

__all__ = [
    "Assembly",
    "AssemblyError",
    "Location",
    "MacroCall",
    "Monitor",
    "Source",
    "SourceMap",
    "Span",
    "assemble",
    "disassemble",
    "format_listing",
    "format_opcode",
    "read_source",
]
