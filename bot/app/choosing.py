"""Which exam is meant. Where that isn't certain, the member is asked."""

import unicodedata
from collections.abc import Sequence
from datetime import timedelta
from enum import auto

from bot.app.typed import tidy
from bot.app.visit import Visit
from engine.refusal import Cause, Refusal
from storage.records import Exam

DEFAULT_FOR = timedelta(hours=24)  # how long an exam that a submission opened is taken for granted


class NoChoice(Cause):
    NO_EXAMS = auto()
    NO_SUCH_EXAM = auto()
    WHICH_EXAM = auto()


def search_form(text: str) -> str:
    """Without case or spaces, and with Hangul in letters, so that a half-typed syllable matches."""
    return unicodedata.normalize("NFKD", tidy(text)).casefold().replace(" ", "")


def _names(exam: Exam) -> list[str]:
    return list(
        map(search_form, [exam.name] if exam.name else [f"exam {exam.number}", f"시험 {exam.number}"])
    )


def suggestions(visit: Visit, text: str) -> list[Exam]:
    """For autocomplete: names that hold the typed letters in order, as `수중` is in `수학 중간`."""
    wanted = search_form(text[:100])

    def holds_in_order(name: str) -> bool:
        letters = iter(name)
        return all(letter in letters for letter in wanted)

    found = [exam for exam in _newest_first(visit) if any(map(holds_in_order, _names(exam)))]
    return sorted(found, key=lambda exam: (not any(wanted in name for name in _names(exam)), exam.closed))


def named(visit: Visit, text: str) -> Exam:
    """By id, which autocomplete and buttons send, by name, or by a part of just one name."""
    if text in visit.server.exams:
        return visit.server.exams[text]
    wanted, similar = search_form(text[:100]), suggestions(visit, text)
    same = [exam for exam in similar if wanted in _names(exam)]
    containing = [exam for exam in similar if any(wanted in name for name in _names(exam))]
    if not similar:
        raise Refusal(NoChoice.NO_SUCH_EXAM, text=text)
    if not containing:
        raise ask(similar)
    return only(same or containing)


def here(visit: Visit, exams: Sequence[Exam]) -> list[Exam]:
    """Those tied to this thread or channel."""
    tied = ([exam for exam in exams if exam.channel == channel] for channel in visit.channels)
    return next(filter(None, tied), [])


def current(visit: Visit) -> list[Exam]:
    """The open exams that can be taken for granted."""
    return [
        exam
        for exam in _newest_first(visit)
        if not exam.closed and (exam.name or visit.now - exam.created < DEFAULT_FOR)
    ]


def choose(visit: Visit, text: str) -> Exam:
    """For reading, where a wrong guess would store nothing."""
    if text:
        return named(visit, text)
    exams = _newest_first(visit)
    likely = here(visit, current(visit)) or here(visit, exams) or current(visit)
    return only(likely if len(likely) == 1 else likely + [exam for exam in exams if exam not in likely])


def choose_to_change(visit: Visit, text: str) -> Exam:
    """For organisers, whose facts and edits are as likely to be about a closed exam."""
    exams = _newest_first(visit)
    return named(visit, text) if text else only(here(visit, exams) or exams)


def only(exams: Sequence[Exam]) -> Exam:
    if not exams:
        raise Refusal(NoChoice.NO_EXAMS)
    if len(exams) > 1:
        raise ask(exams)
    return exams[0]


def ask(exams: Sequence[Exam], *, new: str | None = None) -> Refusal:
    """`new` stands for an exam yet to be opened, where that is on offer too."""
    return Refusal(NoChoice.WHICH_EXAM, exams=tuple(exams), new=new)


def _newest_first(visit: Visit) -> list[Exam]:
    """Exams made together keep the order in which they were listed."""
    return sorted(visit.server.exams.values(), key=lambda exam: exam.created, reverse=True)
