"""Everything on the table: the game, its loose pegs, and the duel it may be a round of."""

from dataclasses import replace
from typing import Self

from vipmaster.game.board import ERASE_KEY
from vipmaster.game.cartridge import Cartridge
from vipmaster.game.duel import Duel, Effort, Stage, Terms
from vipmaster.game.game import Game
from vipmaster.game.pegs import PegRow


class Match:
    """This is what a saved game holds. It has no clock and no screen of its own."""

    def __init__(self, game: Game, strategy: str, duel: Duel | None = None) -> None:
        self.strategy = strategy
        self.duel = duel
        self._lay(game)

    def _lay(self, game: Game) -> None:
        self.game = game
        self.pegs = PegRow(game)
        self.effort = Effort()
        self.solver_on = False

    @classmethod
    def for_duel(cls, cartridge: Cartridge, strategy: str, terms: Terms, seed: int) -> Self:
        rules = cartridge.require_rules()
        if terms.secret is not None:
            rules.check_secret(terms.secret)
        table = cls(Game(cartridge, seed), strategy, Duel(terms, seed))
        table.next_round()
        return table

    @property
    def stage(self) -> Stage:
        return self.duel.stage if self.duel else "round"

    @property
    def mid_duel(self) -> bool:
        return self.duel is not None and not self.duel.over

    @property
    def in_progress(self) -> bool:
        """Whether anything would be lost by leaving now."""
        begun = self.game.machine.key_log or self.game.typist.busy or self.pegs.loose
        if self.duel:
            return bool(begun or self.duel.rounds) and not self.duel.over
        return bool(begun) and not self.game.board.over

    @property
    def players_turn(self) -> bool:
        """Whether the open row is the player's to fill, with a guess or the solver's secret."""
        if self.game.rules is None or self.solver_on or self.game.board.over:
            return False
        return len(self.game.board.turns + self.game.outlook().unscored) < self.game.board.tries

    def next_round(self) -> None:
        """Go on with the duel, from a summary or from a secret just set."""
        if self.duel is None or self.duel.over:
            return
        cartridge = self.game.cartridge
        # While the secret is being set, an unused machine shows the empty board.
        self._lay(self.duel.next_game(cartridge) or Game(cartridge, self.duel.seed))
        solvers_round = self.duel.side == "machine" or self.duel.terms.autoplay
        self.solver_on = self.stage == "round" and solvers_round

    def reopen_round(self) -> bool:
        """If a debugger has gone back from the end of a duel's round, take its result back too."""
        if self.duel and self.stage == "summary" and not self.game.board.over:
            self.duel.rounds.pop()
            self.duel.stage = "round"
            return True
        return False

    def autoplay(self) -> None:
        """Have the solver take both sides for the rest of the duel."""
        if self.duel:
            self.duel.terms = replace(self.duel.terms, autoplay=True)
            if self.stage == "secret":
                self.next_round()
            self.solver_on |= self.stage == "round"
            self.pegs.loose.clear()

    def press(self, key: int) -> None:
        """A key of the player's, in a Mastermind."""
        if self.stage != "secret":
            self.pegs.press(key)
        elif key == ERASE_KEY:
            self.pegs.clear()
        elif f"{key:X}" in self.game.cartridge.require_rules().symbols:
            self.pegs.fill_next(str(key))

    def confirm(self) -> None:
        """Play the full row, or hide it as the solver's secret."""
        if self.duel is None or self.stage != "secret":
            self.pegs.confirm()
        elif self.pegs.full:
            code = "".join(filter(None, self.pegs.slots))
            self.duel.set_secret(self.game.cartridge.require_rules().check_secret(code))
            self.next_round()
