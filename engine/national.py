"""A mock exam is graded on national cuts, which say nothing of ranks within one school."""

from dataclasses import replace

from engine.evidence import Evidence, ExamSpec, Fact, FactKind
from engine.scales import CSAT, Rule, Scale


def nationwide(spec: ExamSpec) -> ExamSpec:
    """The same paper as the whole country sits it, which is what national cuts must fit."""
    return replace(spec, scale=CSAT, size=None)


def national_scale(cuts: tuple[Fact, ...]) -> Scale:
    """Grades between two cuts that are known share a label, such as `2~4`."""
    known = sorted((int(cut.grade or 0), cut.value) for cut in cuts)
    lasts = [*(grade for grade, _ in known), len(CSAT.labels)]
    spans = zip([1, *(grade + 1 for grade in lasts)], lasts, strict=False)
    labels = tuple(str(last) if first == last else f"{first}~{last}" for first, last in spans)
    return Scale(Rule.ABSOLUTE, labels, tuple(value for _, value in known))


def graded_nationally(evidence: Evidence, cuts: tuple[Fact, ...]) -> Evidence:
    """The grade then comes from the cuts, and the place from the poll and the school's own facts."""
    if not cuts:
        return evidence
    own = evidence.spec.scale
    below = {label: 1 - share / 100 for label, share in zip(own.labels, own.bounds, strict=False)}
    facts = (
        Fact(FactKind.PERCENTILE, one.value, share=below[one.grade]) if one.grade else one
        for one in evidence.facts
    )
    return replace(evidence, spec=replace(evidence.spec, scale=national_scale(cuts)), facts=tuple(facts))
