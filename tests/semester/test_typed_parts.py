import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.linking import sounds_like_exam
from bot.semester.parts import parse_marks, parse_parts
from engine.errors import UserError

KOREAN = [("중간", 30, None), ("기말", 30, None), ("수행", 40, None)]
PARTS = parse_parts("중간고사 30, Quiz 1 10, Quiz 2 10, 기말 30, 수행평가 20")


def read(text):
    return [(part.name, part.weight, part.max_score) for part in parse_parts(text)]


def marks(text):
    return {part.name: tuple(typed) for part, typed in parse_marks(text, PARTS, PARTS[-1:]).items()}


def cause(parse, text):
    with pytest.raises(UserError) as refused:
        parse(text)
    return refused.value.message


@pytest.mark.parametrize(
    "text",
    [
        "중간 30, 기말 30, 수행 40",
        "중간30,기말30,수행40",
        "중간 30% 기말 30% 수행 40%",
        "중간30 기말30 수행40",
        "중간(30%), 기말(30%), 수행(40%)",
        "중간(30) 기말(30) 수행(40)",
        "중간: 30; 기말: 30; 수행: 40.",
        "중간=30 / 기말=30 / 수행=40",
        "중간 30 + 기말 30 + 수행 40",
        "중간 30점, 기말 30점, 수행 40점,",
        "중간 30프로, 기말 30퍼센트, 수행 40 %",
        "중간　３０，기말　３０，수행　４０",
        "중간 30\n기말 30\n수행 40",
        "30% 중간, 30% 기말, 40% 수행",
        "중간 - 30, 기말 - 30, 수행 - 40",
    ],
)
def test_ways_to_say_the_same_parts(text):
    assert read(text) == KOREAN


@pytest.mark.parametrize(
    "final",
    [
        "Final /80 60%",
        "Final/80 60",
        "Final 60% /80",
        "Final (out of 80) 60%",
        "Final 60% out of 80 points",
        "Final 80 points 60%",
        "Final max 80 60",
        "Final(80점 만점) 60%",
        "Final 만점 80 60%",
        "Final 80점 60%",
    ],
)
def test_ways_to_give_a_maximum(final):
    assert read(f"Midterm 40%, {final}") == [("Midterm", 40, None), ("Final", 60, 80)]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("1차 지필 50,2차 지필 50", [("1차 지필", 50), ("2차 지필", 50)]),
        ("1차 50 2차 50", [("1차", 50), ("2차", 50)]),
        ("Quiz 1 33,5, Quiz 2 66,5%", [("Quiz 1", 33.5), ("Quiz 2", 66.5)]),
        ("Midterm 1 25 Final 75", [("Midterm 1", 25), ("Final", 75)]),
        ("Midterm 40% and Final 60%", [("Midterm", 40), ("Final", 60)]),
        ("Q&A 10, Lab/Essay (group) 90", [("Q&A", 10), ("Lab/Essay (group)", 90)]),
        ("중간 70 프로젝트 30", [("중간", 70), ("프로젝트", 30)]),
        ("a 33.3, b 33.3, c 33.4", [("a", 33.3), ("b", 33.3), ("c", 33.4)]),
    ],
)
def test_names_with_digits_and_weights_with_decimals(text, parts):
    assert [part[:2] for part in read(text)] == parts


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("중간 30, 기말 30, 수행 30", "The weights must total 100%"),
        ("a 33.3, b 33.3, c 33.3", "The weights must total 100%"),
        ("중간 0.5, 기말 0.5", "The weights must total 100%"),
        ("30/30/40", "Give each a name of"),
        ("중간, 기말", "Give each a name of"),
        (" ", "Give each a name of"),
        (f"{'x' * 31} 100", "Give each a name of"),
        ("중간 50, 중 간 50", "is in the list twice"),
        ("중간 0, 기말 100", "A weight must be between"),
        ("중간 /0 100%", "The maximum must be between"),
        (", ".join(f"{letter} 5" for letter in "abcdefghijklmnopqrst"), "A list takes at most"),
        ("1" * 6000, "A list takes at most"),
    ],
)
def test_bad_parts_name_their_cause(text, why):
    assert why in cause(parse_parts, text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("수행 38/40", {"수행평가": (38, 40)}),
        ("38/40", {"수행평가": (38, 40)}),
        ("수행평가: 40점 만점에 38점", {"수행평가": (38, 40)}),
        ("수행 40점 중 38", {"수행평가": (38, 40)}),
        ("수행 38 points", {"수행평가": (38, None)}),
        ("수행 만점", {"수행평가": (1, 1)}),
        ("수행 38 out of 40", {"수행평가": (38, 40)}),
        ("수행 18+19", {"수행평가": (37, None)}),
        ("중간 82,5, quiz 2 9/10", {"중간고사": (82.5, None), "Quiz 2": (9, 10)}),
        ("midterm 82 수행 95%", {"중간고사": (82, None), "수행평가": (95, 100)}),
        ("", {}),
    ],
)
def test_marks(text, expected):
    assert {name: typed[:2] for name, typed in marks(text).items()} == expected


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Quiz 9/10", "I can't tell which part"),
        ("Quiz 1", "I can't tell which part"),
        ("Essay 9/10", "I can't tell which part"),
        ("수행", "I can't tell which part"),
        ("수행 9, 수행평가 8", "is in the list twice"),
        ("수행 -7", "Give the points you earned"),
        ("수행 3등급", "is a grade, and I"),
        ("수행 1e2", "isn't a score that I"),
    ],
)
def test_bad_marks_name_their_cause(text, why):
    assert why in cause(marks, text)


@given(st.text("0123456789 ,./%()+-:점만수행aQuiz\n", max_size=40))
def test_any_text_is_read_or_refused(text):
    for parse, holds in (
        (parse_parts, lambda parts: sum(part.weight for part in parts) == pytest.approx(100)),
        (marks, lambda found: all(points >= 0 for points, *_ in found.values())),
    ):
        try:
            assert holds(parse(text))
        except UserError as refusal:
            assert refusal.details


def test_exams_are_told_from_coursework():
    exams = ["중간", "2차 지필", "Mid-term", "Final exam", "Quiz 2", "1회고사"]
    coursework = ["수행", "1차 수행평가", "Final project", "Homework", "출석", "Contest entry"]
    assert [name for name in exams + coursework if sounds_like_exam(name, has_poll=False)] == exams
