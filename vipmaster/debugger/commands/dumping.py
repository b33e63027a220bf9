"""`dump`, which writes memory to a file."""

import re
from pathlib import Path

from vipmaster.debugger.commands import arguments
from vipmaster.debugger.core import Core
from vipmaster.debugger.errors import CommandError
from vipmaster.support.files import write_atomically
from vipmaster.support.text import explain, one_line

_GDB_FORM = re.compile(r"(?:binary\s+)?memory\s+(?=\S)")
_WORD = re.compile(r"\"([^\"]+)\"|'([^']+)'|(\S+)")
_ADDRESSES = 0x10000


def dump(core: Core, text: str) -> str:
    """Write all of RAM, or a part. It also takes gdb's form, `dump memory FILE START END`."""
    gdb_form = _GDB_FORM.match(text)
    words = ["".join(groups) for groups in _WORD.findall(text, gdb_form.end() if gdb_form else 0)]
    if not 1 <= len(words) <= 3:
        raise CommandError(
            "expected a file, then perhaps an address and a count; quote any that has a space"
        )
    name, *numbers = words
    start = arguments.address(core, numbers[0]) if numbers else 0
    ram_size = len(core.machine.memory)
    count = ram_size - start % ram_size
    if len(numbers) == 2:
        count = core.evaluate(numbers[1]) - (start if gdb_form else 0)
    if not 1 <= count <= _ADDRESSES - start:
        raise CommandError(f"the count must be from 1 to {_ADDRESSES - start}, not {count}")
    try:
        path = Path(name).expanduser()
        _refuse_program_file(core, path)
        write_atomically(path, core.machine.read(start, count))
    except (OSError, ValueError, RuntimeError) as error:
        raise CommandError(explain(error)) from None
    return f"Wrote {count} byte{'s' * (count > 1)} from 0x{start:03X} to {one_line(name)}."


def _refuse_program_file(core: Core, path: Path) -> None:
    if path.is_file():
        is_loaded = any(each.exists() and path.samefile(each) for each in core.program_files)
        if is_loaded or path.suffix.lower() == ".8o":
            raise CommandError(f"{path} holds a program, which a dump will not replace")
