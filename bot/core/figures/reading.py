"""What a post says of its own exam, before any exam is known, and then as facts on one."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

from bot.core.figures.asides import Topic, topics_of
from bot.core.figures.bands import Border, band_of, borders, head_count, how_many
from bot.core.figures.layout import plain_text
from bot.core.figures.phrases import Mention, find_mentions
from bot.core.typed import MOST_EXTRA_CREDIT, TypedScore, parse_number, parse_typed
from engine import scales
from engine.errors import UserError
from engine.evidence import SHARE_BELOW, ExamSpec, Fact, FactKind

Points = Callable[[TypedScore], float]
MentionedFact = tuple[Mention, Fact]
_QUARTILES = {share: kind for kind, share in SHARE_BELOW.items()}


@dataclass(frozen=True)
class Post:
    """A text's mentions, sorted by whom they describe."""

    text: str
    struck: list[str]
    own: list[Mention]
    national: list[Mention]
    asides: list[tuple[Mention, set[Topic]]]

    @classmethod
    def of(cls, text: str, labels: tuple[str, ...] = ()) -> Self:
        post = cls(*plain_text(text), [], [], [])
        mentions = find_mentions(post.text, labels)
        for mention, topics in zip(mentions, topics_of(post.text, mentions), strict=True):
            is_cut = mention.what in (FactKind.CUT, "cuts")
            if is_cut and topics - {Topic.GUESS} and topics <= {Topic.NATION, Topic.MOCK_EXAM, Topic.GUESS}:
                post.national.append(mention)
            elif topics - {Topic.MOCK_EXAM} - ({Topic.NATION} if mention.what == "paper" else set()):
                post.asides.append((mention, topics))
            else:
                post.own.append(mention)
        return post

    @cached_property
    def is_bare(self) -> bool:
        """Whether it holds figures and nothing else, as when somebody types them for the bot."""
        return not re.search(
            r"\w", re.sub(r"(?i)\b(?:the|class)\b|학년|전체|과목", "", self.without(self.own))
        )

    def without(self, mentions: list[Mention]) -> str:
        letters = list(self.text)
        for one in mentions:
            letters[one.start : one.end] = "\n" * (one.end - one.start)
        return "".join(letters)

    def having(self, *whats: str) -> list[Mention]:
        return [one for one in self.own if one.what in whats]

    @cached_property
    def values(self) -> list[tuple[Mention, TypedScore]]:
        """The scores that it names, but for bands and full marks."""
        named = (one for one in self.own + self.national if one.what not in ("paper", "band"))
        return [(one, parse_typed(one.parts["value"])) for one in named if "value" in one.parts]

    @cached_property
    def maxima(self) -> set[float]:
        said = [one.parts["value"] for one in self.having("paper")]
        said += [one.parts["paper"] for one in self.own if "paper" in one.parts]
        found = {parse_typed(text).points for text in said if "%" not in text}
        return (found | {typed.maximum for _, typed in self.values if typed.maximum}) - {0}

    @cached_property
    def maximum(self) -> float | None:
        """None if it names several, or one that its other scores can't be out of."""
        highest = max((typed.points for _, typed in self.values if not typed.out_of), default=0)
        maxima = self.maxima
        return max(maxima) if len(maxima) == 1 and highest <= (1 + MOST_EXTRA_CREDIT) * max(maxima) else None

    def borders(self, spec: ExamSpec) -> tuple[list[Border], int | None]:
        full = self.maximum or spec.max_score
        bands = [band_of(one, full) for one in self.having("band")]
        closed = [band.high for band in bands if "to" in band.mention.parts and not band.unit.out_of]
        if full != 100 and max(closed, default=0) == 100:
            return [], None  # they are likely to be percentages, but don't say so
        extremes = {one.what: typed.points for one, typed in self.values if not typed.out_of}
        top = extremes.get(FactKind.HIGHEST, full * spec.ceiling / spec.max_score)
        return borders(bands, extremes.get(FactKind.LOWEST, spec.min_score), top)

    def size(self, spec: ExamSpec) -> int | None:
        said = {head_count(one.parts["size"]) for one in self.own if "size" in one.parts} - {0}
        return said.pop() if len(said) == 1 else self.borders(spec)[1]


@dataclass(frozen=True)
class Reader:
    """Turns a post's mentions into facts on one exam. One that can't be used gives none."""

    post: Post
    spec: ExamSpec
    points: Points
    size: int | None

    def own(self) -> list[MentionedFact]:
        readings = [(one, fact) for one in self.post.own for fact in self._facts(one)]
        return sorted([*readings, *self._counts(), *self._levels()], key=lambda pair: pair[0].start)

    def national(self) -> list[MentionedFact]:
        nationwide = replace(self, spec=replace(self.spec, scale=scales.CSAT))
        return [(one, fact) for one in self.post.national for fact in nationwide._facts(one)]

    def _score(self, typed: TypedScore) -> float:
        out_of = None if typed.out_of else self.post.maximum
        return self.points(TypedScore(typed.points, out_of, is_fraction=True) if out_of else typed)

    def _facts(self, mention: Mention) -> Iterator[Fact]:
        what, parts, labels = mention.what, mention.parts, self.spec.scale.labels
        if what == "cuts" and self.spec.scale.has_seats:
            cuts = [TypedScore(float(cut)) for cut in re.findall(r"[0-9]+(?:\.[0-9]+)?", parts["list"])]
            if len(cuts) < len(labels) and all(high.points > low.points for high, low in pairwise(cuts)):
                for label, cut in zip(labels, cuts, strict=False):
                    yield Fact(FactKind.CUT, self._score(cut), label)
        if "value" not in parts or what in ("band", "paper"):
            return
        typed = parse_typed(parts["value"])
        if what == FactKind.CUT:
            label = next(
                (one for one in labels if one.casefold() == parts["grade"].casefold()), parts["grade"]
            )
            if "to" in parts:
                typed = typed._replace(points=min(typed.points, parse_number(parts["to"])))
            is_share = "cut" not in parts and "%" in parts["value"]  # 1등급 4%
            has_cut = label in labels[:-1] and self.spec.scale.has_seats
            if self.post.is_bare or (has_cut and not is_share and parts["grade"] != "a"):
                yield Fact(FactKind.CUT, self._score(typed), label)
        elif what == "percentile":
            share = parse_number(parts["share"]) / 100
            yield from _percentile(self._score(typed), round(1 - share if "top" in parts else share, 6))
        elif what == "rank":
            if int(parts["place"]) == 1:
                yield Fact(FactKind.HIGHEST, self._score(typed))
            elif self.size:
                yield from _percentile(self._score(typed), 1 - (int(parts["place"]) - 0.5) / self.size)
        elif what == "max":
            if self._is_highest(mention, typed):
                yield Fact(FactKind.HIGHEST, self._score(typed))
        else:
            yield Fact(FactKind.LOWEST if what == "min" else FactKind(what), self._score(typed))
            if "sd" in parts:
                spread = parse_typed(parts["sd"])
                yield Fact(
                    FactKind.SD,
                    self._score(spread if spread.out_of else typed._replace(points=spread.points)),
                )

    def _is_highest(self, mention: Mention, typed: TypedScore) -> bool:
        """`max` is the highest score beside a `min`, or where full marks are something else."""
        if self.post.having(FactKind.HIGHEST):
            is_highest = False
        else:
            is_highest = bool(self.post.having("min", FactKind.LOWEST) or typed.out_of)
            is_highest = is_highest or typed.points < (self.post.maximum or 0)
        is_listed = len(self.post.own) > 1 and typed.points >= max(one.points for _, one in self.post.values)
        if not is_highest and is_listed and typed.points != (self.post.maximum or self.spec.max_score):
            raise UserError(
                "{text} could be full marks or the highest score. "
                "Write `out of {value}` or `highest {value}`.",
                text=mention.text,
                value=typed.points,
            )
        return is_highest

    def _counts(self) -> Iterator[MentionedFact]:
        found, everyone = self.post.borders(self.spec)
        # Where a few were absent, counts from both ends would contradict each other.
        is_short = everyone and self.spec.size and everyone != self.spec.size
        for border in (one for one in found if one.is_above or not is_short):
            value = round(self._score(border.score) + self.spec.step * border.just_over, 6)
            if value <= self.spec.ceiling:
                yield from _on_one_side(border.mention, value, border.many, border.is_above)

    def _levels(self) -> Iterator[MentionedFact]:
        """`A 21.5%, B 30%` on the exam's own thresholds, or as 성취도 beside numbered grades."""
        mentions, scale = self.post.having("level"), self.spec.scale
        shares = [how_many(one) for one in mentions if "share" in one.parts]
        if scale.labels[0].isdecimal() and (
            self.post.is_bare or re.search("[가-힣]|chievement", self.post.text)
        ):
            # Three that make up the whole class may be a curve, or a subject with three levels.
            if len(shares) in (2, 3) and sum(shares) > 99.5:
                return
            scale = scales.achievement(self.spec.max_score)
        if not scale.is_absolute or sum(shares) > 101 or len(shares) not in (0, len(mentions)):
            return
        if shares[:1] == [100 * scale.bounds[0] / self.spec.max_score]:
            return  # the threshold itself
        total = 0.0
        for mention, label, bound in zip(mentions, scale.labels, scale.bounds, strict=False):
            if mention.parts["grade"] != label:
                return
            total += how_many(mention)
            if how_many(mention) or not shares:
                yield from _on_one_side(mention, bound, total, is_above=True)


def _on_one_side(mention: Mention, value: float, many: float, is_above: bool) -> Iterator[MentionedFact]:
    if "share" in mention.parts and many:
        below = round(1 - many / 100 if is_above else many / 100, 6)
        yield from ((mention, fact) for fact in _percentile(value, below))
    else:
        yield mention, Fact(FactKind.AT_LEAST if is_above else FactKind.BELOW, value, people=round(many))


def _percentile(value: float, below: float) -> Iterator[Fact]:
    if below in _QUARTILES:
        yield Fact(_QUARTILES[below], value)
    elif 0 < below < 1:
        yield Fact(FactKind.PERCENTILE, value, share=below)
