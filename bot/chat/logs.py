"""Logging that never holds a score, an option's value or a member's id."""

import logging
import traceback
from typing import Any

import discord

from engine.refusal import Refusal

log = logging.getLogger("gradecut")


def without_values(error: BaseException) -> str:
    """Types and places only: an exception's message may quote what a member typed."""
    kind = type(error).__name__
    if isinstance(error, discord.HTTPException):
        return f"{kind} {error.status}, code {error.code}"
    if isinstance(error, Refusal):
        return f"{error.cause} {error.details.get('path', '')}"
    cause = f"\ncaused by {without_values(error.__cause__)}" if error.__cause__ else ""
    return f"{kind}\n{''.join(traceback.format_tb(error.__traceback__))}".rstrip() + cause


def log_failure(doing: str, error: BaseException) -> None:
    log.error("%s failed: %s", doing, without_values(error))


class _Formatter(logging.Formatter):
    """Gives the libraries' own records the same treatment."""

    def format(self, record: logging.LogRecord) -> str:
        if record.name == "asyncio":  # its messages hold the repr of tasks and their exceptions
            record.msg, record.args = "the event loop reported a problem", ()
        return super().format(record)

    def formatException(self, ei: Any) -> str:
        return without_values(ei[1])


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("discord.gateway").setLevel(logging.INFO)
    log.setLevel(logging.INFO)
