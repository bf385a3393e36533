"""The handlers. Importing a module registers its commands."""

from bot.chat.commands import exams, importing, members

__all__ = ["exams", "importing", "members"]
