"""/exam fact, and its reply."""

from bot.core.chat.commands import slash
from bot.core.chat.request import Request
from bot.core.facts import fact_name, figures_lines
from bot.core.names import exam_name
from bot.core.report import Choice, Menu, Report, Section, again
from bot.core.words import N_, Words, bulleted
from bot.exams.commands import EXAM, WHICH_EXAM
from bot.exams.cuts.lines import TEXTBOOK_FACTS, basis, cautions, cuts_section
from bot.exams.cuts.service import ExamSummary
from bot.exams.facts import service
from bot.exams.facts.service import fact_key
from engine.evidence import Model


@slash(
    "fact",
    N_("Add, list or remove what has been announced"),
    {
        "fact": N_(
            "Paste the announcement, or type: mean 52.3, grade 1 cut 75. Leave it out to list or remove"
        ),
        **WHICH_EXAM,
    },
    key="fact",
    parent=EXAM,
    hidden=("remove", "about", "confirmed"),
)
async def fact(
    request: Request,
    fact: str = "",
    exam: str = "",
    remove: str = "",
    about: str = "",
    confirmed: bool = False,
) -> Report:
    return _facts_report(
        request.words, await request.use(service.change_facts, exam, fact, remove, about, confirmed)
    )


def _facts_report(_: Words, known: ExamSummary) -> Report:
    exam, title = known.exam, _("{exam} · facts", exam=exam_name(_, known.exam))
    wordings = ("{cut}", N_("national {cut}"), N_("whole paper: {cut} (used once it is all marked)"))
    names = {
        fact_key(holder, fact): _(wording, cut=fact_name(_, fact))
        for holder, wording in zip(service.HOLDERS, wordings, strict=True)
        for fact in getattr(exam, holder)
    }
    if not names:
        hint = _("None yet. Add what was announced: `mean 52.3`, `grade 1 cut 75`, `5 got 90 or more`.")
        return Report(title, (hint,))
    unused = _(TEXTBOOK_FACTS)
    removals = [Choice(name, again(exam=exam.id, fact="", remove=key)) for key, name in names.items()]
    return Report(
        title,
        (
            *(figures_lines(_, known.read) if known.read else ()),
            *(cautions(_, known.summary) if known.summary.estimate.update.conflict else ()),
            unused if exam.model is Model.TEXTBOOK else "",
        ),
        sections=(
            Section(_("All that was announced"), bulleted(names.values())),
            cuts_section(_, known.summary),
        ),
        footer=basis(_, known.summary),
        menus=(Menu(_("Remove a fact"), tuple(removals), _("Remove: ")),),
    )
