"""Calls the solver on another thread, so that drawing never waits for it."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from vipmaster.game.board import Turns

Answer = TypeVar("Answer")
Question = Callable[[Turns], Answer]


class BackgroundCall(Generic[Answer]):
    """Works on one question at a time. Ask again each frame, until the answer comes."""

    def __init__(self, in_background: bool = True) -> None:
        self._in_background = in_background
        self._asked: tuple[Question[Answer], Turns] | None = None
        self._answer: Future[Answer] = Future()
        self._thread: threading.Thread | None = None
        self._seconds = 0.0

    @property
    def running(self) -> bool:
        return self._asked is not None and not self._answer.done()

    def ask(self, question: Question[Answer], turns: Turns) -> Answer | None:
        """`question(turns)`, or None for not yet. What it raises is raised here."""
        if self._asked != (question, turns):
            if self.running:
                return None
            self._asked, self._answer, self._seconds = (question, turns), Future(), 0.0
            if self._in_background:
                # A daemon, so that Ctrl-C never has to wait for a search.
                self._thread = threading.Thread(target=self._call, args=self._asked, daemon=True)
                self._thread.start()
            else:
                self._call(question, turns)
        return self._answer.result() if self._answer.done() else None

    def take_seconds(self) -> float:
        """What the last answer cost, the first time this is called for it."""
        seconds, self._seconds = self._seconds, 0.0
        return seconds

    def wait(self, seconds: float) -> None:
        if self._thread:
            self._thread.join(seconds)

    def _call(self, question: Question[Answer], turns: Turns) -> None:
        start = time.perf_counter()
        try:
            answer = question(turns)
        except Exception as error:
            self._answer.set_exception(error)
        else:
            self._seconds = time.perf_counter() - start
            self._answer.set_result(answer)
