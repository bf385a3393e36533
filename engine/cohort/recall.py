"""Last term's grades. Each grade's share of the class is known, so the answers show who is submitting.

With z the average normal score of n answers, r the submitters' average rank in this exam under a particle
class, and e the average rank that the particle's eagerness alone leads one to expect:

    z ~ Normal(CORRELATION · r + PERSISTENCE · e + FLATTERY, SPREAD² / n + DOUBT²)
"""

import numpy as np

from engine.cohort.arrays import Array, row_sums
from engine.cohort.grid import Tally
from engine.evidence import Recall

CORRELATION = 0.72  # 0.76 between consecutive exams, less what is lost in rounding to a grade
PERSISTENCE = 0.25  # those who usually do well are keener, however they did this time
FLATTERY = 0.1  # some recall a grade too well, and low graders skip the question more
SPREAD = 0.85  # of one answer about that line, with its blur, the jokes, and the chance of who answers
DOUBT = 0.08  # how far a class may be from these figures, however many answer


def log_likelihood(recall: Recall, ranks: Array, honest: Array, seen: Array, tally: Tally) -> Array:
    """`honest` and `seen` are each cell's share of all submissions: the honest ones, and every one."""
    expected = row_sums(honest * ranks)[:, 0]  # a joker's answer is as good as random, and so 0 on average
    count = float(tally.counts.sum())
    actual = (
        ((honest * ranks) @ tally.chances / (seen @ tally.chances)) @ tally.counts / count
        if count
        else expected
    )
    gap = recall.total / recall.count - (CORRELATION * actual + PERSISTENCE * expected + FLATTERY)
    return np.asarray(-0.5 * gap**2 / (SPREAD**2 / recall.count + DOUBT**2))
