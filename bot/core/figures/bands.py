"""Counts in bands of scores, added up from the top or the bottom: a band in the middle says nothing alone."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from bot.core.figures.phrases import NUMBER_WORDS, Mention
from bot.core.typed import WIDEST_GAP, TypedScore, parse_number, parse_typed


class ScoreBand(NamedTuple):
    """In the text's own units. `many` is a head count, or a percentage if the mention has a `share`."""

    mention: Mention
    low: float
    high: float
    many: float
    unit: TypedScore  # any score in those units


class Border(NamedTuple):
    """`many` lie on one side of a score. With `just_over`, those who have that score count as below it."""

    mention: Mention
    score: TypedScore
    many: float
    is_above: bool
    just_over: bool


def head_count(text: str) -> int:
    if text[0].isdigit():
        return int(text.replace(",", ""))
    return NUMBER_WORDS.index(text.lower()) if text.lower() in NUMBER_WORDS else 0


def how_many(mention: Mention) -> float:
    parts = mention.parts
    return parse_number(parts["share"]) if "share" in parts else head_count(parts["people"])


def band_of(mention: Mention, full_marks: float) -> ScoreBand:
    parts = mention.parts
    is_full = not any(map(str.isdigit, parts["value"]))
    unit = parse_typed(
        "만점" if is_full else parts["value"] + "%" * ("percent" in parts and "%" not in parts["value"])
    )
    low = high = full_marks if is_full else unit.points
    if "to" in parts:
        low, high = sorted((low, parse_number(parts["to"])))
    elif "tens" in parts:
        high = low + 10
    elif parts.keys() & {"up", "over"}:
        high = inf
    elif parts.keys() & {"down", "under"}:
        low = -inf
    return ScoreBand(
        mention, low, high, how_many(mention), unit._replace(out_of=full_marks) if is_full else unit
    )


def borders(bands: list[ScoreBand], bottom: float, top: float) -> tuple[list[Border], int | None]:
    """What the bands say of a class that lies between two scores, and its size if they cover all of it."""
    from_top = dict(_added_up(bands, top, downwards=True))
    from_bottom = dict(_added_up(bands, bottom, downwards=False))
    found, size = [], None
    for index, band in enumerate(bands):
        parts = band.mention.parts
        is_last = index in from_top and band.low <= bottom
        if is_last and "people" in parts and band.high < top:
            size = round(from_top[index])
        if index in from_top and not (is_last and band.high < top):
            score = band.unit._replace(points=band.low)
            found.append(Border(band.mention, score, from_top[index], True, "over" in parts))
        elif index in from_bottom:
            is_shared = any(
                other.low == band.high for other in bands if other is not band and "down" not in parts
            )
            is_open = is_shared or "미만" in parts.get("open", "") or parts.keys() & {"under", "tens"}
            score = band.unit._replace(points=band.high)
            found.append(Border(band.mention, score, from_bottom[index], False, not is_open))
    return found, size


def _added_up(bands: list[ScoreBand], end: float, downwards: bool) -> Iterator[tuple[int, float]]:
    """Each band that is joined to one end of the class, by its index, with the count from that end."""
    spans = [(-band.high, -band.low) if downwards else (band.low, band.high) for band in bands]
    reached: list[tuple[float, float, bool]] = []
    # Narrow ones first, so that `100점 2명` comes before the `90점대` that it is no part of.
    for index in sorted(range(len(bands)), key=lambda index: spans[index][::-1]):
        (near, far), band = spans[index], bands[index]
        is_share, is_percent = "share" in band.mention.parts, band.unit.out_of == 100
        joined = [
            total for edge, total, kind in reached if 0 <= near - edge <= WIDEST_GAP and kind == is_share
        ]
        at_end = near <= (-(100 if is_percent else end) if downwards else end)
        if at_end and "tens" not in band.mention.parts:
            joined = []
        if at_end or joined:
            total = band.many + (joined[-1] if joined else 0)
            reached.append((far, total, is_share))
            yield index, total
