"""Naming an exam that a submission opened, which makes one its opener; and an organiser's say in that."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from bot.core.context import Context
from bot.core.grading import parse_size
from bot.core.names import exam_name
from bot.core.report import Choice, Question, Report, again, instead
from bot.core.typed import parse_number
from bot.core.words import Words, mention, number
from bot.exams import choosing, opening, snapshots
from bot.exams.cuts.service import NONE_HERE
from bot.exams.running import check_runs, may_run, opener_key
from bot.exams.setup import service as setup
from bot.exams.submit import service as submitting
from engine.errors import UserError
from storage.records import Exam

MOST_OFFERED = 3


def set_up(context: Context, which: str, typed: Mapping[str, str], *, is_new: bool, confirmed: int) -> Exam:
    """From the form's fields. An empty one changes nothing, and `is_new` declines the exams named alike."""
    old = new = choosing.named(context, which)
    name = typed["name"].strip() or old.name or ""
    if not old.is_unclaimed:
        check_runs(context, old.id)
    else:
        opening.check_may_open(context, named=True, exists=True)
        alike = [exam for exam in choosing.resembling(context, name) if exam.id != old.id][:MOST_OFFERED]
        if alike and not is_new:
            raise Question(partial(_already_there, exam=old, alike=alike))
        channel = old.channel or next(iter(context.channels), None)
        new = replace(old, opener=opener_key(context, old), channel=channel, other_channels=())
    given = {
        "max": parse_number(typed["max"]) if typed["max"].strip() else None,
        "size": parse_size(typed["size"]),
        "scale": typed["scale"].strip() or None,
    }
    own_name = None if name == old.name else opening.name_here(context, name, old)
    return setup.revise(context, old, new, own_name, given, confirmed=confirmed).exam


def current_settings(context: Context, options: Mapping[str, str]) -> dict[str, str]:
    """For the form. What was only assumed is left blank."""
    exam = choosing.named(context, options["exam"])
    return {
        "name": exam.name or "",
        "max": "" if exam.agreed_maxima == () else number(exam.spec.max_score),
        "size": str(exam.spec.size or ""),
        "scale": "" if exam.scale_assumed else exam.scale,
    }


def move_score(context: Context, which: str, to: str) -> Exam:
    """Out of an unnamed exam, which goes too if that leaves it empty."""
    old = choosing.named(context, which)
    if (entry := snapshots.own_row(context, old).entry) is None:
        raise UserError(NONE_HERE, exam=old)
    score = number(entry.score) + (f" out of {number(old.spec.max_score)}" if entry.is_share else "")
    rank = f"{entry.rank.place}({entry.rank.ties})/{entry.rank.size}" if entry.rank else ""
    try:
        exam = submitting.submit(context, score, to, rank, zero=True).exam
    except Question as question:  # its buttons would repeat this, and not /submit
        raise UserError(
            "That needs a question answered first. `/submit` your score there, and `/withdraw` it here."
        ) from question
    file = context.server.file(old)
    snapshots.withdraw(file, old.spec, file.key(context.member))
    if old.is_unclaimed and not old.name and not any(row.entry for row in file.members.all().values()):
        context.server.delete(old)
    return exam


def choose_scale(context: Context, which: str, scale: str, *, organiser: bool) -> Exam | None:
    """None where it is somebody else's to choose."""
    exam = choosing.named(context, which)
    is_anyones = exam.scale_assumed and exam.is_unclaimed
    return (
        setup.choose_scale(context, exam, scale)
        if organiser or is_anyones or may_run(context, exam)
        else None
    )


@dataclass(frozen=True)
class MembersExams:
    allowed: bool
    exams: tuple[Exam, ...]  # that members run, newest first
    taken_over: Exam | None


def oversee(context: Context, allowed: bool | None, take_over: str) -> MembersExams:
    server, taken = context.server, None
    if allowed is not None:
        server.save_profile(replace(server.profile, members_may_open=allowed))
    if take_over:
        taken = context.change(replace(choosing.named(context, take_over), opener=None, agreed_maxima=None))
    exams = tuple(exam for exam in reversed(server.exams.values()) if exam.opener)
    return MembersExams(server.profile.members_may_open, exams, taken)


def _already_there(_: Words, exam: Exam, alike: list[Exam]) -> Report:
    lines = (f"{exam_name(_, one)} {mention('#', one.channel) if one.channel else ''}" for one in alike)
    moves = (
        Choice(
            _("Move my score to {exam}", exam=exam_name(_, one)),
            instead("move_score", exam=exam.id, to=one.id),
            True,
        )
        for one in alike
    )
    return Report(
        _("Is it one of these?"),
        (*lines, _("One exam for the whole class gives everyone a sharper answer. Nothing has changed yet.")),
        buttons=(*moves, Choice(_("No, it's another exam"), again(is_new=True))),
    )
