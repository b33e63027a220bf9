"""The pygame window."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# The click that gives the window focus should also count as a click.
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
