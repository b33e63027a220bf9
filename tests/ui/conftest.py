import pygame
import pytest

from tests.game.playing import table_with
from tests.ui.user import User
from vipmaster.ui.folders import settings_file
from vipmaster.ui.session import Session
from vipmaster.ui.settings import load_settings
from vipmaster.ui.texts import Texts
from vipmaster.ui.window.display import open_window


@pytest.fixture
def settings_from():
    def load(text):
        settings_file().write_text(text, encoding="utf-8")
        return load_settings()

    return load


@pytest.fixture
def seat(settings_from):
    """Starts a session, by default at a four-digit game whose secret is 3632."""
    sessions = []

    def seat(table=None, settings="", in_background=False):
        table = table or table_with("3632")
        sessions.append(Session(table, settings_from(settings), Texts(), in_background))
        return sessions[-1]

    yield seat
    for session in sessions:
        session.close()


@pytest.fixture
def screen():
    open_window("test", pygame.Surface((1, 1)))
    yield pygame.display.set_mode((1280, 720))
    pygame.quit()


@pytest.fixture
def user(screen, seat):
    return User(seat())
