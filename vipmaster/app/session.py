"""Holds the game that a front end shows, and switches to others."""

import random
from pathlib import Path

from vipmaster.app.context import Context
from vipmaster.app.debug_driver import DebugDriver
from vipmaster.app.live_match import LiveMatch
from vipmaster.app.live_program import LiveProgram
from vipmaster.app.preferences import Preferences
from vipmaster.config.settings import Settings
from vipmaster.config.texts import Texts
from vipmaster.game import saves
from vipmaster.game.cartridge import FIVE_DIGITS, FOUR_DIGITS, Cartridge
from vipmaster.game.dealing import SEEDS
from vipmaster.game.duel import Terms
from vipmaster.game.match import Match, Playable, start
from vipmaster.support.text import explain, printable


class Session:
    def __init__(
        self,
        playable: Playable,
        settings: Settings,
        texts: Texts,
        in_background: bool = True,
        strategy: str | None = None,
    ) -> None:
        self.settings, self.texts, self.preferences = settings, texts, Preferences(settings)
        self._context = Context(settings, texts, self.preferences, in_background)
        self.notices = self._context.notices
        self.live = self._live_for(playable)
        self.strategy = strategy or settings.strategy  # For the next game.
        self.left_behind: Playable | None = None  # An unfinished game that can be resumed.
        self.debugger_open = False
        self.closed = False
        self._seeds = random.Random(self.live.program.seed)
        self._last_played: dict[int, Cartridge] = {}  # By rows.

    @property
    def mastermind(self) -> LiveMatch | None:
        """The current program, if it is a Mastermind."""
        return self.live if isinstance(self.live, LiveMatch) else None

    def advance(self, seconds: float) -> None:
        """Let this much of the host's time pass."""
        self.notices.advance(seconds)
        self.live.advance(seconds)
        if driver := self.live.debug_driver:
            self._open_or_close_debugger(driver)

    def quit(self) -> None:
        self.closed = True

    def open(self, playable: Playable) -> None:
        """Switch to another game. If this one is unfinished, it is kept to come back to."""
        before = self.live
        if before.playable.in_progress:
            self.left_behind = before.playable
        elif playable is self.left_behind:
            self.left_behind = None
        self.notices.clear()
        self.live = self._live_for(playable)
        if before.debug_driver:
            is_same = before.program.cartridge is self.live.program.cartridge
            self.live.start_debugging(before.debug_driver if is_same else None)

    def deal(self, cartridge: Cartridge) -> None:
        self.open(start(cartridge, self.strategy, self._seeds.randrange(SEEDS)))

    def new_game(self) -> None:
        self.deal(self.live.program.cartridge)

    def switch_game(self) -> None:
        """Go between four rows and five, each with the rules or the ROM that it last had."""
        rules = self.live.program.cartridge.rules
        if rules:
            self._last_played[rules.rows] = self.live.program.cartridge
        wanted = FIVE_DIGITS if rules and rules.rows != FIVE_DIGITS.rows else FOUR_DIGITS
        self.deal(self._last_played.get(wanted.rows) or Cartridge.for_rules(wanted))

    def resume(self) -> None:
        if self.left_behind:
            self.open(self.left_behind)

    def start_duel(
        self, cartridge: Cartridge, strategy: str, terms: Terms, seed: int | None = None
    ) -> None:
        seed = self._seeds.randrange(SEEDS) if seed is None else seed
        self.open(Match.for_duel(cartridge, strategy, terms, seed))

    def toggle_solver(self) -> None:
        """Hand the keypad over or take it back. After the end, deal the solver a new game."""
        if self.mastermind and self.mastermind.game.board.over:
            self.new_game()
        if self.mastermind:
            self.mastermind.hand_over(not self.mastermind.match.solver_on)

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        saves.save(self.live.playable, path)
        self.notices.say(self.texts("notice.saved", path=printable(str(path))), good=True)

    def load(self, path: Path) -> None:
        """Open a saved game or a program. If that fails, the game in progress is untouched."""
        if saves.looks_like_save(path):
            self.open(saves.load(path))
        else:
            self.deal(Cartridge.from_file(path))
        self.notices.queue(self.texts("notice.loaded", path=printable(path.name)), good=True)

    def apply_skin(self, name: str) -> str:
        """Change the skin. If it cannot be read, use the default and return the notice given."""
        try:
            self.preferences.apply_skin(name)
        except (OSError, ValueError) as error:
            self.notices.queue(notice := self.texts("notice.skin_failed", problem=explain(error)))
            return notice
        return ""

    def next_skin(self) -> None:
        self.notices.clear()
        if not self.apply_skin(name := self.preferences.next_skin):
            self.notices.say(self.texts("notice.skin", name=printable(name)), good=True)

    def toggle_debugger(self) -> None:
        """Once opened, the debugger keeps driving, so that its breakpoints stay armed."""
        self.debugger_open = not self.debugger_open
        if not self.debugger_open:
            self.live.driver.resume()
        elif not self.live.debug_driver:
            self.live.start_debugging()

    def _open_or_close_debugger(self, driver: DebugDriver) -> None:
        """Open it at a stop. Close it on `quit`, or when it hides pegs that are needed."""
        needs_pegs = self.mastermind and self.mastermind.needs_pegs
        self.debugger_open |= driver.take_new_stop()
        if self.debugger_open and (driver.debugger.has_quit or needs_pegs):
            driver.debugger.has_quit = False
            self.toggle_debugger()

    def _live_for(self, playable: Playable) -> LiveProgram:
        if isinstance(playable, Match):
            return LiveMatch(playable, self._context)
        return LiveProgram(playable, self._context)
