"""A whole lesson as Discord shows it, with its chart and buttons, and the replies around one."""

from dataclasses import replace

from bot.app.lessons import DiceLesson, Lesson, ScreeningLesson, SimpsonLesson, UpdateLesson
from bot.present.commands import translated
from bot.present.lessons import dice, screening, simpson, update
from bot.present.report import Action, Choice, Report, again, run
from bot.present.words import Words, dotted


def worded(_: Words, lesson: Lesson, *, signed: bool = False) -> Report:
    """All but the chart. A `signed` lesson is posted with its author's name."""
    label = _("Post to channel, with my name") if signed else _("Post to channel")
    post = Choice(label, Action(None, {"post": True}))  # leaves the private lesson in place
    match lesson:
        case ScreeningLesson():
            post = replace(post, action=run("retest", packed=lesson.packed(), post=True))
            buttons = (*screening.retest_buttons(_, lesson), post)
            return replace(screening.report(_, lesson), menu=screening.presets_menu(_), buttons=buttons)
        case UpdateLesson():
            return replace(update.report(_, lesson), buttons=(post,))
        case DiceLesson():
            return replace(dice.report(_, lesson), buttons=(post,))
        case SimpsonLesson():
            return replace(simpson.report(_, lesson), buttons=(simpson.other_preset_button(_, lesson), post))


def illustrated(_: Words, lesson: Lesson, *, signed: bool = False) -> Report:
    from bot.present.lessons.pictures import chart  # matplotlib is slow to import

    return replace(worded(_, lesson, signed=signed), chart=chart(_, lesson))


def for_the_channel(_: Words, report: Report, author: str | None) -> Report:
    credit = _("Shared by {name}", name=author) if author else ""
    return replace(report, footer=dotted([report.footer, credit]), menu=None, buttons=())


def posted(_: Words) -> Report:
    return Report(_("Lesson posted"), (_("Everyone in this channel can see it now."),))


def share_or_percent(_: Words, option: str) -> Report:
    asked = _(
        "You typed `1` for `{option}`. As a percentage that is 1 in 100; as a share it is all of them.",
        option=translated(option, _.language, is_name=True) or option,
    )
    buttons = tuple(Choice(rate, again(**{option: rate})) for rate in ("1%", "100%"))
    return Report(_("1% or 100%?"), (asked,), buttons=buttons)
