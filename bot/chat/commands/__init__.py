"""The handlers. Importing a module registers its commands."""

from bot.chat.commands import exams, importing, lessons, members, semester

__all__ = ["exams", "importing", "lessons", "members", "semester"]
