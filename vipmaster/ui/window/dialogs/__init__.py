"""The dialogs that open over the game."""
