"""Saves a picture of the window among the user's files."""

from datetime import datetime
from itertools import count

from vipmaster.app.session import Session
from vipmaster.config.folders import screenshots_folder
from vipmaster.support.files import write_atomically
from vipmaster.support.text import explain, printable


def save_screenshot(session: Session, png: bytes) -> None:
    folder, stamp = screenshots_folder(), f"{datetime.now():%Y-%m-%d %H.%M.%S}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        paths = (folder / f"{stamp}{f' ({n})' if n > 1 else ''}.png" for n in count(1))
        write_atomically(path := next(path for path in paths if not path.exists()), png)
    except OSError as error:
        session.notices.say(explain(error))
    else:
        session.notices.say(session.texts("notice.saved", path=printable(str(path))), good=True)
