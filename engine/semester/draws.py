"""Fixed random numbers, so that the same data always gives the same answer.

Each of the WORLDS is one way that the semester may go. Arrays have a row for each.
"""

from functools import lru_cache
from zlib import crc32

import numpy as np
from scipy.special import ndtri

from engine.results import Floats, Range

WORLDS = 401  # odd, so that one world is the median


def generator(purpose: str) -> np.random.Generator:
    return np.random.default_rng(crc32(purpose.encode()))


def even_levels(count: int) -> Floats:
    return np.asarray((np.arange(count) + 0.5) / count)


@lru_cache(maxsize=512)
def normals(purpose: str, count: int = WORLDS) -> Floats:
    """A column of evenly spread standard normal numbers, in an order of this purpose's own."""
    return np.asarray(generator(purpose).permutation(ndtri(even_levels(count)))[:, None])


def mixed(shared: Floats, own: Floats, correlation: Floats | float) -> Floats:
    """Standard normal numbers, any two sets of which have this correlation through `shared`."""
    return np.asarray(np.sqrt(correlation) * shared + np.sqrt(1 - correlation) * own)


def summary(values: Floats) -> Range:
    return Range(*np.quantile(values, [0.5, 0.05, 0.95]).tolist())
