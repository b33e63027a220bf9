"""A program's bytes, with the model that runs them and the address that they load at."""

from typing import Self

from vipmaster.vip.memory import PROGRAM_START
from vipmaster.vip.model import ONE_PAGE, TWO_PAGE, Model, model_for

# A file can carry the two-page display routine, behind a jump. The jump alone could be anyone's.
_JUMP_TO_0260 = bytes.fromhex("1260")
_CARRIES_ROUTINE = _JUMP_TO_0260 + bytes.fromhex("017A 4270")
# Such a file often goes on to patch the interpreter and restart at 02BE. Ours needs no patch.
_PATCHES_INTERPRETER, _AFTER_THE_PATCH = bytes.fromhex("6012 61BE"), 0x2BE


class ProgramError(ValueError):
    """A file or some bytes are not a program for this machine."""


class Rom(bytes):
    """Bytes that know their `model`, so that a program from any source runs with no more said."""

    model: Model
    notes: tuple[str, ...] = ()  # What the user should be told about how the file was read.

    def __new__(cls, data: bytes, model: Model | None = None) -> Self:
        """With no `model`, it is the one that `data` has already, or that its first bytes show."""
        rom = super().__new__(cls, data)
        shown = TWO_PAGE if rom.startswith(_CARRIES_ROUTINE) else ONE_PAGE
        rom.model = model or (data.model if isinstance(data, Rom) else shown)
        if isinstance(data, Rom):
            rom.notes = data.notes
        return rom

    @classmethod
    def for_display(cls, data: bytes, display: str | None) -> Self:
        """The program in `data`, for the display that a user has named, if any."""
        if not isinstance(data, bytes | bytearray | memoryview | list | tuple):
            raise ProgramError(f"a program is bytes, not {type(data).__name__}")
        try:
            rom = cls(data)
        except TypeError:
            raise ProgramError("a program's bytes are whole numbers from 0 to 255") from None
        if display is None or (model := model_for(display)).height == rom.model.height:
            return rom
        if rom.model.height != ONE_PAGE.height:
            raise ProgramError(f"this program is for the {rom.model.display} display only")
        return cls(data, model)

    @property
    def origin(self) -> int:
        """The address of the first byte."""
        return PROGRAM_START if self.startswith(_CARRIES_ROUTINE) else self.model.program_start

    @property
    def entry(self) -> int:
        """The address of the first instruction."""
        start, origin = self.model.program_start, self.origin
        patches = origin < start and self.startswith(_PATCHES_INTERPRETER, start - origin)
        return _AFTER_THE_PATCH if patches else start

    @property
    def room(self) -> int:
        """The most bytes that fit below the stack."""
        return self.model.program_end - self.origin

    def check_size(self) -> Self:
        if not self:
            raise ProgramError("the program is empty")
        if len(self) > self.room:
            beside = "" if self.model is ONE_PAGE else f" beside the {self.model.display} display"
            raise ProgramError(
                f"the program is too large, {len(self)} bytes where {self.room} fit "
                f"in a 4 KiB VIP{beside}"
            )
        return self

    def fault_advice(self) -> str:
        """Something to add to a fault's message, if the program may want the other display."""
        if self.model is ONE_PAGE and self.startswith(_JUMP_TO_0260):
            return " (it starts with 1260, like a 64x64 hires program, but has no display routine)"
        return ""
