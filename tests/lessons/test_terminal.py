import json
import re
import shlex
from pathlib import Path

import pytest
from PIL import Image

from bot.lessons.cli import bayes
from bot.lessons.commands import BAYES
from bot.main import main

PAGE = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
EXTREMES = [
    "test --prevalence 0 --false-positive 0 --results -",
    "test --prevalence 100% --sensitivity 100%",
    "test --prevalence 1/1000000000 --results " + "-+-" * 300,
    "test --prevalence 1/1000000000 --sensitivity 1/1000000000 --false-positive 0",
    "test --results " + "-" * 5000,
    "update 0 --max 1 --prior-mean 0 --prior-sd 0.001 --known-sd 100 --scale achievement",
    "update 100 0 100 0 100 0 100 0 --prior-sd 10000 --known-sd 0.1",
    "dice --ones 0 --rolls 1 --belief 0.000000001 --worth 1",
    "dice --ones 10000000 --rolls 10000000 --belief 0.999999999",
    r"simpson --table '$\frac{ 🙂 0/1 1/1' --treatments '$x^$, 🙂' --mix 3",
]


@pytest.fixture
def run(capsys):
    def run(command):
        return main(["bayes", *shlex.split(command)]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("command", "key", "expected"),
    [
        ("test --prevalence 0.1 --sensitivity 0.99 --false-positive 0.01", "posteriors", [0.9167]),
        ("test --false-positive 10 --results ++-", "posteriors", [0.5238, 0.9159, 0.1079]),
        ("test --preset noisy --results -+", "posteriors", [0.0012, 0.0121]),
        ("test --results --", "posteriors", [0.0011, 0]),
        ("dice", "posterior_mean", 0.1665),
        ("dice", "p_value", 0.9707),
        ("simpson", "crude", [0.78, 0.8257]),
        ("simpson", "adjusted", [0.8325, 0.7789]),
    ],
)
def test_json(run, command, key, expected):
    assert json.loads(run(f"{command} --json")[1])[key] == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize("lesson", bayes.commands)
def test_every_lesson_runs_bare_and_in_korean(run, lesson):
    assert run(lesson)[0] == 0
    code, out, _ = run(f"{lesson} --explain --lang ko --chart lesson.png")
    assert code == 0 and set(re.findall("[A-Za-z]{3,}", out)) <= {"Beta", "exp", "Charig", "BMJ"}
    with Image.open("lesson.png") as chart:
        assert chart.width == 900


@pytest.mark.filterwarnings("error::RuntimeWarning", "error:Glyph")
@pytest.mark.parametrize("command", EXTREMES, ids=range(len(EXTREMES)))
def test_extremes_are_worded_and_drawn(run, command):
    code, out, _ = run(f"{command} --explain --chart lesson.png")
    assert code == 0 and not re.search(r"\b(nan|inf)\b|\de[-+]", out)
    assert json.loads(run(f"{command} --json")[1])


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("test --false-positive 1", "--false-positive 1 could be 1% or 100%"),
        ("test --sensitivity 100% --false-positive 0 --results +-", "Result 2 is impossible"),
        ("update 82 -7", "is negative"),
        ("dice --ones 9 --rolls 3", "There must be 1 to 10,000,000 rolls"),
        ("simpson --table 'young 0/0 3/4; old 1/2 1/2'", "“young 0/0 3/4” has an empty cell"),
    ],
)
def test_bad_input_is_one_line(run, command, cause):
    code, out, error = run(command)
    assert (code, out, error.count("\n")) == (2, "", 1) and cause in error


def test_explain_adds_the_pages_and_their_diagram(run):
    short, long = run("simpson")[1], run("simpson --explain")[1]
    assert long.startswith(short) and "2. The confounder's diagram" in long and "↙   ↘" in long
    assert json.loads(run("simpson --explain --json")[1])["pages"][0]["title"] == "Simpson's paradox"


def test_the_teachers_page_names_every_option():
    flags = [flag for command in bayes.commands.values() for option in command.params for flag in option.opts]
    options = [option for command in BAYES.commands for option in command.parameters]
    names = [*flags, *(one.name for one in options), *(c.name for one in options for c in one.choices)]
    assert [name for name in names if f"`{name}`" not in PAGE] == []


@pytest.mark.parametrize("command", re.findall(r"^gradecut bayes (.+)$", PAGE, re.MULTILINE))
def test_the_teachers_page_has_working_examples(run, command):
    assert run(command)[0] == 0
