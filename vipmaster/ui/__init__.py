"""The window and the terminal: drawing and events only."""
