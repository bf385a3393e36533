import json
import re
import subprocess
import sys
from io import BytesIO, TextIOWrapper
from pathlib import Path

import pytest
from PIL import Image

from bot.main import main

TEXTBOOK = ["--model", "textbook", "--prior-mean", "70", "--prior-sd", "10", "--known-sd", "15"]


@pytest.fixture
def estimate(capsys):
    def run(*arguments):
        assert main(["estimate", *map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_the_textbooks_known_answer(estimate):
    found = estimate(82, 64, 91, "--score", 82, *TEXTBOOK)
    assert (found["count"], found["sample_mean"]) == (3, 79)
    assert found["mean"]["estimate"] == pytest.approx(75.1429, abs=1e-4)
    assert [(cut["grade"], round(cut["estimate"], 2)) for cut in found["cuts"][:2]] == [
        ("1", 100),
        ("2", 93.54),
    ]
    assert found["you"]["top_percent"]["estimate"] == pytest.approx(32.38, abs=0.005)
    assert found["you"]["rank"] is None
    assert list(found["you"]["grades"]) == list("123456789")


def test_a_whole_class_is_exact_with_nulls_for_an_empty_grade(estimate):
    found = estimate(90, 80, 70, 60, "--size", 4, "--scale", "5-grade", "--score", 90)
    assert found["cuts"][:2] == [
        {"grade": "1", "estimate": None, "low": None, "high": None},
        {"grade": "2", "estimate": 90, "low": 90, "high": 90},
    ]
    assert found["you"]["rank"] == {"estimate": 1, "low": 1, "high": 1}
    assert found["you"]["grades"]["2"] == 1


def test_facts_alone_give_an_answer(estimate):
    found = estimate("--mean", "52,3", "--sd", 18, "--fact", "1컷 85", "--size", 227)
    assert (found["count"], found["sample_mean"]) == (0, None)
    assert found["mean"]["estimate"] == pytest.approx(52.3, abs=0.1)
    assert found["cuts"][0]["estimate"] == pytest.approx(85, abs=0.5)


def test_slips_pull_the_cuts_towards_them(estimate):
    plain = estimate(60, 70, 80, "--size", 200)
    told = estimate("--slip", 60, 46, "--slip", 70, "22(2)", "--slip", 80, 8, "--size", 200)
    assert abs(told["cuts"][1]["estimate"] - 70) < 3 < plain["cuts"][1]["estimate"] - 70


def test_a_file_and_standard_input_read_like_arguments(estimate, monkeypatch):
    Path("scores.txt").write_bytes(content := b"82\r\n64,5\r\n\r\n91\r\n")
    monkeypatch.setattr(sys, "stdin", TextIOWrapper(BytesIO(content)))
    assert (
        estimate("--file", "scores.txt")["cuts"]
        == estimate("--file", "-")["cuts"]
        == estimate(91, 64.5, 82)["cuts"]
    )


def test_scores_may_have_commas_between_them(estimate):
    assert estimate("82,", "75,5,", "90") == estimate("82,75.5,90") == estimate(82, 75.5, 90)


def test_a_file_says_what_was_read_and_skipped(capsys):
    Path("scores.csv").write_text("Name,Score\nA,41 / 50\nB,absent\nC,30 / 50\n")
    assert main(["estimate", "--file", "scores.csv"]) == 0
    printed = capsys.readouterr().out
    assert "out of 50" in printed
    assert "Read 2 scores from column B “Score”.\nSkipped as absent or excused: row 3" in printed


def test_the_same_data_gives_the_same_picture_in_another_process():
    arguments = ["estimate", "82", "64", "91", "--score", "82", "--lang", "ko", "--chart"]
    assert main([*arguments, "here.png"]) == 0
    code = "import sys; from bot.main import main; sys.exit(main())"
    subprocess.run([sys.executable, "-c", code, *arguments, "there.png"], check=True, capture_output=True)
    assert Path("here.png").read_bytes() == Path("there.png").read_bytes()
    assert Image.open("here.png").size == (900, 500)


@pytest.mark.parametrize("model", ["default", "textbook"])
@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "0",
        "100 100 100 --score 100",
        "50 50 --size 2 --score 3",
        "1 2 3 --size 2",
        "--max 1 0.5 --score 1",
        "--size 1",
    ],
)
def test_awkward_classes_are_drawn(arguments, model, capsys):
    assert main(["estimate", *arguments.split(), "--model", model, "--chart", "chart.png"]) == 0
    assert "nan" not in capsys.readouterr().out
    assert len(Image.open("chart.png").getcolors()) > 10


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("82 -7", "is negative"),
        ("82 101", "maximum of 100"),
        ("B+", "is a grade"),
        ("82 --max nan", "isn't a number"),
        ("82 --size 0", "class size"),
        ("82 --size x", "--size"),
        ("82 --sise 5", "--sise"),
        ("82 --scale 7", "isn't a scale"),
        ("--mean 80 --highest 70", "contradicts"),
        ("82 --prior-sd 0", "standard deviation"),
        ("--file missing.csv", "missing.csv"),
        ("82 --chart no/such/folder.png", "folder.png"),
        ("3등급 --lang ko", "등급 말고 점수"),
    ],
)
def test_bad_input_gets_one_line_and_exit_code_2(arguments, cause, capsys):
    assert main(["estimate", *arguments.split()]) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert len(printed.err.splitlines()) == 1
    assert cause in printed.err


@pytest.mark.parametrize(("language", "ending"), [("en", "Grade 8: estimated"), ("ko", "8등급: 예상")])
def test_the_demo_is_repeatable_and_ends_with_the_true_cuts(language, ending, capsys):
    printed = []
    for _ in range(2):
        assert main(["demo", "--lang", language]) == 0
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1]
    assert printed[0].splitlines()[-1].startswith(ending)
    widths = [float(width) for width in re.findall(r"(?:ranges|폭 평균) ([\d.]+)", printed[0])]
    assert len(widths) == 4 and widths == sorted(widths, reverse=True)
    assert [path.name for path in Path().iterdir()] == ["gradecut-demo.png"]


def test_help_loads_nothing_heavy():
    code = "import sys; from bot.main import main; main(['--help']); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("False\n")


def test_a_fraction_says_what_the_exam_is_out_of(estimate):
    found = estimate("--score", "41/50", "--mean", 36, "--sd", 6)
    assert (found["max"], found["you"]["score"]) == (50, 41)
    assert 12 < found["you"]["top_percent"]["estimate"] < 30
    assert estimate(38, 35, "47/50")["sample_mean"] == 40
    assert estimate(38, "--fact", "mean 36/50")["max"] == estimate("--slip", "41/50", "3/20")["max"] == 50
    Path("scores.txt").write_text("38\n35\n47\n")
    assert estimate("--file", "scores.txt", "--score", "41/50")["sample_mean"] == 40


def test_unless_the_other_scores_or_the_maximum_rule_that_out(estimate):
    for others in ([82, 64], ["36/40"], [38, "--max", 100]):
        assert estimate(*others, "--score", "41/50")["you"]["score"] == 82


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("estimate 53 41/50", "can't tell whether 53 is too"),
        ("estimate 30 41/50 36/40", "can't tell whether 30 is too"),
        ("estimate --score 68/72.3", "score and class mean"),
        ("estimate 53/50", "53 is more than the maximum of 50. If it includes extra credit"),
        ("estimate 92 --max 150 --scale A>=90,B>=80,F", "points or percent"),
        ("bayes update 92 --max 150 --scale A>=90,B>=80,F", "points or percent"),
        ("estimate 82,75", "one score or two"),
        ("estimate --score 82,75", "one score or two"),
        ("bayes update 82,75", "one score or two"),
        ("need --have 82/100:40:scores=82,75 --left 100:60 --grade 2", "one score or two"),
    ],
)
def test_what_could_be_either_names_the_cause(arguments, cause, capsys):
    assert main(arguments.split()) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("typed", "scores"),
    [("82,5 64", [82.5, 64]), ("82,75,90", [82, 75, 90]), ("82, 75", [82, 75]), ("82.5,75", [82.5, 75]),
     ("41/50 38", [41, 38])],
)  # fmt: skip
def test_every_command_reads_a_list_alike(typed, scores, estimate, capsys):
    assert estimate(*typed.split())["sample_mean"] == pytest.approx(sum(scores) / len(scores))
    assert main(["bayes", "update", *typed.split(), "--json"]) == 0
    assert [step["score"] for step in json.loads(capsys.readouterr().out)["steps"]] == scores


@pytest.mark.parametrize(
    ("column", "count"),
    [
        ("70.5 80.5 75 76 74.5 76.5 75.5", 7),
        ("70.3 80.5 75.1 76 74.2 76.9 75.5", 7),
        ("70.5 80.5 75 76 74.5 76 75.4", 6),
    ],
)
def test_a_last_student_who_scored_the_average_counts(column, count, estimate):
    Path("scores.txt").write_text(column.replace(" ", "\n"))
    assert estimate("--file", "scores.txt")["count"] == count


def test_a_column_of_report_card_figures_is_not_read_as_fractions(estimate, capsys):
    Path("scores.csv").write_text("Name,Score\nA,68/72.3\nB,55/72.3\nC,71/72.3\n")
    assert main(["estimate", "--file", "scores.csv"]) == 2
    assert "Row 2 of column B “Score” could be a score and the class mean" in capsys.readouterr().err
    assert estimate("--file", "scores.csv", "--max", 72.3)["count"] == 3
