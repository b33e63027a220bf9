"""The state of a session in words, for the window and the terminal alike."""

from vipmaster.app.session import Session
from vipmaster.config.texts import Texts
from vipmaster.game.duel import Duel, Round

# The controls that the help lists, in its order.
_FOR_MASTERMIND = (
    *("new_game", "switch_game", "solver", "pace", "hint", "confirm", "previous_slot"),
    *("next_peg", "remove_peg", "duel", "pause", "mute", "save", "load", "debugger", "quit"),
)
_FOR_ANY_PROGRAM = ("switch_game", "duel", "pause", "mute", "save", "load", "debugger", "quit")
_NO_FIGURE = "-"


def title(session: Session) -> str:
    texts, game, duel = session.texts, session.game, session.table.duel
    parts = [game.cartridge.name]
    if game.rules:
        name = "title.game" if game.rules.repeats else "title.game_no_repeats"
        parts.append(texts(name, **_about_rules(session)))
    if duel:
        parts.append(texts("title.duel", round=len(duel.rounds) + (duel.stage != "summary")))
    return " · ".join(filter(None, parts))


def status(session: Session) -> str:
    if session.fault:
        return session.texts("status.fault")
    if session.game.rules is None:
        return session.texts("status.program_paused" if session.paused else "status.running")
    text = _progress(session)
    return session.texts("status.paused", status=text) if session.paused else text


def _progress(session: Session) -> str:
    texts, table, board = session.texts, session.table, session.game.board
    if table.stage == "secret":
        return texts("status.set_secret")
    if board.over:
        winner = "status.solver_won" if table.solver_on else "status.you_won"
        name = winner if board.won else "status.lost"
        return texts(name, secret=board.secret, number=len(board.turns))
    if table.solver_on:
        name = "status.solver_thinking" if session.thinking else "status.solver_try"
    else:
        name = "status.hint_thinking" if session.hint.wanted else "status.your_try"
    return texts(name, number=min(len(board.turns) + 1, board.tries), tries=board.tries)


def candidates(session: Session) -> str:
    """How many secrets are left, or nothing where that would not be news or not be fair."""
    count, table = session.candidates, session.table
    if count is None or session.game.board.over or (table.duel and not table.solver_on):
        return ""
    name = "status.one_candidate" if count == 1 else "status.candidates"
    return session.texts(name, count=f"{count:,}")


def guidance(session: Session) -> str:
    """What the player can do next, unless there is more pressing news."""
    texts, table, keys = session.texts, session.table, session.settings.keys
    if news := session.notices.current or session.fault:
        return news
    if session.replaying:
        return texts("guide.replaying")
    if session.game.rules is None:
        return texts("guide.grid")
    if table.stage == "secret":
        return texts("guide.secret_keys", key=keys.label("confirm"), **_about_rules(session))
    if table.mid_duel and (table.solver_on or session.game.board.over):
        return texts("guide.strategy", strategy=table.strategy) if table.solver_on else ""
    if session.game.board.over:
        return texts("guide.again", key=keys.label("new_game"))
    if table.solver_on:
        return texts("guide.solver", strategy=table.strategy, key=keys.label("solver"))
    if table.pegs.full:
        return texts("guide.confirm", confirm=keys.label("confirm"), clear=keys.label("clear"))
    return texts("guide.type", **_about_rules(session))


def banner_secret(session: Session) -> str | None:
    """The secret to show while the solver is looking for it."""
    duel = session.table.duel
    solvers_round = duel and duel.stage == "round" and duel.side == "machine"
    return duel.solvers_secret if duel and solvers_round else None


def control_label(session: Session, action: str) -> str:
    if action == "new_game" and session.game.rules is None:
        return session.texts("control.restart")
    return session.texts(f"control.{action}", pace=session.texts(f"pace.{session.pace.name}"))


def key_help(session: Session) -> dict[str, tuple[str, str]]:
    """For each control that this program has a use for, its key and what it does."""
    texts, keys, is_mastermind = session.texts, session.settings.keys, bool(session.game.rules)
    actions = _FOR_MASTERMIND if is_mastermind else _FOR_ANY_PROGRAM
    restart = {} if is_mastermind else {"new_game": texts("help.restart")}
    meanings = restart | {action: texts(f"help.{action}") for action in actions}
    return {action: (keys.label(action), meaning) for action, meaning in meanings.items()}


def verdict(texts: Texts, duel: Duel) -> str:
    return texts(f"summary.{duel.winner}") if duel.over else texts("summary.round")


def statistics(texts: Texts, duel: Duel, tries_allowed: int) -> list[tuple[str, ...]]:
    """A table with a heading, and a column for each round played."""
    labels = ("secret", "tries", "efficiency", "hints", "duration", "thinking")
    columns = [_figures(texts, round, tries_allowed) for round in duel.rounds]
    rows = zip(("", *(texts(f"summary.{label}") for label in labels)), *columns, strict=True)
    return [row for row in rows if set(row[1:]) != {_NO_FIGURE}]


def _figures(texts: Texts, round: Round, tries_allowed: int) -> tuple[str, ...]:
    record, effort = round.record, round.effort
    minutes, seconds = divmod(int(effort.seconds), 60)
    mean = texts(
        "summary.milliseconds", value=f"{1000 * effort.thinking_seconds / record.tries:.1f}"
    )
    return (
        texts(f"side.{round.side}"),
        record.secret,
        str(record.tries) if record.won else texts("summary.failed"),
        texts("summary.percent", value=f"{100 * round.efficiency(tries_allowed):.0f}"),
        str(effort.hints) if round.side == "you" else _NO_FIGURE,
        texts("summary.minutes", minutes=minutes, seconds=f"{seconds:02}"),
        mean if effort.thinking_seconds else _NO_FIGURE,
    )


def _about_rules(session: Session) -> dict[str, object]:
    rules = session.game.cartridge.require_rules()
    return {"rows": rules.rows, "lowest": rules.symbols[0], "highest": rules.symbols[-1]}
