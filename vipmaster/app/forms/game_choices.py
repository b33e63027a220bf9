"""The choices for a new solo game, and for a duel."""

from functools import partial

from vipmaster.app.forms.choices import Choices
from vipmaster.app.session import Session
from vipmaster.game.cartridge import FIVE_DIGITS, FOUR_DIGITS, Cartridge
from vipmaster.game.duel import Terms
from vipmaster.game.layout import MAX_TRIES, ROW_COUNTS
from vipmaster.solver import Rules, strategy_names
from vipmaster.support.text import explain
from vipmaster.vip.model import ONE_PAGE, TWO_PAGE


class _RulesChoices(Choices):
    """The rows for the rules, which the forms for a new game and a new duel both start with."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        rules = session.live.program.cartridge.rules or session.settings.rules
        self.add("rows", ROW_COUNTS, rules.rows)
        self.add("digits", range(2, 11), rules.digits)
        self.add("tries", range(1, MAX_TRIES + 1), rules.tries)
        self.add("repeats", (True, False), rules.repeats)

    @property
    def objection(self) -> str:
        try:
            self._check(self._rules())
        except ValueError as error:
            return explain(error)
        return ""

    def label(self, name: str) -> str:
        return self.texts(f"setup.{name}")

    def shown(self, name: str) -> str:
        if name != "digits":
            return super().shown(name)
        symbols = Rules(digits=self.chosen[name]).symbols
        return self.texts("setup.range", count=len(symbols), lowest=symbols[0], highest=symbols[-1])

    def _rules(self) -> Rules:
        return Rules(*(self.chosen[name] for name in ("rows", "digits", "tries", "repeats")))

    def _check(self, rules: Rules) -> None:
        """Raise a ValueError if the other choices do not go with these rules."""


class SoloChoices(_RulesChoices):
    section = "new_game"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.add("layout", (TWO_PAGE.display, ONE_PAGE.display), session.layout.display)
        self.add("strategy", strategy_names(), session.strategy)
        self.shortcuts = {
            "new_game.lindley_4": partial(self._deal, FOUR_DIGITS, session.layout.display),
            "new_game.lindley_5": partial(self._deal, FIVE_DIGITS, TWO_PAGE.display),
        }

    def available(self, name: str) -> bool:
        return name != "layout" or self.chosen["rows"] == FIVE_DIGITS.rows

    def shown(self, name: str) -> str:
        if name != "layout":
            return super().shown(name)
        return self.texts(f"layout.{self.chosen[name]}" if self.available(name) else "layout.one")

    def accept(self) -> None:
        self._deal(self._rules(), self.chosen["layout"])

    def _deal(self, rules: Rules, display: str) -> None:
        session = self.session
        session.strategy = self.chosen["strategy"]
        if display != session.layout.display:
            session.layout.choose(display)
        session.deal(session.layout.cartridge_for(rules))
        session.layout.explain_fallback(session.live.program.cartridge)


class DuelChoices(_RulesChoices):
    """The form for a new duel.

    `terms` are the command line's, which also fixes the solver's secret and the seed.
    """

    section = "setup"
    offers_load = True

    def __init__(self, session: Session, terms: Terms | None = None) -> None:
        super().__init__(session)
        match = session.mastermind and session.mastermind.match
        self._secret = terms.secret if terms else None
        self._seed = session.live.program.seed if terms else None
        terms = terms or (match.duel.terms if match and match.duel else Terms())
        self.add("first", ("you", "machine"), terms.first)
        self.add("same_code", (False, True), terms.same_code)
        self.add("strategy", strategy_names(), match.strategy if match else session.strategy)
        self.add("autoplay", (False, True), terms.autoplay)

    def available(self, name: str) -> bool:
        return name != "same_code" or self.chosen["first"] == "you"

    def change(self, name: str, step: int) -> None:
        super().change(name, step)
        self.chosen["same_code"] &= self.available("same_code")

    def shown(self, name: str) -> str:
        if not self.available(name):
            return self.texts("setup.only_first")
        return self.texts(f"side.{self.chosen[name]}") if name == "first" else super().shown(name)

    def accept(self) -> None:
        chosen = self.chosen
        terms = Terms(chosen["first"], chosen["same_code"], chosen["autoplay"], self._secret)
        self.session.start_duel(self._cartridge(), chosen["strategy"], terms, self._seed)

    def _cartridge(self) -> Cartridge:
        rules, current = self._rules(), self.session.live.program.cartridge
        return current if rules == current.rules else self.session.layout.cartridge_for(rules)

    def _check(self, rules: Rules) -> None:
        if self._secret:
            rules.check_secret(self._secret)
