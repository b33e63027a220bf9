"""A sitting at the table, in real time. The window and the terminal both show one of these."""

import random
from collections.abc import Callable

from vipmaster.app.background import BackgroundCall, Turns
from vipmaster.app.hint import Hint
from vipmaster.app.logs import log_candidates, log_game
from vipmaster.app.notices import Notices
from vipmaster.app.pace import INSTANT, STEADY, FrameClock
from vipmaster.config.settings import Settings
from vipmaster.config.texts import Texts
from vipmaster.game.cartridge import Cartridge
from vipmaster.game.dealing import SEEDS
from vipmaster.game.duel import Terms
from vipmaster.game.game import Game
from vipmaster.game.match import Match
from vipmaster.game.record import Record
from vipmaster.solver import Solver, StrategyError
from vipmaster.support.text import explain
from vipmaster.ui.fingers import Fingers
from vipmaster.vip import FRAME_RATE, Fault

FALLBACK_STRATEGY = "knuth"


class Session:
    """Runs the table against the clock: the VIP, the solver, hints and the duel's rounds.

    With `in_background` off the solver thinks in the caller's thread, and the
    same seed always gives the same game, frame for frame.
    """

    def __init__(
        self, table: Match, settings: Settings, texts: Texts, in_background: bool = True
    ) -> None:
        self.settings = settings
        self.texts = texts
        self.notices = Notices()
        self.hint = Hint(settings.animation.hint_peg, in_background)
        self.pace = STEADY if settings.animation.solver_key else INSTANT
        self.muted = False
        self.fault = ""  # Why the machine has stopped, if it has.
        self.left_behind: Match | None = None  # An unfinished game that can be resumed.
        self.solver: Solver | None = None
        self._guesser: BackgroundCall[str] = BackgroundCall(in_background)
        self._counter: BackgroundCall[int] = BackgroundCall(in_background)
        self._clock = FrameClock()
        self._seeds = random.Random(table.game.seed)
        self._take_seat(table)

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def thinking(self) -> bool:
        return self._guesser.thinking

    @property
    def buzzing(self) -> bool:
        silent = self.muted or self.paused or self.fault or self._speed > 1
        return self.game.machine.buzzing and not silent

    @property
    def summary_due(self) -> bool:
        """Whether a duel's summary is up: after the reveal has had its moment, until dismissed."""
        waited = self._seconds_over >= self.settings.animation.reveal
        return self.table.stage == "summary" and waited and not self.summary_dismissed

    @property
    def duel_closed(self) -> bool:
        """Whether a duel is over, and its last summary has been seen."""
        return bool(self.table.duel and self.table.duel.over and self.summary_dismissed)

    def sit(self, table: Match) -> None:
        """Move to another table. If this one is unfinished, it is kept to come back to."""
        if self.table.in_progress:
            self.left_behind = self.table
        elif table is self.left_behind:
            self.left_behind = None
        self._take_seat(table)

    def deal(self, cartridge: Cartridge) -> None:
        self.sit(Match(Game(cartridge, self._seeds.randrange(SEEDS)), self.table.strategy))

    def start_duel(
        self, cartridge: Cartridge, strategy: str, terms: Terms, seed: int | None = None
    ) -> None:
        seed = self._seeds.randrange(SEEDS) if seed is None else seed
        self.sit(Match.for_duel(cartridge, strategy, terms, seed))

    def hand_over(self, to_solver: bool) -> None:
        """Give the solver the keypad, or take it back."""
        if self.game.rules is None:
            raise ValueError(self.texts("notice.not_mastermind"))
        if self.table.mid_duel:
            raise ValueError(self.texts("notice.not_in_duel"))
        self.table.solver_on = to_solver
        self.table.pegs.loose.clear()
        self.follow_table()

    def dismiss_summary(self) -> None:
        self.summary_dismissed = True
        self.table.next_round()
        self.follow_table()

    def follow_table(self) -> None:
        """Catch up with a new round, or with the keypad changing hands."""
        if self.game is not self._followed:
            self._greet_game()
        self.game.adviser = self._advise if self.table.solver_on else None

    def advance(self, seconds: float) -> None:
        """Let this much of the host's time pass."""
        self.notices.advance(seconds)
        if self.table.reopen_round():
            self.summary_dismissed, self._seconds_over = False, 0.0
        try:
            if self.solver:
                self.hint.advance(seconds, self.table, self.solver)
            if not self.paused and not self.fault:
                self._run(seconds)
        except Fault as fault:
            self.fault = explain(fault)
        except ValueError as error:
            self._solver_failed(error)
        self._count_candidates()

    def settle(self, seconds: float = 0.0) -> None:
        """Run a Mastermind at full speed until it needs the player, who has taken `seconds`."""
        if self.table.stage == "round":
            self.table.effort.seconds += seconds
        self.game.run_until_idle()
        self._count_candidates()
        if self.game.board.over:
            self._wind_up()

    def _solver_failed(self, error: ValueError) -> None:
        """The game is kept. A duel cannot go on without its solver, so there Knuth steps in."""
        self.hint.cancel()
        if self.table.duel and self.table.solver_on and isinstance(error, StrategyError):
            self._fall_back(error)
        else:
            self.table.solver_on = False
            self.notices.say(explain(error))
        self.follow_table()

    def close(self) -> None:
        for thinker in (self._guesser, self._counter, self.hint.thinker):
            thinker.wait(10)

    def _take_seat(self, table: Match) -> None:
        self.table = table
        self.paused = False
        self._greet_game()
        self.follow_table()

    def _greet_game(self) -> None:
        game = self._followed = self.game
        self.run_frame: Callable[[], None] = self._run_frame  # A debugger puts its own here.
        self.fingers = Fingers(game.machine, game.machine.keys_down - {game.typist.held})
        self.fault = ""
        self.replaying = False  # Whether a debugger has taken the game into its past.
        self.candidates: int | None = None
        self.summary_dismissed = False
        self._counted: Turns | None = None
        self._logged = game.board.over
        self._seconds_over = 0.0
        self.notices.clear()
        self.hint.cancel()
        try:
            self._choose_solver()
        except StrategyError as error:
            self._fall_back(error)

    def _choose_solver(self) -> None:
        rules, strategy = self.game.rules, self.table.strategy
        if not self.solver or (self.solver.rules, self.solver.strategy) != (rules, strategy):
            self.solver = Solver(rules, strategy) if rules else None

    def _fall_back(self, error: StrategyError) -> None:
        self.notices.queue(self.texts("notice.fallback", problem=explain(error)))
        self.table.strategy = FALLBACK_STRATEGY
        self._choose_solver()

    @property
    def _speed(self) -> int:
        hurry = self.table.solver_on and not self.game.board.over and not self.thinking
        return self.pace.speed if hurry else 1

    def _run(self, seconds: float) -> None:
        pause = self.pace.pause * self.settings.animation.solver_key
        self.game.solver_pause = round(pause * FRAME_RATE)
        speed = self._speed
        for _ in range(self._clock.frames_in(seconds) * speed):
            self.run_frame()
            if self.paused or self._speed != speed:
                break
        if self.game.board.over:
            self._wind_up()
            self._linger(seconds)
        elif self.table.stage == "round":
            self.table.effort.seconds += seconds

    def _run_frame(self) -> None:
        self.fingers.tick()
        self.game.run_frame()

    def _wind_up(self) -> None:
        table, duel = self.table, self.table.duel
        if not self._logged:
            self._logged = True
            self._count_candidates()
            log_game(self.game, table.strategy if table.solver_on else "the player")
        if duel and duel.stage == "round" and self.solver:
            duel.finish_round(Record.of(self.game, self.solver), table.effort)

    def _linger(self, seconds: float) -> None:
        duel, animation = self.table.duel, self.settings.animation
        self._seconds_over += seconds
        if duel and duel.terms.autoplay and self.summary_due:
            # The last summary has more to read, and stays twice as long.
            shown = self._seconds_over - animation.reveal
            if shown >= animation.summary * len(duel.rounds):
                self.dismiss_summary()

    def _advise(self, turns: Turns) -> str | None:
        if self.solver is None:
            return None
        guess = self._guesser.ask(self.solver.next_guess, turns)
        if guess is not None:
            self.table.effort.thinking_seconds += self._guesser.take_seconds()
        return guess

    def _count_candidates(self) -> None:
        turns = self.game.board.turns
        if self.solver is None or turns == self._counted:
            return
        try:
            self.candidates = self._counter.ask(self.solver.count, turns)
        except ValueError:  # Only a debugger, by rewriting the game, brings such replies about.
            self.candidates = 0
        if self.candidates is not None:
            if self.candidates:
                log_candidates(self.solver, turns, already=len(self._counted or ()))
            self._counted = turns
