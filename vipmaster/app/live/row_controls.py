"""The player's ways to fill the open row: keypad keys, pegs, the cursor and hints."""

from typing import TYPE_CHECKING

from vipmaster.support.text import explain

if TYPE_CHECKING:
    from vipmaster.app.live.live_match import LiveMatch

# More presses than a whole game takes are a key stuck on repeat, and are dropped.
LONGEST_QUEUE = 64


class RowControls:
    def __init__(self, live: "LiveMatch") -> None:
        self._live, self._match, self._context = live, live.match, live.context
        self.cursor: int | None = None  # The slot that the arrow keys work on, once they are used.

    @property
    def refusal(self) -> str | None:
        """None if it is the player's turn, and otherwise the notice to give, which may be empty."""
        if self._match.solver_on and not self._match.game.board.over:
            return self._context.texts("notice.solver_has_keypad")
        return None if self._match.players_turn else ""

    def type_key(self, key: int) -> None:
        if len(self._match.game.keypad.queue) < LONGEST_QUEUE and self._begin_move():
            self._match.press(key)

    def place_peg(self, slot: int, digit: str | None) -> None:
        if slot < self._match.game.rules.rows and self._begin_move():
            self._match.pegs.place(slot, digit)

    def clear(self) -> None:
        if self._begin_move():
            self._match.pegs.clear()

    def take_back(self) -> None:
        if self._begin_move():
            self._match.pegs.take_back()

    def fill_next(self, digit: str) -> None:
        if self._begin_move():
            self._match.pegs.fill_next(digit)

    def move_cursor(self, step: int) -> None:
        self.cursor = ((self.cursor or 0) + step) % self._match.game.rules.rows

    def turn_peg(self, step: int) -> None:
        """Change the peg under the cursor for the next digit up or down."""
        symbols, self.cursor = self._match.game.rules.symbols, self.cursor or 0
        peg = self._match.pegs.slots[self.cursor]
        index = symbols.index(peg) + step if peg in tuple(symbols) else min(step, 0)
        self.place_peg(self.cursor, symbols[index % len(symbols)])

    def ask_for_hint(self) -> None:
        self._live.hint.land()
        self._live.hint.wanted = self._begin_move()

    def confirm(self) -> None:
        self._live.hint.land()
        if self._begin_move():
            self.cursor = None
            try:
                self._live.confirm()
            except ValueError as error:  # The solver's secret breaks the rules.
                self._context.notices.say(explain(error))

    def _begin_move(self) -> bool:
        """Make way for a move of the player's, or say why there can be none."""
        if (refusal := self.refusal) is not None:
            self._context.notices.say(refusal)
            return False
        self._live.hint.cancel()
        self._live.driver.leave_past()
        return True
