"""Public messages that keep themselves up to date. A board's key is its kind, a space, and what it shows."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.core.report import Report
from bot.core.words import Words
from storage.records import Board
from storage.server import Server

Drawing = Callable[[Words], Report]


class BoardKind(NamedTuple):
    """Both run on the store's thread, and are given what the board shows."""

    source: Callable[[Server, str], object]  # all that it is drawn from, unfitted; None if that is gone
    prepare: Callable[[Server, str], Drawing]


BOARD_KINDS: dict[str, BoardKind] = {}


def hung(server: Server) -> dict[str, Board]:
    return {
        f"exam {exam.id}": exam.board for exam in server.exams.values() if exam.board
    } | server.profile.boards


def hang(server: Server, key: str, board: Board | None, instead_of: Board | None = None) -> Board | None:
    """Returns the old one. With `instead_of`, a board that was posted in the meantime is left alone."""
    old, (kind, shown) = hung(server).get(key), key.split()
    if instead_of not in (None, old):
        return None
    if kind != "exam":
        others = {other: one for other, one in server.profile.boards.items() if other != key}
        server.save_profile(replace(server.profile, boards=others | ({key: board} if board else {})))
    elif shown in server.exams:
        server.save(replace(server.exams[shown], board=board))
    return old


def digest(server: Server, key: str) -> str | None:
    kind, shown = key.split()
    source = BOARD_KINDS[kind].source(server, shown)
    return None if source is None else server.vault.digest("board", source).hex()


def prepare(server: Server, key: str) -> tuple[Drawing, str]:
    kind, shown = key.split()
    return BOARD_KINDS[kind].prepare(server, shown), digest(server, key) or ""
