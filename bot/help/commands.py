"""/help"""

from bot.core.chat.commands import slash
from bot.core.chat.request import Request
from bot.core.report import Report, Section
from bot.core.words import N_, bulleted


@slash("help", N_("How to use this bot"), key="show_help")
async def show_help(request: Request) -> Report:
    _ = request.words
    student = (
        _("`/submit 82` shows your likely grade. Only you see it."),
        _("`/gradecut` shows the cuts. Add a score for a what-if."),
        _("`/me` puts all your exams on one card."),
    )
    more = (
        _("`/need` tells you what you need on the final."),
        _("`/withdraw` deletes one score, and `/privacy` all of them."),
        _("`/bayes test` shows how the maths works."),
        _("Pick commands from the list that pops up. A score sent as an ordinary message is public."),
    )
    organiser = (
        _("`/exam create` opens one exam, or a list: `Maths, English`."),
        _("`/exam board` posts live cuts with a button for scores."),
        _("`/exam fact` adds what the teacher announces: `mean 52.3`."),
        _("`/exam close` stops new scores."),
        _("Also `/exam edit`, `/exam list`, `/exam import` and `/course create`."),
        _("These need Manage Server, or a role chosen under Server Settings → Integrations."),
    )
    return Report(
        _("Where do I stand?"),
        bulleted(student),
        sections=(Section(_("More"), bulleted(more)), Section(_("For organisers"), bulleted(organiser))),
    )
