"""Reads `#pragma display 64x64`, which names a source's display and is a comment to Octo."""

import re
from collections.abc import Sequence

from vipmaster.octo.assembly.errors import AssemblyError
from vipmaster.octo.assembly.tokens import Token
from vipmaster.octo.source import Source
from vipmaster.vip.model import ONE_PAGE, Model, model_for

_PRAGMA = re.compile(r"#pragma[ \t]+display[ \t]+([^\s#]+)", re.IGNORECASE)


def pragma_for(model: Model) -> str:
    return f"#pragma display {model.display}"


def target_model(sources: Sequence[Source], display: str | None) -> Model:
    """The model that `display` and the sources' pragmas agree on."""
    model = None if display is None else model_for(display)
    for source in sources:
        for match in _PRAGMA.finditer(source.text):
            start = match.start()
            if source.text[source.text.rfind("\n", 0, start) + 1 : start].strip():
                continue  # It is only mentioned, in a string or after something else.
            try:
                named = model_for(match[1])
                if model not in (None, named):
                    raise ValueError(f"this source is for the {named.display} display only")
            except ValueError as error:
                line = source.text.count("\n", 0, start) + 1
                token = Token(match[1], source, line, match.start(1))
                raise AssemblyError.at(token, str(error)) from None
            model = named
    return model or ONE_PAGE
