import json
import shlex

import pytest
from PIL import Image

from bot.main import main

CURVE = "--have 82/100:40:mean=62:sd=17:name=Midterm --left 100:60:name=Final --size 227"


@pytest.fixture
def need(capsys):
    def run(arguments):
        assert main(["need", *shlex.split(arguments)]) == 0
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in arguments else " ".join(printed.split())

    return run


@pytest.mark.parametrize(
    ("arguments", "needed", "verdict"),
    [
        ("--have 94.7/100:30 --have 40/50:10 --left 100:60 --total 90", 89.32, "within_reach"),
        ("--have 94.7/100:30 --left 100:60 --total 90", 102.65, "out_of_reach"),
        ("--have 80:50 --left 100:50 --total 90", 100, "within_reach"),
        ("--have 82,5점:50% --left 40:50% --total 80", 31, "within_reach"),
        ("--have 95/100:70 --left 100:30 --total 60", 0, "safe"),
        ("--have 90/100:50 --left 100:50 --scale 성취도 --grade a", 89, "within_reach"),
        ("--have 70/100:50 --left 80:30 --left 20:20 --total 80", 90, "within_reach"),
        ("--have 70/100:100 --total 80", None, None),
        (
            "--parts 'Midterm 30%: 94.7, Essay 10%, Final 60%' --marks 'essay 40/50' --total 90",
            89.32,
            "within_reach",
        ),
        ("--parts 'Midterm 120/150, Final 250 points, Bonus +5' --total 90", 235, "within_reach"),
    ],
)
def test_known_answers(need, arguments, needed, verdict):
    answer = need(f"{arguments} --json")
    assert (answer["needed"], answer["verdict"]) == (needed, verdict)


def test_missing_weight_is_pointed_out(need):
    text = need("--have 94.7/100:30 --left 100:60 --total 90")
    assert "You need 102.65. That is out of reach this time." in text
    assert "The weights total 90, so the rest counts as 0." in text
    assert "89.32점이 필요해요" in need(
        "--have 94.7/100:30 --have 40/50:10 --left 100:60 --total 90 --lang ko"
    )


def test_a_fail_is_never_called_safe(need):
    for have, grade in (("20:80", ""), ("20:80", "--grade F"), ("70:80", "--grade F")):
        text = need(f"--have {have} --left 100:20 --scale A>=90,B>=60,F {grade}")
        assert "safe" not in text
        assert ("heading for F. The next one starts fresh." in text) == (have == "20:80")


def test_a_curve_gives_both_scores_and_a_chart(need, tmp_path):
    answer = need(f"{CURVE} --grade 2등급 --json --chart {tmp_path / 'need.png'}")
    second = answer["needs"][1]
    assert 78 < answer["needed"] == second["needed"] < second["needed_for_90"] <= 100
    assert Image.open(tmp_path / "need.png").size == (900, 500)
    tried = need(f"{CURVE} --grade 2 --score {second['needed_for_90']} --json")["grades"]
    assert 0.9 <= tried["1"] + tried["2"] < 0.95
    assert need(f"{CURVE} --grade 2 --difficulty harder --json")["needed"] < answer["needed"]
    assert "Final is about as hard as Midterm: class mean 62" in need(f"{CURVE} --grade 2")


def test_a_rank_or_the_classes_scores_inform_a_curve(need):
    def needed(details):
        return need(f"--have '70/100:50{details}' --left 100:50:mean=60 --grade 3 --json")["needed"]

    assert needed(":rank=5/200") < needed("") < needed(":rank=120/200")
    assert needed(":scores=30 35 40 45 50 55") < needed("") < needed(":scores=80 85 88 90 92 95")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--have 94.7/100 --left 100:60 --total 90", "has no weight"),
        ("--have 120/100:30 --left 100:60 --total 90", "more than the maximum"),
        ("--have 90/100:50 --left 100:60 --total 90", "total 110"),
        ("--have 90/100:0 --left 100:60 --total 90", "A weight must be"),
        ("--have 90/100:30 --left 0:60 --total 90", "The maximum must be"),
        ("--have nan:30 --left 100:60 --total 90", "isn't a score"),
        ("--have 90:30 --left 100:60:sd=3 --total 90", "isn't a detail"),
        ("--have 90:30 --left 100:60 --total 190", "out of 100"),
        ("--have 90:30 --left 100:60", "--total"),
        ("--have 90:30 --left 100:60 --total 90 --grade 1", "either"),
        ("--have 90:30 --left 100:60 --grade Z", "isn't a grade"),
        ("--have 90:30 --left 100:60 --grade 1 --size 0", "class size"),
        ("--total 90", "parts"),
        ("--have 112:30 --left 100:60 --total 90", "--have: 112 is more than"),
        ("--have 90:30 --left 100:0 --total 90", "--left: A weight"),
        ("--have 90:30 --left 50:60 --total 90 --score 70", "--score: 70 is more"),
        ("--have 90:30 --left 100:60 --grade A", "--grade: "),
        ("--have 90:30 --left 100:60 --scale nine", "--scale: "),
        ("--have 90:30 --left 100:60 --grade 1 --size 0", "--size: "),
        ("--have 90:30 --left 100:60 --total x", "--total: "),
        ("--parts Final90% --total 90", "--parts: The weights"),
        ("--parts Final100% --marks Essay90 --total 90", "--marks: I can't tell"),
        ("--parts Final100% --means Final120 --grade 1", "--means: 120 is more"),
        ("--parts Final100% --left 100:60 --total 90", "either --have"),
    ],
)
def test_bad_input_is_one_line_that_names_the_cause(capsys, arguments, cause):
    assert main(["need", *arguments.split()]) == 2
    printed = capsys.readouterr()
    assert printed.out == "" and len(printed.err.splitlines()) == 1
    assert cause in printed.err
