import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.words import Words
from bot.lessons import simpson
from bot.lessons.simpson import report
from engine.errors import UserError
from engine.lessons.simpson import Cell, ContingencyTable, shares

cells = st.integers(1, 500).flatmap(lambda people: st.builds(Cell, st.integers(0, people), st.just(people)))
tables = st.lists(st.tuples(cells, cells), min_size=1, max_size=6).map(tuple).map(ContingencyTable)


def rounded(rates):
    return [round(float(rate), 4) for rate in rates]


def test_known_answers():
    kidney, height = simpson.lesson().table, simpson.lesson(preset="height").table
    assert (rounded(kidney.crude), rounded(kidney.adjusted)) == ([0.78, 0.8257], [0.8325, 0.7789])
    assert (rounded(height.crude), rounded(height.adjusted)) == ([0.66, 0.34], [0.5, 0.5])


@given(tables)
def test_a_crude_rate_is_the_forecast_for_that_treatments_own_mix(table):
    for treatment, column in enumerate(table.treatments):
        assert table.predicted(shares([cell.people for cell in column]))[treatment] == table.crude[treatment]


def test_in_a_new_mix_the_group_wise_forecast_holds_and_the_crude_one_misses():
    lesson = simpson.lesson(mix="10% 90%")
    assert rounded(lesson.predicted) == [0.7501, 0.7054]
    assert rounded(lesson.simulated) == pytest.approx(rounded(lesson.predicted), abs=0.015)
    assert lesson.table.crude[1] - lesson.simulated[1] > 0.1


@pytest.mark.parametrize(
    "table",
    [
        "small 81/87 234/270; large 192/263 55/80",
        "81/87, 234/270;192/263 vs 55/80;",
        "2 cm 미만: ８１ / ８７ 234/270\n2 cm 이상:192/263  55/80",
    ],
)
def test_a_table_as_people_type_it(table):
    assert simpson.lesson(table).table == simpson.PRESETS["kidney"]


@pytest.mark.parametrize(
    ("table", "verdict"),
    [
        ("81/87 234/270; 192/263 55/80", "Simpson's paradox. Ahead in every group: A."),
        ("1/10 2/10; 5/10 6/10; 1,000/2,000 1,100/2,000", "No reversal: B is ahead either way."),
        ("1/10 9/90; 63/90 7/10", "the gap vanishes"),
        ("1/3 2/6", "level either way"),
        ("9/10 16/20; 9/20 2/10", "the crude tie hides a gap. Ahead, like for like: A."),
    ],
)
def test_verdicts(table, verdict):
    assert verdict in report(Words("en"), simpson.lesson(table)).lines[-1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"table": "a 0/0 1/2; b 1/2 1/2"}, "has an empty cell: nobody"),
        ({"table": "a 3/2 1/2"}, "has more successes than people"),
        *(
            ({"table": table}, "isn't a group that I")
            for table in ("a 1/2", "a 0.5/2 1/2", "a -1/2 1/2", "a 1/2 1/2 1/2", "a 1/2 1/2, b 1/2 1/2", ";")
        ),
        ({"table": "1/2 1/2;" * 101}, "The lesson takes up to {most:,} groups."),
        ({"table": "x" * 31 + " 1/2 1/2"}, "The name {text} is over the limit of {most} characters."),
        ({"table": "1/2 1/2", "treatments": "only one"}, "goes with your own"),
        ({"treatments": "real data, renamed"}, "goes with your own"),
        ({"mix": "1 2 3"}, "The mix needs one number"),
        ({"mix": "0 0"}, "The mix needs one number"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(UserError) as refused:
        simpson.lesson(**options)
    assert cause in refused.value.message
