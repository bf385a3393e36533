"""/help"""

from bot.core.chat.commands import slash
from bot.core.chat.request import Request
from bot.core.report import Report, Section
from bot.core.words import N_, bulleted


@slash("help", N_("How to use this bot"), key="show_help")
async def show_help(request: Request) -> Report:
    _ = request.words
    student = (
        _("`/estimate` places your score among announced figures. It needs nobody else, and stores nothing."),
        _("`/submit 82` pools your score with your classmates'. Only you see your reply."),
        _("`/need` tells you what you need on the final."),
    )
    more = (
        _("On a teacher's announcement, choose Apps → Where do I stand?"),
        _("`/gradecut` shows the cuts, and `/me` all your exams."),
        _("`/withdraw` deletes one score, and `/privacy` all of them."),
        _("`/bayes test` shows how the maths works."),
        _("`/estimate`, `/need` and `/bayes` work in a DM too. The rest need a server with this bot."),
        _("Pick commands from the list that pops up. A score sent as an ordinary message is public."),
    )
    organiser = (
        _("`/exam create` opens one exam, or a list: `Maths, English`."),
        _("`/exam board` posts live cuts with a button for scores."),
        _("`/exam fact` adds what the teacher announces: `mean 52.3`."),
        _("`/exam remark` starts a new round when marks change."),
        _("Also `/exam edit`, `/exam close`, `/exam import`, `/exam members` and `/course create`."),
        _("These need Manage Server, or a role chosen under Server Settings → Integrations."),
    )
    return Report(
        _("Where do I stand?"),
        bulleted(student),
        sections=(Section(_("More"), bulleted(more)), Section(_("For organisers"), bulleted(organiser))),
    )
