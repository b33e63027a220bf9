"""The cards that open over the game."""
