"""Everything that a reply says about one exam, whether it came from Discord or the terminal."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.evidence import Evidence, Rank
from engine.results import Estimate, Method, Posterior, Standing, ranked_standing
from engine.textbook import Textbook, Working

FEW_SCORES = 10


class Gap(NamedTuple):
    grade: str
    points: float


class Seats(NamedTuple):
    grade: str
    percent: float  # cumulative
    quota: float
    seats: int


@dataclass(frozen=True)
class Outlook:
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
        size = self.evidence.paper.size
        return size and max(size, self.estimate.count)

    @property
    def rests_on_little(self) -> bool:
        return not self.is_exact and self.estimate.count < FEW_SCORES and not self.estimate.update.facts

    @property
    def likeliest(self) -> str | None:
        return max(self.standing.grades, key=self.standing.grades.__getitem__) if self.standing else None

    @property
    def gap(self) -> Gap | None:
        """How far the score is below the nearest cut that is better than its likeliest grade."""
        if self.standing is None:
            return None
        better = self.estimate.cuts[: self.evidence.paper.scale.labels.index(str(self.likeliest))]
        gaps = (Gap(cut.grade, cut.score.estimate - self.standing.score) for cut in better[::-1] if cut.score)
        return next((gap for gap in gaps if gap.points > 0), None)

    @property
    def seats(self) -> tuple[Seats, ...]:
        scale, size = self.evidence.paper.scale, self.class_size
        if size is None or scale.is_absolute:
            return ()
        return tuple(
            map(Seats, scale.labels, scale.bounds, scale.quotas(size).tolist(), scale.seats(size).tolist())
        )

    @property
    def textbook(self) -> Working:
        """The textbook formula, worked with this estimate's own count and average."""
        return Textbook.fit(self.evidence).working(self.estimate.count, self.estimate.sample_mean or 0.0)


def outlook(
    evidence: Evidence, posterior: Posterior, score: float | None = None, rank: Rank | None = None
) -> Outlook:
    estimate = posterior.estimate
    if score is None:
        return Outlook(evidence, estimate)
    standing = ranked_standing(evidence.paper.scale, score, rank) if rank else posterior.standing(score)
    own_added = estimate.method is not Method.EXACT and estimate.count > len(evidence.poll.scores)
    return Outlook(evidence, estimate, standing, rank, own_added)
