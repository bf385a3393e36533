"""What a reply says about one exam: the class's cuts, a what-if, or a member's own standing."""

from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from typing import NamedTuple

from bot.core.context import Context
from bot.core.names import exam_name
from bot.core.report import Choice, Question, Report, instead
from bot.core.typed import TypedScore, parse_one_score, points_on
from bot.core.words import N_, Words, number, points
from bot.exams import choosing
from bot.exams.posteriors import class_posterior, with_own
from bot.exams.snapshots import MOST_LOOKUPS, own_row
from engine.census import Official
from engine.errors import UserError
from engine.evidence import Evidence, Rank
from engine.results import Cut, Estimate, Method, Posterior, Range, Standing, ranked_standing
from engine.textbook import Textbook, Working
from storage.records import Exam, MemberRow, ShownCuts
from storage.server import Server

LONGEST_TREND = 60
LARGEST_NUDGE = 2.0  # of a top percent. A larger one would be a step as a what-if moves
FEW_SCORES = 10
NONE_HERE = N_("You have no score in {exam}.")


class Gap(NamedTuple):
    """How many points a score is short of a better grade."""

    grade: str
    points: float


class Seats(NamedTuple):
    """How many students get this grade or a better one, before and after rounding."""

    grade: str
    percent: float  # cumulative
    quota: float
    seats: int


@dataclass(frozen=True)
class Summary:
    """Everything that a reply reads off a posterior, in Discord or the terminal."""

    evidence: Evidence
    estimate: Estimate
    standing: Standing | None = None
    rank: Rank | None = None  # where it is known exactly
    own_added: bool = False  # the estimate holds the reader's score on top of the poll's
    unlisted: bool = False  # nobody on the official list has the reader's score

    @property
    def is_exact(self) -> bool:
        return self.estimate.method is Method.EXACT

    @property
    def class_size(self) -> int | None:
        """A class is at least as large as the number who gave a score."""
        size = self.evidence.spec.size
        return size and max(size, self.estimate.count)

    @property
    def rests_on_little(self) -> bool:
        return not self.is_exact and self.estimate.count < FEW_SCORES and not self.estimate.update.facts

    @property
    def grade(self) -> str | None:
        """The grade that is stated: the one that the cuts give."""
        if self.standing is None:
            return None
        if self.rank:
            return max(self.standing.grades, key=self.standing.grades.__getitem__)
        reached = (
            cut.grade for cut in self.estimate.cuts if cut.score and self.standing.score >= cut.score.estimate
        )
        # In a small class the last grades have no seats, so even the last student does better.
        return next(reached, [grade for grade, chance in self.standing.grades.items() if chance > 0][-1])

    def extra_digits(self, cut: float) -> int:
        """How many more decimals a cut needs, to stay on its own side of the reader's score when printed."""
        score, top = self.standing.score if self.standing else cut, self.evidence.spec.max_score
        agreeing = (more for more in range(4) if (score >= float(points(cut, top, more))) == (score >= cut))
        return next(agreeing, 4) if self.standing else 0

    @property
    def gap(self) -> Gap | None:
        """How far the score is below the nearest cut that is better than its grade."""
        if self.standing is None:
            return None
        better = self.estimate.cuts[: self.evidence.spec.scale.labels.index(str(self.grade))]
        gaps = (Gap(cut.grade, cut.score.estimate - self.standing.score) for cut in better[::-1] if cut.score)
        return next((gap for gap in gaps if gap.points > 0), None)

    @property
    def seats(self) -> tuple[Seats, ...]:
        scale, size = self.evidence.spec.scale, self.class_size
        if size is None or scale.is_absolute:
            return ()
        return tuple(
            map(Seats, scale.labels, scale.bounds, scale.quotas(size).tolist(), scale.seats(size).tolist())
        )

    @property
    def textbook(self) -> Working:
        """The textbook formula, worked with this estimate's own count and average."""
        return Textbook.fit(self.evidence).working(self.estimate.count, self.estimate.sample_mean or 0.0)


def summary_of(
    evidence: Evidence, posterior: Posterior, score: float | None = None, rank: Rank | None = None
) -> Summary:
    """With a score, its standing too. A known rank replaces the estimated one."""
    estimate = posterior.estimate
    if score is None:
        return Summary(evidence, estimate)
    standing = ranked_standing(evidence.spec.scale, score, rank) if rank else posterior.standing(score)
    own_added = estimate.method is not Method.EXACT and estimate.count > len(evidence.poll.scores)
    summary = Summary(evidence, estimate, standing, rank, own_added)
    if estimate.method is Method.EXACT or evidence.spec.scale.is_absolute:
        return summary
    if rank:
        return replace(summary, estimate=replace(estimate, cuts=_cuts_given(summary, score)))
    return replace(summary, standing=_within_grade(summary, standing))


def _within_grade(summary: Summary, standing: Standing) -> Standing:
    """At a boundary, ties and rounding can put the rank just outside its grade's seats. It is moved inside,
    as far as its own range allows: a pile at full marks really is first, and yet misses grade 1."""
    scale, size = summary.evidence.spec.scale, summary.class_size
    grade = scale.labels.index(str(summary.grade))

    def inside(figure: Range, least: float, most: float, furthest: float = LARGEST_NUDGE) -> Range:
        move = min(max(figure.estimate, least), most) - figure.estimate
        moved = figure.estimate + min(max(move, -furthest), furthest)
        return replace(figure, estimate=min(max(moved, figure.low), figure.high))

    if not (size and standing.rank):
        return replace(
            standing, top_percent=inside(standing.top_percent, *[0, *scale.bounds, 100][grade : grade + 2])
        )
    before, last = [0, *scale.seats(size).tolist(), size][grade : grade + 2]
    top = inside(standing.top_percent, 100 * before / size, 100 * last / size)
    return replace(standing, top_percent=top, rank=inside(standing.rank, before + 1, last, size))


def _cuts_given(summary: Summary, score: float) -> tuple[Cut, ...]:
    """A known grade is a fact about the cuts: its own is at most the score, and the better ones are above."""
    spec, cuts = summary.evidence.spec, []
    own, above = spec.scale.labels.index(str(summary.grade)), score // spec.step * spec.step + spec.step
    for index, cut in enumerate(summary.estimate.cuts):
        figures = astuple(cut.score) if cut.score else (score,) * 3 if index == own else ()
        bounded = [min(one, score) if index >= own else max(one, round(above, 6)) for one in figures]
        cuts.append(Cut(cut.grade, Range(*bounded) if bounded and bounded[0] <= spec.ceiling else None))
    return tuple(cuts)


@dataclass(frozen=True)
class ExamSummary:
    exam: Exam
    summary: Summary
    lacks_last_grade: bool = False  # the reader could sharpen it by giving theirs


@dataclass(frozen=True)
class Trend:
    exam: Exam
    shown: tuple[ShownCuts, ...]


def cuts(context: Context, which: str = "", what_if: str = "") -> ExamSummary:
    """The class's cuts, and where a what-if score would stand. Stores no score."""
    exam = context.use(choosing.choose(context, which))
    score = points_in(exam, parse_one_score(what_if)) if what_if else None
    return ExamSummary(exam, class_summary(context.server, exam, score))


def standing(context: Context, which: str) -> ExamSummary:
    """Where the member's stored score stands."""
    exam = context.use(choosing.named(context, which))
    row = own_row(context, exam)
    if row.entry is None:
        raise UserError(NONE_HERE, exam=exam)
    if row.entry.on_hold:
        raise _on_hold(exam, row.entry.score)
    summary = own_summary(context.server, exam, row)
    helps = summary.estimate.method is Method.DEFAULT and not (
        exam.spec.scale.is_absolute or exam.fair_sample
    )
    return ExamSummary(exam, summary, lacks_last_grade=helps and row.last_grade is None)


def trend(context: Context, which: str) -> Trend:
    exam = cuts(context, which).exam  # brings the trend up to date
    return Trend(exam, context.server.file(exam).trend.get() or ())


def class_summary(server: Server, exam: Exam, what_if: float | None = None) -> Summary:
    """From the posterior that the whole server shares."""
    evidence, posterior = class_posterior(server, exam)
    _remember_cuts(server, exam, posterior)
    return summary_of(evidence, posterior, what_if)


def own_summary(server: Server, exam: Exam, row: MemberRow) -> Summary:
    """From that posterior with the member's exact score added."""
    assert row.live is not None
    evidence, shared = class_posterior(server, exam)
    _remember_cuts(server, exam, shared)
    posterior, rank = with_own(shared, row)
    unlisted = isinstance(shared, Official) and row.lookups <= MOST_LOOKUPS and rank is None
    return replace(summary_of(evidence, posterior, row.live.score, rank), unlisted=unlisted)


def points_in(exam: Exam, typed: TypedScore) -> float:
    """For a what-if or a fact, which can't settle the maximum and so must agree with it."""
    if is_unagreed(exam, typed):
        raise UserError(
            "{exam} is taken to be out of {maximum}, and this is out of {other}. Give it in points, "
            "or settle the maximum first with `/submit` or `/exam edit`.",
            exam=exam,
            maximum=exam.spec.max_score,
            other=typed.maximum,
        )
    return points_on(exam.spec, typed)


def is_unagreed(exam: Exam, typed: TypedScore) -> bool:
    """Whether a fraction names a maximum that nobody has confirmed for an exam that wasn't set up."""
    agreed = exam.agreed_maxima
    return agreed is not None and typed.maximum not in (None, exam.spec.max_score, *agreed)


def _remember_cuts(server: Server, exam: Exam, posterior: Posterior) -> None:
    table = server.file(exam).trend
    trend, shown = (
        table.get(if_damaged=()) or (),
        ShownCuts(posterior.estimate.count, posterior.estimate.cuts),
    )
    if not trend or trend[-1] != shown:
        with suppress(UserError):  # a full disk is no reason to withhold an answer
            table.put((*(trend if len(trend) < LONGEST_TREND else trend[::2]), shown))


def _on_hold(exam: Exam, score: float) -> UserError:
    why = N_("The maximum of {exam} was lowered after your {score}. Please `/submit` again.")

    def ask(_: Words) -> Report:
        label = _("I got {score} out of {maximum}", score=score, maximum=exam.spec.max_score)
        confirm = Choice(label, instead("submit", score=number(score), exam=exam.id), primary=True)
        return Report(
            _("Is your score still right?"),
            (_(why, exam=exam_name(_, exam), score=score),),
            buttons=(confirm,),
        )

    return Question(ask) if score <= exam.spec.ceiling else UserError(why, exam=exam, score=score)
