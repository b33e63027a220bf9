"""Describes a session in words, for the window and the terminal alike."""

from vipmaster.app.actions import Action, Place, offered_in
from vipmaster.app.live_match import LiveMatch
from vipmaster.app.session import Session
from vipmaster.config.texts import Texts
from vipmaster.game.duel import Duel, Round
from vipmaster.solver import Rules

_NO_FIGURE = "-"


def title(session: Session) -> str:
    texts, parts = session.texts, [session.live.program.cartridge.name]
    if live := session.mastermind:
        rules = live.game.rules
        name = "title.game" if rules.repeats else "title.game_no_repeats"
        parts.append(texts(name, **_about(rules)))
        if duel := live.match.duel:
            parts.append(texts("title.duel", round=len(duel.rounds) + (duel.stage != "summary")))
    return " · ".join(filter(None, parts))


def status(session: Session) -> str:
    texts, driver = session.texts, session.live.driver
    if driver.fault:
        return texts("status.fault")
    if session.mastermind is None:
        return texts("status.program_paused" if driver.paused else "status.running")
    text = _progress(texts, session.mastermind)
    return texts("status.paused", status=text) if driver.paused else text


def _progress(texts: Texts, live: LiveMatch) -> str:
    match, board = live.match, live.game.board
    if match.stage == "secret":
        return texts("status.set_secret")
    if board.over:
        winner = "status.solver_won" if match.solver_on else "status.you_won"
        name = winner if board.won else "status.lost"
        return texts(name, secret=board.secret, number=len(board.turns))
    if match.solver_on:
        name = "status.solver_thinking" if live.solver_turn.thinking else "status.solver_try"
    else:
        name = "status.hint_thinking" if live.hint.wanted else "status.your_try"
    return texts(name, number=min(len(board.turns) + 1, board.tries), tries=board.tries)


def candidates(session: Session) -> str:
    """How many secrets are left, or nothing where that would not be news or not be fair."""
    live = session.mastermind
    if live is None or (count := live.candidates.count) is None or live.game.board.over:
        return ""
    if live.match.duel and not live.match.solver_on:
        return ""
    name = "status.one_candidate" if count == 1 else "status.candidates"
    return session.texts(name, count=f"{count:,}")


def guidance(session: Session) -> str:
    """What the player can do next, unless there is more pressing news."""
    texts, keys, driver = session.texts, session.settings.keys, session.live.driver
    if news := session.notices.current or driver.fault:
        return news
    if driver.in_past:
        return texts("guide.replaying")
    if session.mastermind is None:
        return texts("guide.grid")
    match, game = session.mastermind.match, session.mastermind.game
    if match.stage == "secret":
        return texts("guide.secret_keys", key=keys.label("confirm"), **_about(game.rules))
    if match.mid_duel and (match.solver_on or game.board.over):
        return texts("guide.strategy", strategy=match.strategy) if match.solver_on else ""
    if game.board.over:
        return texts("guide.again", key=keys.label("new_game"))
    if match.solver_on:
        return texts("guide.solver", strategy=match.strategy, key=keys.label("solver"))
    if match.pegs.full:
        return texts("guide.confirm", confirm=keys.label("confirm"), clear=keys.label("clear"))
    return texts("guide.type", **_about(game.rules))


def banner_secret(session: Session) -> str | None:
    """The secret to show while the solver is looking for it."""
    duel = session.mastermind and session.mastermind.match.duel
    return (
        duel.solvers_secret if duel and duel.stage == "round" and duel.side == "machine" else None
    )


def control_label(session: Session, action: Action) -> str:
    texts, name = session.texts, action.name
    if name == "new_game" and session.mastermind is None:
        return texts("control.restart")
    if name == "debug_continue" and not session.live.driver.paused:
        return texts("debugger.pause")
    if action.places & Place.DEBUGGER:
        return texts(f"debugger.{name.removeprefix('debug_')}")
    return texts(f"control.{name}", pace=texts(f"pace.{session.preferences.pace.name}"))


def key_help(session: Session, in_terminal: bool = False) -> list[tuple[str, str]]:
    """The key and the meaning of each action that this program has a use for."""
    renamed = {} if session.mastermind else {"new_game": "restart"}
    return [
        (session.settings.keys.label(name), session.texts(f"help.{renamed.get(name, name)}"))
        for action in offered_in(Place.HELP, session)
        if (name := action.name) and (action.in_terminal or not in_terminal)
    ]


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


def _about(rules: Rules) -> dict[str, object]:
    return {"rows": rules.rows, "lowest": rules.symbols[0], "highest": rules.symbols[-1]}
