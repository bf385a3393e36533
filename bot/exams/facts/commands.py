"""/exam fact, and its reply."""

from bot.core.chat.commands import slash
from bot.core.chat.request import Request
from bot.core.facts import fact_name
from bot.core.names import exam_name
from bot.core.report import Choice, Menu, Report, again
from bot.core.words import N_, Words, bulleted
from bot.exams.commands import EXAM, WHICH_EXAM
from bot.exams.cuts.lines import basis, cautions, cuts_section
from bot.exams.cuts.service import ExamSummary
from bot.exams.facts import service
from bot.exams.facts.service import fact_key
from engine.evidence import Model


@slash(
    "fact",
    N_("Add, list or remove what has been announced"),
    {
        "fact": N_("Such as: mean 52.3, grade 1 cut 75, 5 got 90 or more. Leave it out to list or remove"),
        **WHICH_EXAM,
    },
    key="fact",
    parent=EXAM,
    hidden=("remove",),
)
async def fact(request: Request, fact: str = "", exam: str = "", remove: str = "") -> Report:
    return _facts_report(request.words, await request.use(service.change_facts, exam, fact, remove))


def _facts_report(_: Words, known: ExamSummary) -> Report:
    exam, title = known.exam, _("{exam} · facts", exam=exam_name(_, known.exam))
    if not exam.facts:
        hint = _("None yet. Add what was announced: `mean 52.3`, `grade 1 cut 75`, `5 got 90 or more`.")
        return Report(title, (hint,))
    unused = _("Of the facts, the textbook model uses only the mean and the standard deviation.")
    removals = tuple(
        Choice(fact_name(_, fact), again(exam=exam.id, fact="", remove=fact_key(fact))) for fact in exam.facts
    )
    return Report(
        title,
        (
            *bulleted(fact_name(_, fact) for fact in exam.facts),
            *(cautions(_, known.summary) if known.summary.estimate.update.conflict else ()),
            unused if exam.model is Model.TEXTBOOK else "",
        ),
        sections=(cuts_section(_, known.summary),),
        footer=basis(_, known.summary),
        menus=(Menu(_("Remove a fact"), removals),),
    )
