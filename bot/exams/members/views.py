"""The opener's controls, and the organisers' overview of members' exams."""

from bot.core.names import exam_name
from bot.core.report import Choice, Form, FormField, Menu, Report, again, instead, run
from bot.core.settings import settings_line
from bot.core.words import Words
from bot.exams.members.service import MembersExams, current_settings
from storage.records import Exam


def controls(_: Words, exam: Exam) -> Report:
    lines = (
        settings_line(_, exam),
        _("Classmates who `/submit` in this channel join it. You see no more of their scores than they do."),
        _("You can come back here from any of your replies for it, or from `/gradecut`."),
    )
    buttons = (
        Choice(_("Where do I stand?"), run("standing", exam=exam.id), primary=True),
        Choice(_("Settings"), instead("set_up", exam=exam.id, name=None)),
        Choice(_("Add announced figures"), run("own_facts", exam=exam.id, fact=None)),
        *[Choice(_("Remove a fact"), run("own_facts", exam=exam.id))] * bool(exam.facts or exam.national),
        Choice(_("Post a live board here"), run("own_board", exam=exam.id)),
        Choice(_("Marks have changed"), run("own_remark", exam=exam.id, max=None)),
        Choice(
            _("Reopen") if exam.closed else _("Close"),
            instead("own_close", exam=exam.id, closed=not exam.closed),
        ),
    )
    return Report(_("{exam} · you run it", exam=exam_name(_, exam)), lines, buttons=buttons)


def settings_form(_: Words) -> Form:
    scales = _("percentile · A 93, A- 90, B+ 87 · A 30% / B 70% · mean=B")
    fields = (
        FormField("name", _("Name"), _("Physics midterm")),
        FormField("max", _("Full marks"), "100", required=False),
        FormField("size", _("How many took it"), "120", required=False),
        FormField("scale", _("Grading scale"), scales, required=False, long=True),
    )
    return Form(_("This exam"), fields, current_settings)


def remark_form(_: Words) -> Form:
    field = FormField("max", _("Full marks from now on, if they change"), "100", required=False)
    return Form(_("Marks have changed"), (field,))


def oversight(_: Words, state: MembersExams) -> Report:
    allowed = _("Any member can open an exam in a channel, and run it. Only organisers can delete one.")
    lines = (
        _("Organisers now run {exam}.", exam=exam_name(_, state.taken_over)) if state.taken_over else "",
        allowed
        if state.allowed
        else _("Only organisers can open and run exams. Those already open still take scores."),
    )
    exams = (Choice(exam_name(_, exam), again(allowed=None, take_over=exam.id)) for exam in state.exams)
    switch = _("Switch members' exams off") if state.allowed else _("Switch members' exams on")
    return Report(
        _("Members' exams"),
        lines,
        menus=(Menu(_("Take over an exam"), tuple(exams), _("Take over: ")),),
        buttons=(Choice(switch, again(allowed=not state.allowed, take_over="")),),
    )
