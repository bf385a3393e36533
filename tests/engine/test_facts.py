import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.census import Census
from engine.errors import UserError
from engine.evidence import SHARE_BELOW, Evidence, ExamSpec, Fact, FactKind
from engine.facts import check_facts
from engine.inference import infer
from engine.scales import CSAT, ENGLISH, FIVE_GRADE, NINE_GRADE, Rule, Scale

CAPPED = Scale(Rule.CAPPED, ("A", "B", "C"), (30, 70))
MEAN, SD, MEDIAN, LOWER, UPPER, HIGHEST, CUT, AT_LEAST, LOWEST, PERCENTILE, BELOW = FactKind


def at_least(people, score):
    return Fact(AT_LEAST, score, people=people)


@pytest.mark.parametrize(
    ("spec", "fact", "cause"),
    [
        (ExamSpec(), Fact(MEAN, 101), "No class could have"),
        (ExamSpec(), Fact(MEDIAN, -1), "No class could have"),
        (ExamSpec(), Fact(MEAN, float("nan")), "No class could have"),
        (ExamSpec(), Fact(SD, 60), "No class could have"),
        (ExamSpec(size=30), at_least(29, 0), "No class could have"),
        (ExamSpec(size=30), at_least(31, 50), "counts more people than the"),
        (ExamSpec(size=30), Fact(BELOW, 50, people=31), "counts more people than the"),
        (ExamSpec(), Fact(BELOW, 0, people=1), "No class could have"),
        (ExamSpec(), Fact(PERCENTILE, 50, share=1.2), "No class could have"),
        (ExamSpec(), Fact(CUT, 20, "9"), "names a grade that has"),
        (ExamSpec(), Fact(CUT, 20, "A"), "names a grade that has"),
        (ExamSpec(size=12), Fact(CUT, 90, "1"), "names a grade that has"),
        (ExamSpec(scale=ENGLISH), Fact(CUT, 90, "1"), "doesn't apply: this exam's scale"),
    ],
)
def test_a_fact_that_cannot_hold_alone(spec, fact, cause):
    with pytest.raises(UserError) as refusal:
        check_facts(spec, (fact,))
    assert cause in refusal.value.message
    assert {name: one for name, one in refusal.value.details.items() if name != "mended_by"} == {"fact": fact}


@pytest.mark.parametrize("size", [None, 200])
@pytest.mark.parametrize(
    "facts",
    [
        (Fact(MEAN, 52.3), Fact(MEAN, 53.2)),
        (Fact(MEDIAN, 60), Fact(LOWER, 61)),
        (Fact(CUT, 75, "1"), Fact(CUT, 75, "2")),
        (Fact(CUT, 75, "1"), Fact(MEDIAN, 80)),
        (Fact(CUT, 70, "8"), Fact(MEDIAN, 50)),
        (Fact(CUT, 75, "1"), Fact(MEAN, 80)),
        (Fact(HIGHEST, 88), Fact(CUT, 90, "1")),
        (Fact(HIGHEST, 88), Fact(MEAN, 89)),
        (Fact(HIGHEST, 88), at_least(1, 90)),
        (Fact(HIGHEST, 90), at_least(0, 90)),
        (at_least(5, 80), at_least(6, 90)),
        (Fact(LOWEST, 40), Fact(MEAN, 39)),
        (Fact(LOWEST, 40), Fact(BELOW, 40, people=1)),
        (Fact(LOWEST, 39), Fact(BELOW, 40, people=0)),
        (Fact(BELOW, 50, people=6), Fact(BELOW, 60, people=5)),
        (Fact(PERCENTILE, 60, share=0.9), Fact(UPPER, 62)),
        (Fact(PERCENTILE, 40, share=0.9), Fact(MEAN, 70)),
        (Fact(MEAN, 95), Fact(SD, 30)),
        (Fact(MEAN, 30), Fact(MEDIAN, 70)),
        (Fact(MEAN, 50), Fact(SD, 5), Fact(MEDIAN, 60)),
    ],
)
def test_a_contradiction_names_both_facts_in_either_order(facts, size):
    for ordered in (facts, facts[::-1]):
        with pytest.raises(UserError) as refusal:
            check_facts(ExamSpec(size=size), ordered)
        assert "Leave out whichever is wrong" in refusal.value.message
        assert refusal.value.details == {"fact": ordered[-1], "other": ordered[-2]}


def test_the_fact_named_is_the_one_contradicted():
    with pytest.raises(UserError) as refusal:
        check_facts(ExamSpec(size=100), (Fact(MEAN, 60), Fact(MEDIAN, 62), Fact(SD, 20), at_least(60, 70)))
    assert refusal.value.details["other"] == Fact(MEDIAN, 62)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    scores=st.lists(st.integers(0, 200) | st.sampled_from([0, 120, 200]), min_size=1, max_size=60),
    scale=st.sampled_from([NINE_GRADE, FIVE_GRADE, CSAT, CAPPED]),
    sized=st.booleans(),
    decimals=st.integers(0, 2),
    method=st.sampled_from(["linear", "weibull", "hazen", "inverted_cdf"]),
    ddof=st.integers(0, 1),
    marks=st.lists(st.integers(0, 100), max_size=3),
)
def test_a_real_class_is_never_refused(scores, scale, sized, decimals, method, ddof, marks):
    scores = np.sort(scores) / 2
    spec = ExamSpec(size=len(scores) if sized or len(scores) < 5 else None, scale=scale)
    figures = {kind: np.quantile(scores, share, method=method) for kind, share in SHARE_BELOW.items()}
    figures |= {MEAN: scores.mean(), SD: scores.std(ddof=min(ddof, len(scores) - 1))}
    cuts = Census(spec, tuple(scores)).estimate.cuts
    facts = [Fact(kind, round(float(value), decimals)) for kind, value in figures.items()]
    facts += [Fact(CUT, cut.score.estimate, cut.grade) for cut in cuts if cut.score]
    facts += [Fact(HIGHEST, scores[-1]), *(at_least(int((scores >= mark).sum()), mark) for mark in marks)]
    facts += [
        Fact(LOWEST, scores[0]),
        *(Fact(BELOW, mark, people=int((scores < mark).sum())) for mark in marks),
    ]
    for share in (0.1, 0.9):
        facts.append(
            Fact(PERCENTILE, round(float(np.quantile(scores, share, method=method)), decimals), share=share)
        )
    assert check_facts(spec, facts) is None


def classes_given(*facts, spec=ExamSpec(size=40)):
    """The posterior's classes, a row each, from the lowest score up."""
    return infer(Evidence(spec, facts=facts)).quantiles((np.arange(spec.size) + 0.5) / spec.size)


@pytest.mark.parametrize("lowest", [0, 9, 55])
def test_every_class_has_the_lowest_score(lowest):
    classes = classes_given(Fact(MEAN, 70), Fact(LOWEST, lowest))
    assert (classes.min(axis=1) == lowest).all()
    assert classes.mean() == pytest.approx(70, abs=0.3)


@pytest.mark.parametrize("people", [0, 3, 30])
def test_every_class_has_the_count_below_a_score(people):
    assert ((classes_given(Fact(BELOW, 60, people=people)) < 60).sum(axis=1) == people).all()


@pytest.mark.parametrize("size", [None, 227])
@pytest.mark.parametrize(("share", "score"), [(0.9, 60), (0.9, 88), (0.1, 60)])
def test_a_percentile_stands_where_it_was_said_to(size, share, score):
    posterior = infer(Evidence(ExamSpec(size=size), facts=(Fact(PERCENTILE, score, share=share),)))
    assert posterior.standing(score).top_percent.estimate == pytest.approx(100 * (1 - share), abs=1)


def test_a_percentile_can_name_one_rank():
    assert (classes_given(Fact(PERCENTILE, 85, share=1 - 6.5 / 40))[:, -7] == 85).all()


def test_the_lowest_score_with_negative_marking():
    assert (classes_given(Fact(LOWEST, -8), spec=ExamSpec(size=40, min_score=-25))[:, 0] == -8).all()
