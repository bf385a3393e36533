"""/estimate, and "Where do I stand?" in a message's menu."""

from dataclasses import replace

from bot.core.chat.commands import Option, message_command, slash, suggest_scales
from bot.core.chat.request import Request
from bot.core.grading import parse_size, scale_form, usual_scale
from bot.core.report import Report
from bot.core.words import N_, Words
from bot.estimate import alone, views

message_command("Where do I stand?", views.from_message)


@slash(
    "estimate",
    N_("Where does my score stand? From announced figures, with nothing stored"),
    {
        "score": N_("Your score: 112, or 112/160"),
        "figures": N_("Paste what was announced, such as mean 96, sd 24. Or a few scores: 82 64 91"),
        "max": N_("Full marks, if the figures don't say"),
        "size": Option(N_("How many took it"), kind=int),
        "scale": Option(N_("How the course is graded. Pick one or type your own"), suggest_scales),
    },
    key="estimate",
    hidden=("from_message", "explain", "paper"),
    forms={"score": views.announcement_form, "paper": views.paper_form, "scale": scale_form},
)
async def estimate(
    request: Request,
    score: str,
    figures: str,
    max: str = "",
    scale: str = "",
    from_message: bool = False,
    explain: bool = False,
    paper: str = "",  # only opens its form
    **typed: object,
) -> Report:
    def answered(_: Words) -> Report:
        size = parse_size(str(typed.get("size") or ""))
        found = alone.estimate_alone(score, figures, max.strip(), size, scale or usual_scale(_.language))
        return views.answer(_, found, has_scale=bool(scale), explain=explain)

    report = await request.show(answered)
    if not (from_message and request.has_server) or explain:
        return report
    exams = await request.use(alone.exams_to_tell)
    return replace(report, menus=(*report.menus, views.facts_menu(request.words, exams, figures)))
