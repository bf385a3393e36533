"""/bayes, for everyone. The lessons store nothing, so they never wait for the store's thread."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from bot.core.chat.buttons import button
from bot.core.chat.commands import Option, group, slash, suggest_scales
from bot.core.chat.request import Request
from bot.core.report import Report
from bot.core.words import N_, Words, dotted
from bot.lessons import (
    dice,
    dice_pages,
    screening,
    screening_pages,
    simpson,
    simpson_pages,
    update,
    update_pages,
)
from bot.lessons.service import Lesson, LongForm
from bot.lessons.views import long_form_page

BAYES = group("bayes", N_("Four short lessons on Bayes' rule"))
T = TypeVar("T")
OWN_WORDS = ("table", "treatments", "scale")  # the options that can hold any text


@slash(
    "test",
    N_("Does a positive test mean you're ill? Bayes' rule in whole people"),
    {
        "prevalence": N_("The share of people who are ill: 0.1, 10% or 1/10"),
        "sensitivity": N_("The share of the ill who test positive, such as 99%"),
        "false_positive": N_("The share of the healthy who test positive, such as 1%"),
        "specificity": N_("Instead of false positives: the share of the healthy who test negative"),
        "results": N_("The results in order, such as ++- (one positive unless you say)"),
        "preset": N_("A made-up example, which fills in the rates that you leave out"),
    },
    key="bayes_test",
    parent=BAYES,
)
async def bayes_test(
    request: Request,
    prevalence: str = "",
    sensitivity: str = "",
    false_positive: str = "",
    specificity: str = "",
    results: str = "",
    preset: screening.Preset = "accurate",
) -> Report:
    return await _teach(
        request,
        screening,
        screening_pages.pages,
        lambda: screening.lesson(prevalence, sensitivity, false_positive, specificity, results, preset),
    )


@button("retest", "packed", "post")
@button("why_test", "packed", "page")  # a key of its own, as the longest id has no room for a third argument
async def retest(request: Request, packed: str, post: bool = False, page: int = 0) -> Report:
    return await _teach(
        request, screening, screening_pages.pages, lambda: screening.unpacked(packed), post, page
    )


@slash(
    "update",
    N_("Watch a guess at the class mean learn from each score"),
    {
        "scores": N_("Scores with spaces between, such as 82 64 91"),
        "score": N_("The score whose percentile to follow (the first unless you say)"),
        "expected_mean": N_("The class mean that you expect"),
        "give_or_take": N_("By how many points that expectation may be off"),
        "earlier_sd": N_("The standard deviation of a similar earlier exam"),
        "max": N_("Full marks (100 unless you say)"),
        "scale": Option(N_("The grading scale (9 grades unless you say)"), suggest_scales),
    },
    key="bayes_update",
    parent=BAYES,
    hidden=("post", "page"),
)
async def bayes_update(
    request: Request,
    scores: str = "",
    score: str = "",
    expected_mean: str = "",
    give_or_take: str = "",
    earlier_sd: str = "",
    max: str = "",
    scale: str = "",
    post: bool = False,
    page: int = 0,
) -> Report:
    return await _teach(
        request,
        update,
        update_pages.pages,
        lambda: update.lesson(scores, score, expected_mean, give_or_take, earlier_sd, max, scale),
        post,
        page,
    )


@slash(
    "dice",
    N_("Is this die fair? The same rolls, read by a frequentist and a Bayesian"),
    {
        "ones": N_("How many of the rolls came up one"),
        "rolls": N_("How many rolls there were"),
        "belief": N_("The chance of a one that you believed beforehand (1/5 unless you say)"),
        "worth": N_("How many rolls that belief is worth (10 unless you say)"),
    },
    key="bayes_dice",
    parent=BAYES,
    hidden=("post", "page"),
)
async def bayes_dice(
    request: Request,
    ones: int | None = None,
    rolls: int | None = None,
    belief: str = "",
    worth: int | None = None,
    post: bool = False,
    page: int = 0,
) -> Report:
    return await _teach(
        request, dice, dice_pages.pages, lambda: dice.lesson(ones, rolls, belief, worth), post, page
    )


@slash(
    "simpson",
    N_("Better in every group, yet worse overall? Why a rate is not a cause"),
    {
        "table": N_("Successes/people under two treatments: small 81/87 234/270; large 192/263 55/80"),
        "treatments": N_("Names for your table's two treatments, with a comma between"),
        "mix": N_("A new mix of people, one number a group, such as 10 90"),
        "preset": N_("Kidney stones (real data), or height and test scores (simulated)"),
    },
    key="bayes_simpson",
    parent=BAYES,
    hidden=("post", "page"),
)
async def bayes_simpson(
    request: Request,
    table: str = "",
    treatments: str = "",
    mix: str = "",
    preset: simpson.Preset = "kidney",
    post: bool = False,
    page: int = 0,
) -> Report:
    return await _teach(
        request,
        simpson,
        simpson_pages.pages,
        lambda: simpson.lesson(table, treatments, mix, preset),
        post,
        page,
    )


async def _teach(
    request: Request,
    module: Lesson[T],
    long_form: LongForm[T],
    prepare: Callable[[], T],
    post: bool = False,
    page: int = 0,
) -> Report:
    """Page 0 is the lesson itself, and the others are its long form."""
    if page:
        return await request.show(lambda _: long_form_page(_, long_form(_, prepare()), page))

    def illustrated(_: Words) -> Report:
        lesson = prepare()
        return replace(module.report(_, lesson), chart=module.chart(_, lesson))

    _, report = request.words, await request.show(illustrated)
    # The bot must not become a way to say things in public with no name attached.
    signed = any(request.options.get(option) for option in OWN_WORDS)
    if post:
        credit = _("Shared by {name}", name=request.interaction.user.name) if signed else ""
        await request.post(replace(report, footer=dotted([report.footer, credit]), menus=(), buttons=()))
        return Report(_("Lesson posted"), (_("Everyone in this channel can see it now."),))
    *others, posting = report.buttons
    label = _("Post to channel, with my name") if signed else posting.label
    return replace(report, buttons=(*others, *[replace(posting, label=label)] * request.has_server))
