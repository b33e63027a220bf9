"""A line of text being typed."""

LONGEST = 1000


class LineEditor:
    """Edits one line of text.

    It takes keys by the names that the settings use. The first key typed replaces a suggestion.
    """

    def __init__(self, suggestion: str = "") -> None:
        self.set(suggestion)
        self.suggested = bool(suggestion)

    def set(self, text: str) -> None:
        self.text, self.caret, self.suggested = text, len(text), False

    def key(self, name: str) -> None:
        if self.suggested and (len(name) == 1 or name in ("space", "backspace", "delete")):
            self.set("")
        self.suggested = False
        before, after = self.text[: self.caret], self.text[self.caret :]
        match name:
            case "backspace":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home":
                before, after = "", self.text
            case "end":
                before, after = self.text, ""
            case "ctrl+u":
                before = ""
            case "space":
                before += " "
            case _ if len(name) == 1 and name.isprintable():
                before += name
        if len(before + after) <= LONGEST:
            self.text, self.caret = before + after, len(before)
