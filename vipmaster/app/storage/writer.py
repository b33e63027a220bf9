"""Writes the files that are kept between starts, off the drawing thread."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

from vipmaster.support.text import explain


class BackgroundWriter:
    """Runs jobs in order on one thread. Of those waiting for one file, only the latest runs."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._waiting: dict[Path, Callable[[], None]] = {}
        self._failed: set[Path] = set()
        self.problems: deque[str] = deque()  # Once for each file, until it is written again.

    def submit(self, path: Path, job: Callable[[], None]) -> None:
        self._waiting[path] = job
        self._thread.submit(self._run, path)

    def wait(self) -> None:
        """Return once the jobs submitted so far have run."""
        self._thread.submit(lambda: None).result()

    def close(self) -> None:
        """Run the jobs that are waiting, and end the thread."""
        self._thread.shutdown()

    def _run(self, path: Path) -> None:
        if job := self._waiting.pop(path, None):
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                job()
                self._failed.discard(path)
            except OSError as error:
                if path not in self._failed:
                    self._failed.add(path)
                    self.problems.append(explain(error))


def set_aside(path: Path) -> Path:
    """Give a file that cannot be read a name under which nothing will overwrite it."""
    names = (path.with_name(f"{path.name}.set-aside-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
