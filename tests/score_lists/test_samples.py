"""Invented lists in common layouts, through the terminal. `expected.csv` has the right results."""

import csv
import json
import shlex
from pathlib import Path

import pytest

from bot.main import main

SAMPLES = Path(__file__).with_name("samples")
EXPECTED = list(csv.DictReader((SAMPLES / "expected.csv").read_text("utf-8").splitlines()))


def estimate(file, options=""):
    return main(["estimate", "--file", str(SAMPLES / file), *shlex.split(options), "--json"])


@pytest.mark.parametrize("right", [one for one in EXPECTED if one["count"]], ids=lambda one: one["file"])
def test_a_sample_gives_its_known_result(right, capsys):
    assert estimate(right["file"], right["options"]) == 0, capsys.readouterr().err
    found = json.loads(capsys.readouterr().out)
    assert found["count"] == int(right["count"])
    assert found["sample_mean"] == pytest.approx(float(right["sample_mean"]), abs=0.001)
    assert found["max"] == float(right["max"] or found["max"])


def test_the_fact_that_is_named_for_bands_works(capsys):
    assert estimate("binned.txt") == 2
    advice = capsys.readouterr().err.partition("facts: ")[2]
    assert advice.startswith('--fact "1-10: 3, 11-20: 4, ')
    assert main(["estimate", *shlex.split(advice), "--size", "51", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["mean"]["estimate"] == pytest.approx(48.8, abs=4)


@pytest.mark.parametrize(
    ("text", "given", "mend", "count", "mean"),
    [
        ("Name,Midterm,Final¶Ann,40,30¶Bo,45,50", "", "--column Final", 2, 40),
        ("Name,Score /50¶Ann,40¶Bo,45", "--max 100", "--out-of 50", 2, 85),
        ("Name,Score /50¶Ann,40¶Bo,45", "--max 100", "--out-of 100", 2, 42.5),
        ("Name,Score¶Ann Oak,40¶Bo Elm,50¶¶Target,90", "", "--skip-rows 5", 2, 45),
        ("Name,Score¶Ann Oak,40¶Bo Elm,50¶¶Target,90", "", "--count-rows 5", 3, 60),
        ("Name,Score¶Ann Oak,40¶Bo Elm,50¶¶Target,90", "", "--skip-rows 5-9999999", 2, 45),
        ("Score¶40¶80-90¶50", "--size 3", "--skip-rows unreadable", 2, 45),
        ("Score¶40¶140", "", "--max 200", 2, 90),
        ("Score¶40¶-4", "", "--min -10", 2, 18),
        ("Email,Score¶a@b.example,40¶a@b.example,50", "", "--count-rows repeated", 2, 45),
    ],
)
def test_an_error_names_the_option_that_mends_it(text, given, mend, count, mean, capsys):
    (file := Path("list.csv").absolute()).write_text(text.replace("¶", "\n"))
    assert estimate(file, given) == 2
    assert mend.split()[0] in capsys.readouterr().err
    assert estimate(file, f"{given} {mend}") == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["count"], found["sample_mean"]) == (count, mean)


def test_a_polls_junk_is_skipped_and_reported(capsys):
    (file := Path("poll.txt").absolute()).write_text("82\nidk\n64\n80-90\n91\n")
    assert estimate(file) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["skipped"] == [{"row": 2, "why": "unreadable"}, {"row": 4, "why": "unreadable"}]
