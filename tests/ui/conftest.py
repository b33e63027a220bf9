import pygame
import pytest

from tests.ui.user import User
from vipmaster.ui.window.display import open_window


@pytest.fixture
def screen():
    open_window("test", pygame.Surface((1, 1)))
    yield pygame.display.set_mode((1280, 720))
    pygame.quit()


@pytest.fixture
def user(screen, new_session):
    return User(new_session())
