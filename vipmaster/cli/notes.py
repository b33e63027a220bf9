"""Prints warnings and notes on standard error."""

import sys

from vipmaster.support.text import printable
from vipmaster.vip import Fault, Vip
from vipmaster.vip.dialects import ADVICE
from vipmaster.vip.faults import USE_AN_INTERPRETER


def warn(*problems: str) -> None:
    for problem in problems:
        print(f"vipmaster: warning: {printable(problem)}", file=sys.stderr)


def note(*notes: str) -> None:
    for text in notes:
        print(f"vipmaster: note: {printable(text)}", file=sys.stderr)


def note_what_it_lacked(vip: Vip, fault: Fault | None = None) -> None:
    """After a run, say what else the program seems to need, unless its fault says so."""
    if dialect := vip.rom.dialect:
        if not fault:
            note(ADVICE[dialect])
    elif vip.interpreter_use and not (fault and USE_AN_INTERPRETER in fault.cause):
        note(str(vip.interpreter_use))
