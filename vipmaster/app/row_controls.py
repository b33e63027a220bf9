"""What the player can do in a session, whichever key or button asks for it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from vipmaster.app.pace import PACES
from vipmaster.app.session import Session
from vipmaster.game import saves
from vipmaster.game.board import ERASE_KEY
from vipmaster.game.cartridge import FIVE_DIGITS, FOUR_DIGITS, Cartridge
from vipmaster.support.text import explain, printable

# More presses than a whole game takes are a key stuck on repeat, and are dropped.
LONGEST_QUEUE = 64


class Controls:
    """`actions` has the controls under the names that the settings bind keys to."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.cursor: int | None = None  # The slot that the arrow keys work on, once they are used.
        self._last_played: dict[int, Cartridge] = {}  # By rows.
        self.actions: dict[str, Callable[[], None]] = {
            "new_game": self.new_game,
            "switch_game": self.switch_game,
            "solver": self.toggle_solver,
            "pace": self.next_pace,
            "pause": self.toggle_pause,
            "mute": self.toggle_mute,
            "resume": self.resume,
            "hint": self.hint,
            "confirm": self.confirm,
            "clear": partial(self.type_key, ERASE_KEY),
            "previous_slot": partial(self.move_cursor, -1),
            "next_slot": partial(self.move_cursor, +1),
            "previous_peg": partial(self.turn_peg, -1),
            "next_peg": partial(self.turn_peg, +1),
            "remove_peg": lambda: self.place_peg(self.cursor or 0, None),
        }

    def new_game(self) -> None:
        self.cursor = None
        self.session.deal(self.session.game.cartridge)

    def switch_game(self) -> None:
        """Between four rows and five, each with the rules or the ROM that it last had."""
        game, self.cursor = self.session.game, None
        if game.rules:
            self._last_played[game.rules.rows] = game.cartridge
        wanted = FIVE_DIGITS if game.rules and game.rules.rows != FIVE_DIGITS.rows else FOUR_DIGITS
        self.session.deal(self._last_played.get(wanted.rows) or Cartridge.for_rules(wanted))

    def resume(self) -> None:
        if self.session.left_behind:
            self.session.sit(self.session.left_behind)

    def toggle_solver(self) -> None:
        session = self.session
        if session.game.board.over and not session.table.in_progress:
            self.new_game()
        try:
            session.hand_over(not session.table.solver_on)
        except ValueError as error:
            session.notices.say(explain(error))

    def next_pace(self) -> None:
        self.session.pace = PACES[(PACES.index(self.session.pace) + 1) % len(PACES)]

    def toggle_pause(self) -> None:
        self.session.paused = not self.session.paused

    def toggle_mute(self) -> None:
        self.session.muted = not self.session.muted

    def hint(self) -> None:
        if self._may_play() and self.session.table.stage == "round":
            self.session.hint.land(self.session.table)
            self.session.hint.wanted = True

    def type_key(self, key: int) -> None:
        """A keypad key in a Mastermind, where presses queue."""
        if self._may_play() and len(self.session.game.typist.queue) < LONGEST_QUEUE:
            self.session.hint.cancel()
            self.session.table.press(key)

    def confirm(self) -> None:
        if self._may_play():
            self.session.hint.land(self.session.table)
            self.session.hint.cancel()
            try:
                self.session.table.confirm()
            except ValueError as error:
                self.session.notices.say(explain(error))
            self.cursor = None
            self.session.follow_table()

    def place_peg(self, slot: int, digit: str | None) -> None:
        pegs = self.session.table.pegs
        if self._may_play() and slot < len(pegs.slots):
            self.session.hint.cancel()
            pegs.place(slot, digit)

    def fill_next(self, digit: str) -> None:
        slots = self.session.table.pegs.slots
        if None in slots:
            self.place_peg(slots.index(None), digit)

    def move_cursor(self, step: int) -> None:
        if self._may_play():
            rows = len(self.session.table.pegs.slots)
            self.cursor = ((self.cursor or 0) + step) % rows

    def turn_peg(self, step: int) -> None:
        """Change the peg under the cursor for the next digit up or down."""
        rules, slots = self.session.game.rules, self.session.table.pegs.slots
        if rules and self._may_play():
            self.cursor = (self.cursor or 0) % rules.rows
            peg = slots[self.cursor]
            index = rules.symbols.index(peg) + step if peg in tuple(rules.symbols) else min(step, 0)
            self.place_peg(self.cursor, rules.symbols[index % rules.digits])

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        saves.save(self.session.table, path)
        notice = self.session.texts("notice.saved", path=printable(str(path)))
        self.session.notices.say(notice, good=True)

    def load(self, path: Path) -> None:
        """Open a saved game or a program. If that fails, the game in progress is untouched."""
        if saves.looks_like_save(path):
            self.session.sit(saves.load(path))
        else:
            self.session.deal(Cartridge.from_file(path))
        notice = self.session.texts("notice.loaded", path=printable(path.name))
        self.session.notices.queue(notice, good=True)

    def _may_play(self) -> bool:
        table = self.session.table
        if table.solver_on and not table.game.board.over:
            self.session.notices.say(self.session.texts("notice.solver_has_keypad"))
        return table.players_turn
