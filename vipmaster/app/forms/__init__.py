"""The forms on which the player chooses a new game, a duel, or a program's options."""
