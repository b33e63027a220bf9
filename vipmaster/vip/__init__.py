"""The RCA COSMAC VIP, running CHIP-8 and 1802 machine code with the real machine's timing."""

from vipmaster.vip.clock import FRAME_RATE
from vipmaster.vip.faults import Fault
from vipmaster.vip.formats.programs import read_program
from vipmaster.vip.input.scripts import KeyEvent, format_keys, parse_keys
from vipmaster.vip.machine import Vip
from vipmaster.vip.snapshot import Snapshot
from vipmaster.vip.state import Phase

__all__ = [
    "FRAME_RATE",
    "Fault",
    "KeyEvent",
    "Phase",
    "Snapshot",
    "Vip",
    "format_keys",
    "parse_keys",
    "read_program",
]
