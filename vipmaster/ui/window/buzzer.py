"""Plays the VIP's tone."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pygame

TONE_HZ = 1400
SAMPLE_RATE = 44_100
_FADE_MS = 8


class Buzzer:
    """Plays the VIP's tone. With no sound device it is silent, and not `available`."""

    def __init__(self, volume: float) -> None:
        self._sounding = False
        self._tone: pygame.mixer.Sound | None = None
        try:
            with _standard_error_hushed():
                pygame.mixer.init(SAMPLE_RATE, -16, 1, 512, allowedchanges=0)
        except (pygame.error, NotImplementedError, OSError):
            return
        # A tenth of a second holds a whole number of waves, so it loops with no click.
        phase = 2 * np.pi * TONE_HZ * np.arange(SAMPLE_RATE // 10) / SAMPLE_RATE
        soft_square = np.sin(phase) + np.sin(3 * phase) / 5
        self._tone = pygame.mixer.Sound(buffer=(soft_square * 8000).astype(np.int16).tobytes())
        self._tone.set_volume(volume / 100)

    @property
    def available(self) -> bool:
        return self._tone is not None

    def sound(self, on: bool) -> None:
        if self._tone and on != self._sounding:
            self._sounding = on
            if on:
                self._tone.play(loops=-1)
            else:
                self._tone.fadeout(_FADE_MS)


@contextmanager
def _standard_error_hushed() -> Iterator[None]:
    """ALSA writes eight lines about a missing sound card straight to the descriptor."""
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
