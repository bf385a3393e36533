"""Organisers' use-cases: what has been announced about an exam."""

from dataclasses import dataclass, replace
from enum import auto
from functools import partial

from bot.app import choosing
from bot.app.estimates import class_outlook
from bot.app.maximum import points_in
from bot.app.outlook import Outlook
from bot.app.typed_facts import parse_facts
from bot.app.visit import Visit
from engine.evidence import Fact
from engine.facts import check_facts
from engine.refusal import Cause, Refusal
from storage.records import Exam

MOST_FACTS = 25


class FactLimit(Cause):
    TOO_MANY = auto()
    HAS_OFFICIAL_LIST = auto()


@dataclass(frozen=True)
class KnownFacts:
    exam: Exam
    outlook: Outlook


@dataclass(frozen=True)
class Contradiction:
    """A new fact against a stored one, which the organiser may be correcting."""

    exam: Exam
    new: Fact
    stored: Fact


def change_facts(visit: Visit, which: str, add: str = "", remove: str = "") -> KnownFacts | Contradiction:
    """`remove` holds `fact_key`s, a line each. With neither, this only lists the facts."""
    exam = visit.use(choosing.choose_among(visit, which))
    if add and exam.has_official_list:
        raise Refusal(FactLimit.HAS_OFFICIAL_LIST, exam=exam)
    kept = [fact for fact in exam.facts if fact_key(fact) not in remove.splitlines()]
    facts = tuple(
        dict.fromkeys([*kept, *(parse_facts(add, exam.paper, partial(points_in, exam)) if add else ())])
    )
    if len(facts) > MOST_FACTS:
        raise Refusal(FactLimit.TOO_MANY, most=MOST_FACTS)
    if facts != exam.facts:
        try:
            check_facts(exam.paper, facts)
        except Refusal as refusal:
            match refusal.details:
                case {"fact": Fact() as new, "other": Fact() as stored} if stored in kept:
                    return Contradiction(exam, new, stored)
            raise
        exam = visit.change(replace(exam, facts=facts))
    return KnownFacts(exam, class_outlook(visit.server, exam))


def fact_key(fact: Fact) -> str:
    return f"{fact.kind} {fact.value} {fact.grade or fact.people or ''}"
