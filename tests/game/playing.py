"""Short ways to set a game up and to play it."""

from functools import cache

from vipmaster.game.cartridge import Cartridge
from vipmaster.game.game import Game
from vipmaster.game.match import Match
from vipmaster.solver import Rules

FOUR, FIVE = Rules(4, 6), Rules(5, 8)

cartridge_for = cache(Cartridge.for_rules)


def typed(game, keys):
    game.type(int(key, 16) for key in keys.replace(" ", ""))
    game.run_until_idle()
    return game


def game_with(secret, keys="", rules=FOUR):
    return typed(Game(cartridge_for(rules), 0, secret), keys)


def match_with(secret, keys="", rules=FOUR):
    return Match(game_with(secret, keys, rules), "knuth")


def guesses_of(game):
    return [turn.guess for turn in game.board.turns]


def wins_side_by_side(theirs, ours, secret, chance, odds, keys):
    """Plays both games to the end with the same keys, and compares them at every key wait."""
    while not theirs.board.over:
        assert ours.machine.display() == theirs.machine.display()
        pressed = "F" + secret if chance.random() < odds else chance.choice(keys)
        typed(theirs, pressed)
        typed(ours, pressed)
    assert ours.machine.display() == theirs.machine.display()
    return ours.board.won
