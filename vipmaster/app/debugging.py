"""Attaches a debugger to a program, and for a Mastermind adds the solver and the game's end."""

from collections.abc import Callable
from pathlib import PurePath

from vipmaster.debugger import CommandError, Debugger
from vipmaster.debugger.commands.changing import may_branch
from vipmaster.debugger.commands.table import Command
from vipmaster.debugger.core import Core
from vipmaster.debugger.execution.input_source import InputFailed, InputSource
from vipmaster.game.game import Adviser
from vipmaster.game.match import Match, Playable
from vipmaster.solver import SolverError
from vipmaster.support.phrases import quote
from vipmaster.support.text import explain


def attach(playable: Playable, adviser: Adviser | None = None, real_time: bool = False) -> Debugger:
    """A debugger for the program as it stands, with history back to its origin.

    While that is `in_past`, the program must be run only through the debugger.
    """
    match = playable if isinstance(playable, Match) else None
    program = playable.program if isinstance(playable, Match) else playable
    debugger = Debugger(
        program.machine,
        program.cartridge.source_map,
        name=f"{PurePath(program.cartridge.name).stem or 'mastermind'}-disassembled.8o",
        origin=program.origin,
        hands=_MatchInput(match, adviser) if match else InputSource(program.keypad),
        real_time=real_time,
    )
    # The bundled source's monitors are for the window. Printed at each stop, they would give the
    # secret away, and change what scripts read.
    files = program.cartridge.files
    debugger.prints_monitors = bool(files and str(files.paths[-1]) in debugger.symbols.files)
    summary = "hand the keypad to the solver"
    debugger.commands.add("Changing", Command("solve", "[on|off]", "", _solve(match), summary))
    return debugger


def _solve(match: Match | None) -> Callable[[Core, str], str]:
    @may_branch
    def solve(core: Core, text: str) -> str:
        if text not in ("", "on", "off"):
            raise CommandError(f"expected 'on', 'off' or nothing, not {quote(text)}")
        if match is None and text != "off":
            raise CommandError("this program is no Mastermind, so the solver cannot play it")
        if match and match.mid_duel:
            raise CommandError("in a duel each side plays its own round")
        if match:
            match.hand_over(text != "off")
        core.timeline.branch()
        if text == "off":
            return "The solver has left the keypad."
        return "The solver has the keypad; 'continue' lets it play."

    return solve


class _MatchInput(InputSource):
    def __init__(self, match: Match, adviser: Adviser | None) -> None:
        super().__init__(match.game.keypad)
        self._match, self._game, self._adviser = match, match.game, adviser

    @property
    def busy(self) -> bool:
        # After a `set`, the ROM may ask for keys on a board where the solver has no move.
        board = self._game.board
        return self.keypad.busy or (self._match.solver_on and not (board.over or board.decided))

    @property
    def ending(self) -> str:
        return "the game is over" if self._game.board.over else ""

    def tick(self) -> None:
        try:
            self._game.tick(self._match.adviser(self._adviser))
        except SolverError as error:
            self._match.hand_over(False)
            raise InputFailed(f"The solver has given up: {explain(error)}") from None

    def after_running(self) -> None:
        self._game.read_screen()
        self._match.update_round()

    def after_seeking(self) -> None:
        self._match.note_help()
        self._game.recall()
        self._match.update_round()

    def after_editing(self) -> None:
        self._match.note_help()

    def forget_future(self) -> None:
        self._game.forget_future()
