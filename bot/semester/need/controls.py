"""The buttons, menu and forms under a reply. Each asks /need again with something changed."""

from dataclasses import replace

from bot.core.names import capital_grade_name
from bot.core.report import Action, Choice, Form, FormField, Menu
from bot.core.words import N_, Words, number
from bot.semester.need.plan import NeedOptions, Plan
from engine.semester.needs import Verdict

_DIFFICULTIES = {
    "harder": N_("If it's harder"),
    "similar": N_("If it's similar"),
    "easier": N_("If it's easier"),
}


def parts_form(_: Words) -> Form:
    example = _("Midterm 30%: 82/100\nHomework 20%: 95%\nFinal 50%")
    field = FormField("parts", _("Each part, its weight, and any mark"), example, long=True)
    return Form(_("Your course"), (field,))


def marks_form(_: Words) -> Form:
    field = FormField(
        "marks", _("Each part's name and your mark"), _("Essay 18/20\nMidterm 82/100"), long=True
    )
    return Form(_("Your marks, in private"), (field,))


def means_form(_: Words) -> Form:
    field = FormField(
        "means", _("The mean, or each part's name and mean"), _("Essay 17/20\nMidterm 62"), long=True
    )
    return Form(_("The class mean"), (field,))


def parts_button(_: Words, options: NeedOptions) -> Choice:
    given = ((options.marks, options.means),) if options.marks or options.means else ()
    asked = replace(options, course="", earlier=(*options.earlier, *given))
    return Choice(_("Enter my parts"), asked_again(asked, parts=None), primary=True)


def said_so_far(options: NeedOptions, plan: Plan) -> tuple[tuple[str, str], ...]:
    """The marks and means so far. Means are written out, since a bare one holds for this request alone."""
    means = "; ".join(
        f"{piece.name} {number(piece.part.given_mean)} out of {number(piece.part.max_score)}"
        for piece in plan.pieces
        if piece.part.given_mean is not None
    )
    marks = [(text, "") for text in (*(text for text, _ in options.earlier), options.marks) if text]
    return (*marks, ("", means)) if means else tuple(marks)


def asked_again(asked: NeedOptions, **changes: object) -> Action:
    """Only what is set, so that the button's id holds it where it can.

    An option of None opens its form. That answers in a new message, so that a typo doesn't cost this one.
    """
    given = {
        "course": asked.course,
        "grade": asked.grade,
        "score": asked.what_if,
        "difficulty": "" if asked.difficulty == "similar" else asked.difficulty,
        "parts": asked.parts,
        "scale": asked.scale,
        "size": asked.size,
        "earlier": asked.earlier,
    }
    options = {name: value for name, value in given.items() if value} | changes
    return Action("need", options, in_place=None not in changes.values())


def grade_menu(_: Words, plan: Plan, asked: NeedOptions) -> Menu:
    others = [need.grade for need in plan.having(Verdict.WITHIN_REACH) if need is not plan.aim]
    choices = [Choice(capital_grade_name(_, grade), asked_again(asked, grade=grade)) for grade in others]
    if plan.aim:
        choices.append(Choice(_("Every grade"), asked_again(asked, grade="")))
    return Menu(
        _("Aim for a grade"), tuple(choices) if len(plan.having(Verdict.WITHIN_REACH)) > 1 or plan.aim else ()
    )


def next_steps(_: Words, plan: Plan, asked: NeedOptions, *, takes_marks: bool) -> tuple[Choice, ...]:
    buttons = []
    if plan.deciding:
        name = plan.deciding.piece.name
        form = asked_again(asked, means=None, mean_of=name)
        buttons.append(Choice(_("Give the mean of {part}", part=name), form, primary=True))
    elif plan.means and not all(piece.part.posterior for piece in plan.pieces):
        buttons.append(Choice(_("Give a class mean"), asked_again(asked, means=None)))
    if takes_marks:  # a what-if may have nothing left to be tried on, once these are in
        buttons.append(Choice(_("Enter marks"), asked_again(asked, marks=None, score="")))
    buttons += [
        Choice(_(label), asked_again(asked, difficulty=difficulty))
        for difficulty, label in _DIFFICULTIES.items()
        if plan.difficulty_matters and difficulty != plan.difficulty
    ]
    return tuple(buttons)
