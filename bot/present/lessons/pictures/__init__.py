"""The lessons' charts."""

from bot.app.lessons import DiceLesson, Lesson, ScreeningLesson, SimpsonLesson, UpdateLesson
from bot.present.lessons.pictures import dice, screening, simpson, update
from bot.present.report import Chart
from bot.present.words import Words


def chart(_: Words, lesson: Lesson) -> Chart:
    match lesson:
        case ScreeningLesson():
            return screening.chart(_, lesson)
        case UpdateLesson():
            return update.chart(_, lesson)
        case DiceLesson():
            return dice.chart(_, lesson)
        case SimpsonLesson():
            return simpson.chart(_, lesson)
