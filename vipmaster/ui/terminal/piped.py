"""Playing a line at a time: each line is typed on the keypad, and the screen printed after it."""

import time
from collections.abc import Callable, Iterator
from typing import TextIO

from vipmaster.app.session import Session
from vipmaster.config.key_bindings import LITERAL
from vipmaster.game.board import ERASE_KEY
from vipmaster.ui.terminal.drawing import screen_lines, status_line, summary_lines
from vipmaster.ui.terminal.lines import piped_lines
from vipmaster.vip import FRAME_RATE, Fault

LONGEST_LINE = 1000

Warn = Callable[[str], None]


def play_lines(session: Session, source: TextIO, output: TextIO, warn: Warn) -> None:
    player = _LinePlayer(session, output, warn)
    try:
        player.play(_keys_by_line(session, source, warn))
    except Fault as fault:
        player.show()
        raise ValueError(str(fault)) from None


def _keys_by_line(session: Session, source: TextIO, warn: Warn) -> Iterator[list[int]]:
    for number, line in enumerate(piped_lines(source, LONGEST_LINE), 1):
        if len(line) > LONGEST_LINE:
            raise ValueError(f"line {number} of the input is over {LONGEST_LINE} characters long")
        typed = "".join(line.partition("#")[0].lower().replace(",", " ").split())
        if stranger := next((char for char in typed if char not in LITERAL), None):
            warn(session.texts("notice.not_a_key", line=number, character=repr(stranger)))
        if typed:
            yield [LITERAL[char] for char in typed if char in LITERAL]


class _LinePlayer:
    def __init__(self, session: Session, output: TextIO, warn: Warn) -> None:
        self._session = session
        self._output = output
        self._warn = warn
        self._shown = False
        self._last_time = time.monotonic()

    def play(self, lines: Iterator[list[int]]) -> None:
        table = self._session.table
        while news := self._session.notices.take():
            self._warn(news)
        self._settle()
        self._go_on_with_duel()
        while not (table.duel and table.duel.over) and (keys := next(lines, None)) is not None:
            if table.stage == "secret":
                self._set_secret(keys)
            else:
                self._type(keys)
                self.show()
            self._go_on_with_duel()
        if not self._shown:
            self.show()

    def show(self) -> None:
        game = self._session.game
        self._print(
            *screen_lines(game.seen if game.rules else game.machine.display(), self._output)
        )
        if game.rules:
            self._print(status_line(self._session))

    def _print(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self._output, flush=True)
        self._shown = True

    def _type(self, keys: list[int]) -> None:
        for key in keys:
            if self._session.game.rules:
                self._session.table.press(key)
            else:
                self._session.fingers.tap(key)
            self._settle()

    def _settle(self) -> None:
        session, machine = self._session, self._session.game.machine
        if session.game.rules:
            now = time.monotonic()
            session.settle(now - self._last_time)
            self._last_time = now
            return
        # Any other program gets two seconds, or less if it asks for a key by then.
        for _ in range(2 * FRAME_RATE):
            session.fingers.tick()
            machine.run_frames(1)
            if machine.waiting_for_key:
                return

    def _set_secret(self, keys: list[int]) -> None:
        table, rules = self._session.table, self._session.game.cartridge.require_rules()
        rules.check_secret("".join(f"{key:X}" for key in keys))
        for key in (ERASE_KEY, *keys):
            table.press(key)
        table.confirm()
        self._session.follow_table()

    def _go_on_with_duel(self) -> None:
        """Play whatever needs no input: the solver's round, and the summaries."""
        session, table = self._session, self._session.table
        while duel := table.duel:
            if table.solver_on or not session.game.board.over:
                self._settle()
                if table.solver_on:
                    self.show()
            if duel.stage == "secret":
                self._print(status_line(session))
            if duel.stage != "summary":
                return
            self._print("", *summary_lines(session, duel), "")
            if duel.over:
                return
            session.dismiss_summary()
