"""Calls the solver on another thread, so that drawing never waits for it."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar, TypeVarTuple

Answer = TypeVar("Answer")
Arguments = TypeVarTuple("Arguments")

_THREAD_NAME = "solver"


def wait_for_calls(seconds: float = 10) -> None:
    """Give each call that is under way this long to finish."""
    for thread in threading.enumerate():
        if thread.name == _THREAD_NAME:
            thread.join(seconds)


class BackgroundCall(Generic[Answer]):
    """Works on one question at a time. Ask again each frame, until the answer comes."""

    def __init__(self, in_background: bool = True) -> None:
        self._in_background = in_background
        self._asked: tuple[object, ...] | None = None
        self._answer: Future[Answer] = Future()
        self._seconds = 0.0

    @property
    def running(self) -> bool:
        return self._asked is not None and not self._answer.done()

    def ask(
        self, question: Callable[[*Arguments], Answer], *arguments: *Arguments
    ) -> Answer | None:
        """`question(*arguments)`, or None for not yet. What it raises is raised here."""
        if self._asked != (question, *arguments):
            if self.running:
                return None
            self._asked, self._answer, self._seconds = (question, *arguments), Future(), 0.0
            if self._in_background:
                # A daemon, so that Ctrl-C never has to wait for a search.
                threading.Thread(None, self._call, _THREAD_NAME, self._asked, daemon=True).start()
            else:
                self._call(question, *arguments)
        if not self._answer.done():
            return None
        if self._answer.exception():
            self._asked = None  # The caller may put the cause right, and ask again.
        return self._answer.result()

    def take_seconds(self) -> float:
        """What the last answer cost, the first time this is called for it."""
        seconds, self._seconds = self._seconds, 0.0
        return seconds

    def _call(self, question: Callable[[*Arguments], Answer], *arguments: *Arguments) -> None:
        start = time.perf_counter()
        try:
            answer = question(*arguments)
        except Exception as error:
            self._answer.set_exception(error)
        else:
            self._seconds = time.perf_counter() - start
            self._answer.set_result(answer)
