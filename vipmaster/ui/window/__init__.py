"""The pygame window."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# Without this, Windows draws the window small and stretches it on a dense screen.
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
# The click that gives the window focus should also count as a click.
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
