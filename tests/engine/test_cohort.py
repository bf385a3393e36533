"""What the default model promises, on ordinary and awkward classes."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import ndtr, ndtri

from engine.census import Census
from engine.cohort.history import summarise
from engine.evidence import (
    Evidence,
    ExamSpec,
    Expectation,
    Fact,
    FactKind,
    Model,
    Observation,
    Poll,
    Recall,
    Slip,
)
from engine.inference import infer
from engine.results import Method
from engine.scales import CSAT, ENGLISH, FIVE_GRADE, NINE_GRADE, Rule, Scale

MEAN, SD, MEDIAN, LOWER, UPPER, HIGHEST, CUT, AT_LEAST, *_ = FactKind
CAPPED = Scale(Rule.CAPPED, ("A", "B", "C"), (30, 70))
SCHOOL = ExamSpec(size=227)


def bell(count, mean=68, sd=13):
    """Scores spread evenly along a normal curve."""
    return np.round(mean + sd * ndtri((np.arange(count) + 0.5) / count)).clip(0, 100).tolist()


def fitted(scores=(), spec=SCHOOL, blur=0.0, slips=(), **more):
    return infer(Evidence(spec, Poll(tuple(sorted(scores)), tuple(sorted(slips)), blur), **more))


def cuts(posterior):
    return np.array([cut.score.estimate for cut in posterior.estimate.cuts if cut.score])


def widths(posterior):
    return np.mean([cut.score.high - cut.score.low for cut in posterior.estimate.cuts if cut.score])


def assert_coherent(posterior, spec, score):
    estimate, standing = posterior.estimate, posterior.standing(score)
    ranges = [cut.score for cut in estimate.cuts if cut.score]
    assert all(better.estimate > worse.estimate for better, worse in pairwise(ranges))
    for figure in [estimate.mean] if spec.scale.is_absolute else [estimate.mean, *ranges]:
        assert 0 <= figure.low <= figure.estimate <= figure.high <= spec.ceiling + 1e-6
    top = standing.top_percent
    assert 0 < top.low <= top.estimate <= top.high < 100
    assert (standing.rank is None) == (spec.size is None)
    assert standing.rank is None or 1 <= standing.rank.low <= standing.rank.estimate <= standing.rank.high
    assert min(standing.grades.values()) >= 0
    assert sum(standing.grades.values()) == pytest.approx(1)
    assert estimate.update.posterior.mean == estimate.mean.estimate
    assert np.isfinite([estimate.update.joke_shift, estimate.update.prior.sd, estimate.sd]).all()
    curve = estimate.curve
    assert (
        (curve.low >= 0).all() and (curve.low <= curve.density).all() and (curve.density <= curve.high).all()
    )
    assert np.trapezoid(curve.density, curve.scores) == pytest.approx(1, abs=0.03)
    # Whoever reaches a cut is at least as likely as not to get that grade, and whoever misses it isn't.
    for cut, or_better in zip(estimate.cuts, np.cumsum(list(standing.grades.values())), strict=False):
        if cut.score and score >= cut.score.estimate:
            assert or_better >= 0.5 - 1e-6
        elif cut.score and score < cut.score.estimate - 1e-6 and or_better < 1 - 1e-6:
            assert or_better <= 0.5 + 1e-6


@st.composite
def exams(draw):
    max_score, step = draw(st.sampled_from([(100, 1), (100, 0.1), (1, 1), (7.5, 1), (20, 0.5), (10_000, 1)]))
    size = draw(st.sampled_from([None, 1, 2, 12, 30, 227, 1_000_000]))
    scale = draw(st.sampled_from([NINE_GRADE, FIVE_GRADE, CSAT, CAPPED, ENGLISH]))
    spec = ExamSpec(max_score, step, size, scale, draw(st.sampled_from([0, 0.2 * max_score])))
    score = (st.integers(0, 200) | st.sampled_from([0, 200])).map(lambda part: part / 200 * spec.ceiling)
    readings = st.builds(
        Observation, score, st.none() | st.floats(0.001, 0.999), st.sampled_from([0, 0.4, 6])
    )
    return spec, draw(st.lists(readings, max_size=40)), draw(readings), draw(st.sampled_from([0, 0.04]))


@settings(max_examples=120, deadline=None, derandomize=True)
@given(exams(), st.booleans(), st.booleans())
@pytest.mark.filterwarnings("error")
def test_any_evidence_gives_a_coherent_answer(exam, fair, replacing):
    spec, readings, own, blur = exam
    slips = [Slip(*reading) for reading in readings if reading.top]
    posterior = fitted([r.score for r in readings], spec, blur * spec.max_score, slips, fair_sample=fair)
    if not isinstance(posterior, Census):
        assert_coherent(posterior, spec, own.score)
        mine = posterior.including(own, readings[0] if readings and replacing else None)
        assert_coherent(mine, spec, own.score)
        assert (np.diff(mine.quantiles(np.linspace(0, 1, 21))) >= 0).all()


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(st.integers(0, 200), min_size=5, max_size=80),
    st.sampled_from([NINE_GRADE, CSAT, CAPPED]),
    st.booleans(),
    st.randoms(),
)
@pytest.mark.filterwarnings("error")
def test_whatever_is_announced_shows_in_the_answer(halves, scale, sized, random):
    scores = np.sort(halves) / 2
    spec = ExamSpec(size=len(scores) if sized else None, scale=scale)
    true = [Fact(MEAN, round(scores.mean(), 1)), Fact(SD, round(scores.std(), 1)), Fact(HIGHEST, scores[-1])]
    true += [Fact(MEDIAN, np.median(scores)), Fact(AT_LEAST, 80, people=int((scores >= 80).sum()))]
    true += [
        Fact(CUT, c.score.estimate, c.grade) for c in Census(spec, tuple(scores)).estimate.cuts if c.score
    ]
    facts = tuple(random.sample(true, random.randint(1, len(true))))
    posterior = fitted(spec=spec, facts=facts, blur=4)
    assert_coherent(posterior.including(Observation(random.randint(0, 100))), spec, 70)
    shown = {cut.grade: cut.score for cut in posterior.estimate.cuts}
    classes = posterior.quantiles((np.arange(1000) + 0.5) / 1000)
    # The model puts a cut in the grade's last seat, which needs the class size, and no large tie there.
    is_plain = sized and np.unique(scores, return_counts=True)[1].max() <= 2
    for fact in facts:
        if fact.kind is CUT:
            assert shown[fact.grade].low == shown[fact.grade].high == fact.value
            assert abs(classes - fact.value).min(axis=1).max() <= 0.5  # somebody has it, in every class
        elif fact.kind is HIGHEST:
            assert all(cut.high <= fact.value for cut in shown.values() if cut)
            assert classes.max(axis=1) == pytest.approx(fact.value, abs=0.5)
        elif fact.kind is MEAN:
            assert posterior.estimate.mean.estimate == fact.value
            assert not is_plain or np.median(classes.mean(axis=1)) == pytest.approx(fact.value, abs=1.5)
        elif fact.kind is SD and is_plain:
            assert np.median(classes.std(axis=1)) == pytest.approx(fact.value, rel=0.1, abs=1.5)


def test_infer_picks_the_model():
    assert fitted([50, 60]).estimate.method is Method.DEFAULT
    assert fitted([50, 60], model=Model.TEXTBOOK).estimate.method is Method.TEXTBOOK
    assert fitted([50, 60], ExamSpec(size=2)).estimate.method is Method.EXACT
    assert fitted([50, 60], ExamSpec(size=2), blur=4).estimate.method is Method.DEFAULT


def test_order_is_irrelevant_and_answers_repeat():
    scores, facts = bell(20), (Fact(MEDIAN, 60), Fact(HIGHEST, 97))
    one = infer(Evidence(SCHOOL, Poll(tuple(scores), blur=4), facts))
    other = infer(Evidence(SCHOOL, Poll(tuple(scores[::-1]), blur=4), facts[::-1]))
    assert one.estimate.cuts == other.estimate.cuts
    assert one.standing(82) == other.standing(82)


@pytest.mark.parametrize("score", [0, 35, 70, 100])
def test_a_class_that_all_scored_the_same(score):
    posterior = fitted([score] * 28, ExamSpec(size=30), fair_sample=True)
    assert posterior.estimate.mean.estimate == pytest.approx(score, abs=3)
    assert posterior.standing(score).top_percent.estimate == pytest.approx(50, abs=5)


def test_many_full_marks_are_a_pile_and_lose_grade_one():
    standing = fitted([100] * 40 + bell(60, 80, 10), blur=0).standing(100)
    assert standing.rank.estimate == 1
    assert standing.grades["1"] < 0.1


def test_more_submissions_than_the_stated_size():
    assert fitted(bell(40), ExamSpec(size=10), blur=4).standing(20).rank.estimate == 40


def test_a_class_of_two_has_only_the_grades_with_seats():
    posterior = fitted([70], ExamSpec(size=2))
    assert [cut.grade for cut in posterior.estimate.cuts if cut.score] == ["4", "6"]
    assert {grade for grade, chance in posterior.standing(0).grades.items() if chance} == {"6"}


def test_the_first_reply_is_sensible_and_unsure():
    empty = fitted(spec=ExamSpec(), blur=4)
    mine = empty.including(Observation(82))
    top = mine.standing(82).top_percent
    assert 10 < top.estimate < 35 and top.high - top.low > 35
    assert (mine.estimate.count, mine.estimate.sample_mean) == (1, 82)
    assert empty.including(Observation(30)).estimate.mean.estimate < mine.estimate.mean.estimate - 4


def test_ranges_narrow_as_turnout_nears_everyone():
    everyone = np.random.default_rng(0).permutation(bell(100)).tolist()
    polls = [fitted(everyone[:count], ExamSpec(size=100), fair_sample=True) for count in (0, 10, 50, 99)]
    assert all(widths(fewer) > 1.4 * widths(more) for fewer, more in pairwise(polls))
    assert cuts(polls[-1]) == pytest.approx(cuts(fitted(everyone, ExamSpec(size=100))), abs=1)


def test_two_humps_are_found():
    curve = fitted(bell(60, 30, 7) + bell(60, 80, 7), ExamSpec(size=400), fair_sample=True).estimate.curve
    assert 2 * curve.density[55] < min(curve.density[30], curve.density[80])


def test_volunteers_are_corrected_for_and_the_face_value_shown():
    volunteers, fair = fitted(bell(25)), fitted(bell(25), fair_sample=True)
    assert fair.estimate.mean.estimate == pytest.approx(68, abs=1)
    assert fair.estimate.update.head_start == fair.estimate.update.fake_share == 0
    assert 68 - volunteers.estimate.mean.estimate == pytest.approx(
        volunteers.estimate.update.head_start, abs=1.5
    )
    standing = volunteers.standing(75)
    assert standing.face_value_top == pytest.approx(100 * np.mean(np.array(bell(25)) > 75), abs=2)
    assert standing.top_percent.estimate < standing.face_value_top - 5


@pytest.mark.parametrize("fake", range(0, 101, 10))
def test_one_false_score_among_twenty_barely_moves_a_cut(fake):
    honest = bell(19, 62, 14)
    moved = abs(cuts(fitted([*honest, fake])) - cuts(fitted(honest)))
    assert moved[:5].max() <= 3
    assert moved.mean() <= 3


def test_a_real_top_scorer_is_first():
    posterior = fitted([*bell(24, 60, 10), 97], ExamSpec(size=25), blur=4).including(
        Observation(95), Observation(97)
    )
    assert posterior.standing(95).rank.estimate == 1
    assert posterior.standing(95).grades["1"] > 0.9


@pytest.mark.parametrize("own", [45, 70, 95])
def test_including_agrees_with_fitting_afresh(own):
    scores = bell(6)
    mine, afresh = fitted(scores).including(Observation(own)), fitted([*scores, own])
    assert mine.estimate.mean.estimate == pytest.approx(afresh.estimate.mean.estimate, abs=1.5)
    assert mine.standing(own).top_percent.estimate == pytest.approx(
        afresh.standing(own).top_percent.estimate, abs=3.5
    )


def test_a_score_in_the_snapshot_is_counted_once():
    shared = fitted([*bell(4), 90], blur=4)
    mine = shared.including(Observation(90), instead_of=Observation(90))
    assert mine.estimate.count == 5
    assert mine.estimate.mean.estimate == pytest.approx(shared.estimate.mean.estimate, abs=0.4)


@pytest.mark.parametrize("size", [20, 227])
def test_a_what_if_moves_smoothly(size):
    posterior = fitted([40, 55, 70, 70, 70, 70, 70, 70, 85, 92], ExamSpec(size=size), blur=4)
    tops = np.array([posterior.standing(score).top_percent.estimate for score in np.arange(0, 100.1, 0.5)])
    assert (np.diff(tops) <= 1e-9).all()
    assert abs(np.diff(tops)).max() < 3  # six of the ten scores are the same, yet there is no step
    assert abs(np.diff(tops, 2)).max() < 1


def test_facts_alone_give_a_useful_answer():
    posterior = fitted(facts=(Fact(MEAN, 52.3), Fact(SD, 15)))
    assert cuts(posterior)[[1, 3, 4, 6]] == pytest.approx(52.3 + 15 * ndtri([0.89, 0.6, 0.4, 0.11]), abs=3)
    assert widths(posterior) < widths(fitted()) / 4


@pytest.mark.parametrize(
    ("fact", "top"),
    [(Fact(MEDIAN, 45), 50), (Fact(UPPER, 60), 25), (Fact(LOWER, 70), 75), (Fact(CUT, 75, "1"), 4)],
)
def test_a_fact_places_its_score(fact, top):
    standing = fitted(bell(10), facts=(fact,), blur=4).standing(fact.value)
    assert standing.top_percent.estimate == pytest.approx(top, abs=1.5)


def test_a_head_count_fixes_the_rank_just_below_it():
    rank = fitted(bell(10), facts=(Fact(AT_LEAST, 90, people=5),), blur=4).standing(89).rank
    assert (rank.low, rank.high) == (6, 6)


def test_slips_place_their_scores_and_a_wild_one_is_ignored():
    slips = [Slip(60, 0.5), Slip(75, 0.16), Slip(84, 0.055)]
    honest = fitted(bell(20), slips=slips)
    assert honest.standing(75).top_percent.estimate == pytest.approx(16, abs=1)
    for wild in (Slip(40, 0.002), Slip(95, 0.9), Slip(76, 0.8)):
        assert cuts(fitted(bell(20), slips=[*slips, wild]))[:6] == pytest.approx(cuts(honest)[:6], abs=2)
    assert cuts(fitted(bell(20), slips=[Slip(40, 0.002)])) == pytest.approx(cuts(fitted(bell(20))), abs=2)


def test_my_own_slip_moves_my_estimate():
    mine = fitted(blur=4).including(Observation(82, 0.08))
    assert mine.standing(82).top_percent.estimate == pytest.approx(8, abs=1)
    assert mine.estimate.update.slips == 1
    assert mine.estimate.mean.estimate < fitted(blur=4).including(Observation(82)).estimate.mean.estimate - 3


def test_the_organisers_expectation_is_the_prior():
    estimate = fitted(expectation=Expectation(mean=50, mean_sd=8, sd=12)).estimate
    assert (estimate.mean.estimate, estimate.update.prior.sd) == pytest.approx((50, 8), abs=1)
    assert estimate.sd == pytest.approx(12, abs=1)


def test_earlier_exams_teach_how_eager_a_server_is():
    def after_exams_with_mean(mean):
        past = summarise(SCHOOL, Poll(tuple(bell(40)), blur=4), (Fact(MEAN, mean), Fact(SD, 14)))
        history = (past, past, past)
        return fitted(bell(40, 72), blur=4, history=history).estimate

    fair, eager = after_exams_with_mean(68), after_exams_with_mean(54)
    assert fair.update.past_exams == 3
    assert fair.update.head_start < 3 < 9 < eager.update.head_start
    assert fair.mean.estimate == pytest.approx(71, abs=2)


def test_an_official_list_is_fitted_closely():
    everyone = np.array(bell(130, 40, 10) + bell(97, 78, 9))
    blurred = np.random.default_rng(0).normal(everyone, 4).tolist()
    facts = (Fact(MEAN, everyone.mean()), Fact(SD, everyone.std()))
    posterior, exact = fitted(blurred, blur=4, facts=facts, fair_sample=True), fitted(everyone.tolist())
    for score in range(20, 100, 10):
        top = exact.standing(score).top_percent.estimate
        assert posterior.standing(score).top_percent.estimate == pytest.approx(top, abs=3)


def test_extra_credit_stretches_only_the_top():
    plain, extra = fitted(), fitted(spec=replace(SCHOOL, extra_credit=20))
    assert cuts(extra)[0] > 100
    assert cuts(extra)[4:] == pytest.approx(cuts(plain)[4:], abs=3)


@pytest.mark.parametrize("count", [0, 10, 60])
@pytest.mark.parametrize("own", [25, 60, 82, 97])
def test_adding_my_score_agrees_with_a_refit(count, own):
    scores = bell(count) if count else []
    added, refit = fitted(scores).including(Observation(own)), fitted([*scores, own])
    assert added.estimate.mean.estimate == pytest.approx(refit.estimate.mean.estimate, abs=2)
    assert added.standing(own).top_percent.estimate == pytest.approx(
        refit.standing(own).top_percent.estimate, abs=4
    )


@pytest.mark.parametrize(("score", "top"), [(82, 0.13), (60, 0.05), (85, 0.6), (40, 0.3)])
def test_adding_my_slip_agrees_with_a_refit(score, top):
    added = fitted(bell(10)).including(Observation(score, top))
    refit = fitted([*bell(10), score], own_slip=Slip(score, top))
    assert added.estimate.mean.estimate == pytest.approx(refit.estimate.mean.estimate, abs=2)
    assert added.standing(score).top_percent.estimate == pytest.approx(100 * top, abs=2)


@pytest.mark.parametrize("mean", [12, 25, 60, 92])
@pytest.mark.parametrize("count", [10, 80, 3000])
def test_the_effective_sample_size_suffices_on_hard_and_easy_exams(mean, count):
    scores, spec = np.clip(bell(count, mean, 9), 0, 100).tolist(), ExamSpec(size=4 * count)
    for facts in ((), (Fact(MEAN, mean - 2), Fact(SD, 9))):
        assert fitted(scores, spec, blur=4, facts=facts).effective_sample_size >= 100


@pytest.mark.parametrize("max_score", [40, 250])
def test_the_same_percentages_on_another_maximum_give_nearly_the_same_answer(max_score):
    percentages = np.array([20, 25, 30, 35, 35, 40, 45, 55, 60, 75])
    other = fitted((percentages * max_score / 100).tolist(), replace(SCHOOL, max_score=max_score))
    assert cuts(other) * 100 / max_score == pytest.approx(cuts(fitted(percentages.tolist())), abs=3)


@pytest.mark.parametrize("announced", [False, True])
def test_two_humps_and_a_pile_at_full_marks_can_be_reached(announced):
    for everyone, gap in [
        (bell(110, 28, 8) + bell(117, 80, 8), (42, 66)),
        (bell(137, 72, 14) + [100] * 90, (90, 99)),
    ]:
        everyone = np.clip(everyone, 0, 100)
        given = np.random.default_rng(0).choice(everyone, 60, replace=False).tolist()
        facts = (Fact(MEAN, round(everyone.mean(), 1)),) * announced
        tops = [
            fitted(given, facts=facts, fair_sample=not announced).standing(score).top_percent for score in gap
        ]
        for score, top in zip(gap, tops, strict=True):
            true = 100 * np.mean(everyone > score)
            by_the_true_bell = 100 * ndtr((everyone.mean() - score) / everyone.std())
            assert abs(top.estimate - true) < abs(by_the_true_bell - true) / 2


def test_last_terms_grades_show_whether_the_submitters_are_keen():
    fair, untold, keen = (
        fitted(bell(40), blur=4, recall=recall).estimate.mean
        for recall in (Recall(30, 0), Recall(), Recall(30, 27))
    )
    assert keen.estimate + 3 < untold.estimate < fair.estimate - 3
    assert fair.estimate == pytest.approx(68, abs=2)
    assert fair.high - fair.low < 0.7 * (untold.high - untold.low)


def test_negative_marking_is_the_same_exam_moved_down():
    scores, facts = [-8, 3, 12, 20, 31, 44, 52], (Fact(MEDIAN, 18),)
    negative = fitted(scores, replace(SCHOOL, min_score=-25), facts=facts)
    plain = fitted(
        [score + 25 for score in scores], replace(SCHOOL, max_score=125), facts=(Fact(MEDIAN, 43),)
    )
    assert cuts(negative) == pytest.approx(cuts(plain) - 25)
    assert cuts(negative)[-1] < 0
    assert (
        negative.including(Observation(-3)).standing(-3).grades
        == plain.including(Observation(22)).standing(22).grades
    )
