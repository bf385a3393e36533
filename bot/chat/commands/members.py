"""Commands for everyone."""

from bot.app import card, privacy, submitting, viewing
from bot.chat import suggestions
from bot.chat.call import Call
from bot.chat.logs import log_failure
from bot.chat.registry import pressable, slash
from bot.present import answers, commands
from bot.present import card as card_text
from bot.present import privacy as privacy_text
from bot.present.help import guide
from bot.present.report import Report, cancelled


@slash(commands.SUBMIT, exam=suggestions.exams)
async def submit(
    call: Call,
    score: str,
    exam: str = "",
    rank: str = "",
    *,
    zero: bool = False,
    correction: bool = False,
    out_of: str = "",
) -> Report:
    outcome = await call.use(
        submitting.submit, score, exam, rank, zero=zero, correction=correction, out_of=out_of
    )
    if not isinstance(outcome, submitting.Saved):
        return answers.question(call.words, outcome)
    try:
        # A second turn in the queue: a burst's scores are all stored first, and then share one fit.
        return await call.show(answers.saved, outcome, await call.use(viewing.standing, outcome.exam.id))
    except Exception as error:
        log_failure("Estimating", error)
        return answers.saved_without_estimate(call.words, outcome)


@slash(commands.GRADECUT, exam=suggestions.exams)
async def gradecut(call: Call, exam: str = "", score: str = "") -> Report:
    return await call.show(answers.cuts, await call.use(viewing.cuts, exam, score))


@slash(commands.ME)
async def me(call: Call, *, page: int = 1) -> Report:
    return await call.show(card_text.card, await call.use(card.card, page))


@slash(commands.WITHDRAW, exam=suggestions.exams)
async def withdraw(call: Call, exam: str = "") -> Report:
    call.forget_buttons()
    return privacy_text.withdrawn(call.words, await call.use(privacy.withdraw, exam))


@slash(commands.PRIVACY)
async def show_privacy(call: Call) -> Report:
    return privacy_text.statement(call.words, await call.use(privacy.holdings))


@slash(commands.HELP)
async def show_help(call: Call) -> Report:
    return guide(call.words)


@pressable
async def standing(call: Call, exam: str) -> Report:
    return await call.show(answers.own_standing, await call.use(viewing.standing, exam))


@pressable
async def maths(call: Call, exam: str, own: bool = False) -> Report:
    return answers.maths(
        call.words, await (call.use(viewing.standing, exam) if own else call.use(viewing.cuts, exam))
    )


@pressable
async def seats(call: Call, exam: str) -> Report:
    return answers.seats(call.words, await call.use(viewing.cuts, exam))


@pressable
async def trend(call: Call, exam: str) -> Report:
    return await call.show(answers.trend, await call.use(viewing.trend, exam))


@pressable
async def forget(call: Call) -> Report:
    call.forget_buttons()
    return privacy_text.forgotten(call.words, await call.use(privacy.forget))


@pressable
async def cancel(call: Call) -> Report:
    return cancelled(call.words)
