"""Logging that never holds a score, an option's value or a member's id."""

import logging
import re
import traceback
from typing import Any

import discord

from engine.errors import UserError

log = logging.getLogger("gradecut")
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-+#0-9.]*[a-z]")


def without_values(error: BaseException) -> str:
    """Types and places only: an exception's message may quote what a member typed."""
    kind = type(error).__name__
    if isinstance(error, discord.HTTPException):
        return f"{kind} {error.status}, code {error.code}"
    if isinstance(error, UserError):
        return f"{error.message} {error.details.get('path', '')}"
    cause = f"\ncaused by {without_values(error.__cause__)}" if error.__cause__ else ""
    return f"{kind}\n{''.join(traceback.format_tb(error.__traceback__))}".rstrip() + cause


def log_failure(doing: str, error: BaseException) -> None:
    log.error("%s failed: %s", doing, without_values(error))


def silence_libraries() -> None:
    """Strips the values from every library's records as they are made, whichever handler gets them."""
    logging.getLogger("discord").setLevel(logging.WARNING)  # at DEBUG it logs whole payloads
    logging.setLogRecordFactory(_record)


def _record(*arguments: Any, **more: Any) -> logging.LogRecord:
    record = logging.LogRecord(*arguments, **more)
    if record.name == "asyncio":  # its messages hold the repr of tasks and their exceptions
        record.msg, record.args = "the event loop reported a problem", ()
    elif record.name != log.name and record.args:
        record.msg, record.args = _PLACEHOLDER.sub("…", str(record.msg)), ()
    if record.exc_info and (error := record.exc_info[1]):
        record.exc_info, record.exc_text = None, without_values(error)
    return record


def start_logging() -> None:
    silence_libraries()
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("discord.gateway").setLevel(logging.INFO)
    log.setLevel(logging.INFO)
