"""The demo's narration."""

from bot.app.demo import CLASS_SIZE, JOKERS, SUBMISSIONS, Demo
from bot.present import answers
from bot.present.names import capital_grade_name, place_name
from bot.present.report import Report
from bot.present.words import Words, points_in_range


def reports(_: Words, demo: Demo) -> list[Report]:
    setting = _(
        "{submitters} of {size} simulated students submit. "
        "The better ones are keener, and {jokers} joke that they got 100.",
        submitters=SUBMISSIONS,
        size=CLASS_SIZE,
        jokers=len(JOKERS),
    )
    told = [Report(_("A simulated class"), (setting,))]
    for arrival, (saved, answer) in demo.replies.items():
        told.append(Report(_("── The {place} student to submit sees ──", place=place_name(_, arrival))))
        told.append(answers.saved(_, saved, answer))
    compared = tuple(
        _(
            "{grade}: estimated {estimated}, truly **{true}**",
            grade=capital_grade_name(_, cut.grade),
            estimated=points_in_range(cut.score, demo.final.exam.paper.max_score),
            true=true.score.estimate,
        )
        for cut, true in zip(demo.final.outlook.estimate.cuts, demo.true_cuts, strict=True)
        if cut.score and true.score
    )
    return [*told, Report(_("── Estimated against true cuts ──"), compared)]
