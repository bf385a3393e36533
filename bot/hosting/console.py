"""The host's terminal: its language, its code page, and click's help. Light, since --help imports it."""

import codecs
import io
import locale
import os
import sys
import unicodedata
from copy import copy
from typing import Any

import click

from engine.errors import N_

CLICKS_OWN = (N_("Usage:"), N_("Options:"), N_("Commands:"), N_("[default:"))
HANGUL_WIDTH = 60  # click counts letters, and one of these takes two columns
STAND_INS = dict(zip("−–—•≈█░↳✓✗", [*"---*~#.>", "OK", "X"], strict=True))


def system_language() -> str:
    name = os.environ.get("LC_ALL") or os.environ.get("LANG")
    if not name and sys.platform == "win32":  # which sets neither
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    return (name or "en")[:2].lower()


def fit_the_code_page() -> None:
    """On Windows a pipe's reader expects the system's code page, and cp949 lacks even the dash of 87–100."""
    codecs.register_error("stand-in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-in")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    before, char = f" {error.object}"[error.start], error.object[error.start]
    was_raised, is_raised = (unicodedata.decomposition(one).startswith("<super>") for one in (before, char))
    plain = unicodedata.normalize("NFKD", char)[0]
    plain = STAND_INS.get(plain, plain if plain.isascii() else "?")
    return "^" * (is_raised and not was_raised) + plain, error.start + 1


class TranslatingContext(click.Context):
    """Its `obj` is the language."""

    def get_help(self) -> str:
        if self.obj != "ko":
            return super().get_help()
        from bot.core.words import catalogue

        korean = catalogue(self.obj)

        def translated(original: Any) -> Any:
            one = copy(original)
            one.help = korean.get(text, text) if (text := getattr(one, "help", None)) else None
            return one

        command, self.terminal_width = translated(self.command), HANGUL_WIDTH
        command.params, command.add_help_option = list(map(translated, command.get_params(self))), False
        command.commands = {name: translated(one) for name, one in getattr(command, "commands", {}).items()}
        page: str = command.get_help(self)
        for phrase in CLICKS_OWN:
            page = page.replace(phrase, korean[phrase])
        return page
