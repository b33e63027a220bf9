"""Notices when a program's files have been saved."""

from collections.abc import Hashable, Sequence
from pathlib import Path

SECONDS_BETWEEN_LOOKS = 0.05
# An editor that saves by renaming leaves no file for a moment, which is no reason to complain.
_LOOKS_FOR_A_MISSING_FILE = 40


class FileWatcher:
    """Notices when files have been saved.

    It looks the files up by name each time, so it follows a file that is replaced by another.
    """

    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._seconds = 0.0
        self._reported: object = None  # Unknown at first: they may have changed since being read.
        self._seen: object = None
        self._looks_unchanged = 0

    def has_news(self, seconds: float) -> bool:
        """Whether the files may have changed, and have since stayed as they are for a look."""
        self._seconds += seconds
        if not self._paths or self._seconds < SECONDS_BETWEEN_LOOKS:
            return False
        self._seconds, stamps = 0.0, stamps_of(self._paths)
        self._looks_unchanged = self._looks_unchanged + 1 if stamps == self._seen else 0
        self._seen = stamps
        needed = 1 if all(stamps) else _LOOKS_FOR_A_MISSING_FILE
        if stamps == self._reported or self._looks_unchanged < needed:
            return False
        self._reported = stamps
        return True


def stamps_of(paths: Sequence[Path]) -> list[Hashable]:
    return [*map(_stamp, paths)]


def _stamp(path: Path) -> Hashable:
    """What changes when the file is saved. An empty file is as good as missing: it is mid-save."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size and (
        status.st_ino,
        status.st_size,
        status.st_mtime_ns,
        status.st_ctime_ns,
    )
