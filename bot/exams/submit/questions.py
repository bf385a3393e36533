"""What /submit asks before it stores a score. Each button repeats the command with its answer."""

from bot.core.names import exam_name
from bot.core.report import Choice, Report, again, cancel_button
from bot.core.typed import TypedScore
from bot.core.words import Words, mention, number
from storage.records import Exam

# In place of an exam's name. Nobody can type them, since names never hold a control character.
NEW_EXAM = "\tnew "  # then how many exams there had been when it was offered, and any name
OTHER_THAN = "\tnot "  # then an exam's id


def really_zero(_: Words, exam: Exam | None) -> Report:
    sure = again(zero=True, exam=exam.id) if exam else again(zero=True)
    return Report(
        _("Absent, or really zero?"),
        (_("If you were absent, a zero would pull the estimate down. Nothing is saved yet."),),
        buttons=(Choice(_("I really scored 0"), sure, primary=True), cancel_button(_("I was absent"))),
    )


def correction(_: Words, exam: Exam, old: float, new: float) -> Report:
    given = _(
        "You already gave **{old}** for {exam}. Nothing has changed yet.", old=old, exam=exam_name(_, exam)
    )
    correct = Choice(_("Correct it to {new}", new=new), again(exam=exam.id, correction=True), primary=True)
    buttons = correct, _another_exam(_, exam), cancel_button(_("Keep {old}", old=old))
    return Report(_("A correction, or another exam?"), (given,), buttons=buttons)


def tied_elsewhere(_: Words, exam: Exam) -> Report:
    name, channel = exam_name(_, exam), mention("#", exam.channel or 0)
    line = _(
        "The only open exam, {exam}, is tied to {channel}. Nothing is saved yet.", exam=name, channel=channel
    )
    return Report(
        _("Which exam?"), (line,), buttons=(Choice(name, again(exam=exam.id)), _another_exam(_, exam))
    )


def out_of_what(_: Words, score: float, likely: list[float]) -> Report:
    lines = (
        _("{score} is more than 100, and nobody has given the maximum. Nothing is saved yet.", score=score),
        _("If it is out of 100 with extra credit, an organiser can allow that in the exam's settings."),
    )
    buttons = [Choice(_("Out of {maximum}", maximum=one), again(out_of=number(one))) for one in likely]
    buttons += [Choice(_("Something else"), again(out_of=None)), cancel_button(_("Cancel"))]
    return Report(_("What is the exam out of?"), lines, buttons=tuple(buttons))


def which_maximum(_: Words, exam: Exam, typed: TypedScore, may_change: bool) -> Report:
    own, assumed = typed.maximum or 0.0, exam.spec.max_score
    lines = (
        _(
            "Your score is out of {own}, but so far {exam} is out of {maximum}. Nothing is saved yet.",
            own=own,
            exam=exam_name(_, exam),
            maximum=assumed,
        ),
        _("Your answer goes for the whole class.")
        if may_change
        else _("If that is wrong, whoever runs or names it can mend it."),
    )
    change = Choice(_("Out of {maximum}", maximum=own), again(exam=exam.id, out_of=number(own)), primary=True)
    converted = _("Out of {maximum}: save {score}", maximum=assumed, score=number(typed.on(assumed), 2))
    others = Choice(converted, again(exam=exam.id, out_of=number(assumed))), _another_exam(_, exam)
    return Report(_("What is the exam out of?"), lines, buttons=(change, *others) if may_change else others)


def _another_exam(_: Words, exam: Exam) -> Choice:
    return Choice(_("It's another exam"), again(exam=OTHER_THAN + exam.id, out_of=""))
