"""/bayes dice"""

from dataclasses import dataclass

from bot.app.lessons.inputs import BadLesson, parse_rate
from engine.lessons.dice import Beta, Rolls
from engine.refusal import Refusal

MOST_ROLLS = 10_000_000
EXAMPLE, EXAMPLE_BELIEF, EXAMPLE_WORTH = Rolls(1998, 12_000), "1/5", 10


@dataclass(frozen=True)
class DiceLesson:
    rolls: Rolls
    prior: Beta
    posterior: Beta

    @property
    def prior_weight(self) -> float:
        return self.prior.worth / self.posterior.worth


def lesson(
    ones: int | None = None, rolls: int | None = None, belief: str = "", worth: int | None = None
) -> DiceLesson:
    if (ones is None) != (rolls is None):
        raise Refusal(BadLesson.HALF_THE_ROLLS)
    seen = EXAMPLE if ones is None or rolls is None else Rolls(ones, rolls)
    if not (0 <= seen.ones <= seen.count and 1 <= seen.count <= MOST_ROLLS):
        raise Refusal(BadLesson.ROLLS, most=MOST_ROLLS)
    chance = parse_rate(belief or EXAMPLE_BELIEF, "belief")
    if chance in (0, 1):
        raise Refusal(BadLesson.CLOSED_MIND)
    worth = EXAMPLE_WORTH if worth is None else worth
    if not 1 <= worth <= MOST_ROLLS:
        raise Refusal(BadLesson.WORTH, most=MOST_ROLLS)
    prior = Beta(chance * worth, (1 - chance) * worth)
    return DiceLesson(seen, prior, prior.after(seen))
