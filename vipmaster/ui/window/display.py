"""StartOptions a window that someone can see."""

import warnings

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # pygame 2.6 imports pkg_resources, which protests.
    import pygame

from vipmaster.ui.window.geometry import SMALLEST_PAGE

# SDL falls back to these without a word when there is no display.
_UNSEEN_DRIVERS = ("dummy", "offscreen", "evdev")


def can_show_a_window() -> bool:
    try:
        pygame.display.init()
    except pygame.error:
        return False
    if pygame.display.get_driver() in _UNSEEN_DRIVERS:
        pygame.display.quit()
        return False
    return True


def open_window(caption: str, icon: pygame.Surface) -> None:
    pygame.display.init()
    pygame.font.init()
    width, height = pygame.display.get_desktop_sizes()[0]
    fit = min(1, width / SMALLEST_PAGE.width, height / SMALLEST_PAGE.height)
    pygame.display.set_caption(caption)
    pygame.display.set_icon(icon)
    pygame.display.set_mode(
        (int(SMALLEST_PAGE.width * fit), int(SMALLEST_PAGE.height * fit)), pygame.RESIZABLE
    )
