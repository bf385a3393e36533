"""An imported official list: exact cuts, while the curve and what-ifs come from its blurred copy."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from engine.census import Census
from engine.evidence import Observation
from engine.results import Estimate, Floats, Posterior, Standing


@dataclass(frozen=True)
class Official:
    exact: Census
    smooth: Posterior

    @cached_property
    def estimate(self) -> Estimate:
        curve = self.smooth.estimate.curve
        return replace(self.exact.estimate, curve=replace(curve, low=curve.density, high=curve.density))

    def standing(self, score: float) -> Standing:
        """The grade comes from the cuts, which everyone sees, so it tells nothing more."""
        return replace(self.smooth.standing(score), grades=self.exact.grades(score), face_value_top=None)

    def including(self, own: Observation, instead_of: Observation | None = None) -> Self:
        return self  # everyone is on the list already

    def quantiles(self, levels: Floats) -> Floats:
        return self.smooth.quantiles(levels)
