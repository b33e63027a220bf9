"""Makes users' text and errors safe to show."""

from contextlib import suppress


def printable(text: str) -> str:
    """`text` with its control characters escaped, so that a terminal does not act on them."""
    with suppress(UnicodeError):  # In an ASCII locale, a name's accents come as escaped bytes.
        text = text.encode(errors="surrogateescape").decode()
    return "".join(
        char if char.isprintable() or char in "\n\t\xa0" else ascii(char)[1:-1] for char in text
    )


def one_line(text: str) -> str:
    """`text` made printable and kept on one line, since a file's name may hold a line break."""
    return printable(text).replace("\n", "\\n")


def explain(error: Exception) -> str:
    """The error as a message for a person: no errno, and safe to show."""
    if isinstance(error, OSError) and error.strerror:
        place = f"{error.filename}: " if error.filename else ""
        return one_line(f"{place}{error.strerror.lower()}")
    return printable(str(error))
