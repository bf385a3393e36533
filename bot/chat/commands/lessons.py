"""/bayes, for everyone. The lessons store nothing, so they never wait for the store's thread."""

from collections.abc import Callable

from bot.app.lessons import Lesson, dice, screening, simpson, update
from bot.app.lessons.inputs import BadLesson
from bot.chat import suggestions
from bot.chat.call import Call
from bot.chat.registry import group, pressable, slash
from bot.present.lessons import commands, pages
from bot.present.report import Report
from engine.refusal import Refusal

BAYES = group(commands.BAYES)
OWN_WORDS = ("table", "treatments", "scale")  # the options that can hold any text


@slash(commands.TEST, BAYES)
async def bayes_test(
    call: Call,
    prevalence: str = "",
    sensitivity: str = "",
    false_positive: str = "",
    specificity: str = "",
    results: str = "",
    preset: screening.Preset = "accurate",
) -> Report:
    return await _teach(
        call, lambda: screening.lesson(prevalence, sensitivity, false_positive, specificity, results, preset)
    )


@pressable
async def retest(call: Call, packed: str, post: bool = False) -> Report:
    return await _teach(call, lambda: screening.unpacked(packed), post)


@slash(commands.UPDATE, BAYES, scale=suggestions.scales)
async def bayes_update(
    call: Call,
    scores: str = "",
    score: str = "",
    expected_mean: str = "",
    give_or_take: str = "",
    earlier_sd: str = "",
    max: str = "",
    scale: str = "",
    *,
    post: bool = False,
) -> Report:
    return await _teach(
        call, lambda: update.lesson(scores, score, expected_mean, give_or_take, earlier_sd, max, scale), post
    )


@slash(commands.DICE, BAYES)
async def bayes_dice(
    call: Call,
    ones: int | None = None,
    rolls: int | None = None,
    belief: str = "",
    worth: int | None = None,
    *,
    post: bool = False,
) -> Report:
    return await _teach(call, lambda: dice.lesson(ones, rolls, belief, worth), post)


@slash(commands.SIMPSON, BAYES)
async def bayes_simpson(
    call: Call,
    table: str = "",
    treatments: str = "",
    mix: str = "",
    preset: simpson.Preset = "kidney",
    *,
    post: bool = False,
) -> Report:
    return await _teach(call, lambda: simpson.lesson(table, treatments, mix, preset), post)


async def _teach(call: Call, prepare: Callable[[], Lesson], post: bool = False) -> Report:
    # The bot must not become a way to say things in public with no name attached.
    signed = any(call.options.get(option) for option in OWN_WORDS)
    try:
        report = await call.show(lambda words: pages.illustrated(words, prepare(), signed=signed))
    except Refusal as refusal:
        if refusal.cause is not BadLesson.SHARE_OR_PERCENT:
            raise
        return pages.share_or_percent(call.words, str(refusal.details["option"]))
    if not post:
        return report
    author = call.interaction.user.name if signed else None
    await call.post(pages.for_the_channel(call.words, report, author))
    return pages.posted(call.words)
