"""The words of the help's page of strategy and history."""

from vipmaster.app.session import Session

_PARAGRAPHS = {"strategy": 5, "history": 4}


def lesson(session: Session) -> list[tuple[str, list[str]]]:
    """The heading and the paragraphs of each part."""
    texts, key = session.texts, session.settings.keys.label("review")
    return [
        (
            texts(f"lesson.{part}"),
            [texts(f"lesson.{part}_{number}", review=key) for number in range(1, count + 1)],
        )
        for part, count in _PARAGRAPHS.items()
    ]
