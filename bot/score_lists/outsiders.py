"""Scored rows that differ from the rest. Each is a summary if that can be shown, or else is asked about."""

from itertools import pairwise
from statistics import fmean

from bot.core.typed import coarsest_step
from bot.score_lists.results import Why
from bot.score_lists.rows import SUMMARY_WORDS, Entry, may_be_a_name
from bot.score_lists.table import SAMPLE_ROWS
from bot.score_lists.words import KNOWN, Role, has, made_of

MOST_IN_FOOTER = 12
FEWEST_IN_CLASS = 4
Style = tuple[object, ...]


def settle_outsiders(entries: list[Entry]) -> None:
    """Of one column of one table."""
    _doubt_zeros(entries)
    worded = {one: word for one in entries if one.is_telling and not one.why and (word := _summary_word(one))}
    plain = [one for one in entries if not one.why and one not in worded]
    if len(plain) < 2 or plain[0].table.export.numbered:
        return
    upper_half = plain[: (len(plain) + 1) // 2]
    usual = set(map(_style, upper_half[-10 * SAMPLE_ROWS :]))
    _settle_worded(worded, plain, usual)
    if _is_unlabelled_figure(plain):
        plain[-1].why = Why.SUMMARY
    _settle_footers(entries[entries.index(upper_half[-1]) :], usual)
    _doubt_unlabelled_ends(plain)


def _doubt_zeros(entries: list[Entry]) -> None:
    """A 0 with a status that no student with points has may be no score."""
    table = entries[0].table
    for place in (one for one in table.having(Role.ASIDE) if has(table.headers[one].text, "status")):
        usual = {"", *(entry.row.at(place) for entry in entries if entry.points)}
        for entry in entries:
            if not entry.why and entry.row.at(place) not in usual:
                entry.why = Why.UNCLEAR


def _summary_word(entry: Entry) -> str | None:
    """Such as "Max" or "average", in a row that has no other label but perhaps a running number."""
    labels = [label for label in entry.labels if label and not (label.isdigit() and len(label) < 4)]
    if len(labels) != 1:
        return None
    if made_of(labels[0], SUMMARY_WORDS, KNOWN):
        return labels[0]
    return next((word for word in labels[0].split() if made_of(word, "summary")), None)


def _settle_worded(worded: dict[Entry, str], plain: list[Entry], usual: set[Style]) -> None:
    """Such a row is a summary if it has the value that its word names. Otherwise it may be a student's."""
    values = [entry.points for entry in plain]
    named = {
        "max high 최대": max(values),
        "min low 최소": min(values),
        "sum total": sum(values),
        "n count": len(values),
    }
    figures, mean = {word: value for each, value in named.items() for word in each.split()}, fmean(values)
    for entry, word in worded.items():
        is_inside = plain[0].row.number < entry.row.number < plain[-1].row.number
        fits_in = _style(entry) in usual or any(entry.labels[1:]) or (is_inside and word != "mean")
        is_name = fits_in and (may_be_a_name(word) or (is_inside and word == "total" != entry.labels[-1]))
        if not (is_name and is_inside) and _is(entry.points, figures.get(word, mean)):
            entry.why = Why.SUMMARY
        elif not is_name:
            entry.why = Why.UNCLEAR


def _is_unlabelled_figure(scored: list[Entry]) -> bool:
    """Whether the last row is the mean or sum, and has no label, follows a gap or has finer decimals."""
    *above, last = scored
    values = [entry.points for entry in above]
    if any(last.labels) or not (_is(last.points, fmean(values)) or _is(last.points, sum(values))):
        return False
    step = coarsest_step(values)
    is_finer = coarsest_step([*values, last.points]) < (step if len(scored) > 5 else min(step, 0.01))
    is_apart = last.row.number - 1 > above[-1].row.number == above[-2:][0].row.number + 1
    return is_finer or is_apart or any(above[-1].labels)


def _settle_footers(lower_half: list[Entry], usual: set[Style]) -> None:
    """A short run of rows below a summary belongs to it if it is unlike the students. Below a gap it may."""
    runs: list[tuple[bool, list[Entry]]] = []
    below_summary = False
    for previous, entry in pairwise(lower_half):
        if previous.why is Why.SUMMARY or entry.row.number > previous.row.number + 1:
            below_summary |= previous.why is Why.SUMMARY
            runs.append((below_summary, []))
        if runs and not entry.why:
            runs[-1][1].append(entry)
            below_summary = below_summary and _style(entry) not in usual
    for below_summary, run in (one for one in runs if 0 < len(one[1]) <= MOST_IN_FOOTER):
        is_unlike = usual.isdisjoint(map(_style, run))
        if is_unlike or (below_summary and len(run) < FEWEST_IN_CLASS and not any(run[0].labels[1:])):
            for entry in run:
                entry.why = Why.SUMMARY if is_unlike and below_summary else Why.UNCLEAR


def _doubt_unlabelled_ends(plain: list[Entry]) -> None:
    """The first or last row may be no student's if it lacks what all the others start with."""
    for entry in (plain[0], plain[-1]) if plain[2:] else ():
        first = next((n for n in range(len(entry.labels)) if all(one.labels[n] for one in plain[1:-1])), None)
        if first is not None and not entry.why and not any(entry.labels[: first + 1]):
            entry.why = Why.UNCLEAR


def _style(entry: Entry) -> Style:
    """How each label is written: as a number, one letter, one word or several, in Latin letters or not."""
    return tuple(one and (one.isdigit() or (len(one) == 1, " " in one, one[0] < "ɐ")) for one in entry.labels)


def _is(shown: float, value: float) -> bool:
    """To the digits that are shown."""
    digits = next((digits for digits in (0, 1) if round(shown, digits) == shown), 2)
    return abs(shown - value) <= 0.501 / 10.0**digits
