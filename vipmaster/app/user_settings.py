"""Reads the settings, with the keys that the actions have and the rules that the game allows."""

from pathlib import Path

from vipmaster.app.actions import DEFAULT_KEYS
from vipmaster.config import settings
from vipmaster.game.cartridge import check_playable


def load_settings(path: Path | None = None) -> settings.Settings:
    return settings.read_settings(DEFAULT_KEYS, check_playable, path)


def default_settings_text() -> str:
    """The commented defaults, as `vipmaster config --write` writes them."""
    return settings.defaults_text(DEFAULT_KEYS)
