"""The /bayes lessons. Each takes its options as typed, with "" for one left out, and stores nothing."""

from bot.app.lessons.dice import DiceLesson
from bot.app.lessons.screening import ScreeningLesson
from bot.app.lessons.simpson import SimpsonLesson
from bot.app.lessons.update import UpdateLesson

__all__ = ["DiceLesson", "Lesson", "ScreeningLesson", "SimpsonLesson", "UpdateLesson"]

Lesson = ScreeningLesson | UpdateLesson | DiceLesson | SimpsonLesson
