"""How the class may do in each part: in each world, everyone's share of full marks, lowest first."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from scipy.special import ndtr, ndtri

from engine.results import Floats, Posterior
from engine.semester.draws import even_levels, mixed, normals
from engine.textbook import USUAL_MEAN, normal_density

# A part with no poll has a mean and a spread. Doubts about a mean are standard deviations of Φ⁻¹(mean),
# which keeps it between 0 and full marks; near the middle, 0.1 is about 4 points in 100.
USUAL_EXAM = (USUAL_MEAN, 0.32)
USUAL_COURSEWORK = (0.85, 0.35)  # an assumption, not a measurement
DOUBT_OF_NEXT_EXAM = 0.19  # how far its mean strays from that of the class's other exam
DOUBT_OF_GIVEN_MEAN = 0.08
USUAL_SPREAD, DOUBT_OF_SPREAD = 0.45, 0.3  # the doubt is of its logarithm
# Much the same people submit to each poll, so two polls tend to err in the same direction.
SHARED_ERROR = 0.5
EDGE = 1e-3


@dataclass(frozen=True)
class Part:
    """One weighted part of a course, as one student knows it."""

    weight: float  # in points of the total
    max_score: float = 100.0
    share: Fraction | None = None  # the student's own, of full marks; None while the part remains
    top: float | None = None  # the student's known `Rank.top` in it
    posterior: Posterior | None = None  # None where there is no poll
    is_exam: bool = True
    given_mean: float | None = None  # in points, for a part with no poll


def model_exam(parts: Sequence[Part]) -> int | None:
    """The exam that is best known, which exams with no poll are taken to resemble."""
    known = {
        index: (part.posterior is not None, part.weight, index)
        for index, part in enumerate(parts)
        if part.is_exam and (part.posterior or part.top is not None or part.given_mean is not None)
    }
    return max(known, key=known.__getitem__, default=None)


def classes(parts: Sequence[Part], size: int, easier_by: float) -> list[Floats]:
    """`easier_by` moves the mean of the exams to come, as a share of full marks."""
    model = model_exam(parts)
    like = None if model is None else _class(parts[model], model, size, None, 0.0)
    return [
        like if like is not None and index == model else _class(part, index, size, like, easier_by)
        for index, part in enumerate(parts)
    ]


def _class(part: Part, index: int, size: int, like: Floats | None, easier_by: float) -> Floats:
    if part.posterior:
        shares = _polled(part.posterior, index, size) / part.max_score
    else:
        shares = _assumed(part, index, size, like if part.is_exam else None, easier_by)
    if part.share is None or part.top is None:
        return shares
    return _through(shares, float(part.share), part.top)


def _polled(posterior: Posterior, index: int, size: int) -> Floats:
    versions = posterior.quantiles(even_levels(size))
    weakest_first = np.argsort(versions.mean(axis=1), kind="stable")
    luck = ndtr(mixed(normals("polls"), normals(f"poll {index}"), SHARED_ERROR))[:, 0]
    return np.asarray(versions[weakest_first[(luck * len(versions)).astype(int)]], dtype=np.float64)


def _assumed(part: Part, index: int, size: int, like: Floats | None, easier_by: float) -> Floats:
    """A bell curve bent to fit between 0 and full marks: Φ((Φ⁻¹(mean) + spread·z) / √(1 − spread²))."""
    mean: Floats | float
    spread: Floats | float = USUAL_SPREAD
    mean, doubt = USUAL_EXAM if part.is_exam else USUAL_COURSEWORK
    if like is not None:
        mean, doubt = like.mean(axis=1, keepdims=True), DOUBT_OF_NEXT_EXAM
        spread = like.std(axis=1, keepdims=True) / normal_density(_probit(mean), 0, 1)
    if part.given_mean is not None:
        mean, doubt = part.given_mean / part.max_score, DOUBT_OF_GIVEN_MEAN
    elif part.is_exam and part.share is None:
        mean = mean + easier_by
    centre = _probit(mean) + doubt * normals(f"mean {index}")
    spread = np.clip(spread * np.exp(DOUBT_OF_SPREAD * normals(f"spread {index}")), 0.05, 0.9)
    return np.asarray(ndtr((centre + spread * ndtri(even_levels(size))) / np.sqrt(1 - spread**2)))


def _probit(share: Floats | float) -> Floats:
    return np.asarray(ndtri(np.clip(share, 0.01, 0.99)))


def _through(shares: Floats, own: float, top: float) -> Floats:
    """Stretches each version of the class so that the student's score has the rank that it really has."""
    size = shares.shape[1]
    at, ceiling = columns_at(shares, np.array([(1 - top) * size - 0.5])), max(1.0, own, shares.max())
    below = own * shares / np.maximum(at, EDGE)
    above = own + (ceiling - own) * (shares - at) / np.maximum(ceiling - at, EDGE)
    return np.where(shares < at, below, above)


def columns_at(table: Floats, positions: Floats) -> Floats:
    """Columns by number, interpolated between whole numbers and kept within the table."""
    positions = np.clip(positions, 0, table.shape[1] - 1)
    left, right = table[:, np.floor(positions).astype(int)], table[:, np.ceil(positions).astype(int)]
    return np.asarray(left + positions % 1 * (right - left))
