"""Asking where to save, or what to load."""

from datetime import datetime
from pathlib import Path

from vipmaster.app.line_editor import LineEditor
from vipmaster.app.session import Session
from vipmaster.config.folders import saves_folder, user_path
from vipmaster.support.text import explain, printable


class FilePrompt:
    """A name to type, or to pick among the saved games. A name with a slash is a path."""

    def __init__(self, session: Session, saving: bool) -> None:
        self._session = session
        self._saving = saving
        self._saves = _saved_games()
        self._picked = -1
        self._may_replace: Path | None = None
        self.texts = session.texts
        self.action = "save" if saving else "load"
        self.title = self.texts(f"file.{self.action}")
        self.message = ""
        self.line = LineEditor(f"{datetime.now():%Y-%m-%d %H.%M.%S}" if saving else "")
        if self._saves and not saving:
            self.pick(self._saves[0])

    @property
    def where(self) -> str:
        if not self._saves:
            return self.texts("file.none")
        return self.texts("file.folder", folder=printable(str(saves_folder())))

    def visible(self, room: int) -> list[Path]:
        """As many saved games as there is room for, the picked one among them."""
        first = max(self._picked + 1 - room, 0)
        return self._saves[first : first + room]

    def name_of(self, path: Path) -> str:
        return printable(path.stem).replace("\n", " ")

    def pick(self, path: Path) -> None:
        self._picked = self._saves.index(path)
        self.line = LineEditor(self.name_of(path))

    def key(self, name: str) -> bool:
        """Take a key. False once the prompt is done with."""
        if name == "enter":
            return not self.submit()
        if name in ("up", "down") and self._saves:
            index = self._picked + (1 if name == "down" else -1)
            self.pick(self._saves[min(max(index, 0), len(self._saves) - 1)])
        else:
            self.line.key(name)
        self.message = ""
        return name != "escape"

    def submit(self) -> bool:
        """Save or load. If that cannot be done, `message` says why."""
        name = self.line.text.strip().strip("\"'")  # File managers quote a copied path.
        if not name:
            return False
        try:
            path = self._path_of(name)
            if not self._saving:
                self._session.load(path if path.exists() else user_path(name, Path()))
            elif path.exists() and path != self._may_replace:
                self._may_replace = path
                self.message = self.texts("file.replace", name=self.name_of(path))
                return False
            else:
                self._session.save(path)
        except (OSError, ValueError) as error:
            self.message = explain(error)
            return False
        return True

    def _path_of(self, name: str) -> Path:
        if self._picked >= 0 and name == self.name_of(self._saves[self._picked]):
            return self._saves[self._picked]
        base = saves_folder() if Path(name).name == name else Path()
        return user_path(name if name.lower().endswith(".json") else f"{name}.json", base)


def _saved_games() -> list[Path]:
    """The newest first."""
    try:
        paths = [path for path in saves_folder().glob("*.json") if path.is_file()]
        return sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)
    except OSError:
        return []
