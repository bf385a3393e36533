"""A university student with no permissions and no classmates on the bot."""

import re
from unittest.mock import patch

import pytest

from bot.main import main
from tests.classroom import Reply

CANVAS = "Mean: 96.2 Median: 99 High: 148 Upper Quartile: 115 Low: 9 Lower Quartile: 80"
ANNOUNCEMENT = (
    "Midterm grades are out! The average was 101 out of 160 and the median 104. Regrades close on 3/14."
)


def top(reply):
    return float(re.search(r"Top ([\d.]+)%", reply.text)[1])


async def test_the_mean_and_deviation_place_a_score_and_nothing_is_stored(new_room):
    reply = await new_room.join().run("estimate", score="112", figures="the mean is 96 and the deviation 24")
    assert reply.title == "Where 112 out of 150 stands" and reply.has_chart
    assert top(reply) == pytest.approx(25.2, abs=3)  # by the bell curve
    assert "Read: mean 96, standard deviation 24\nI took it to be out of 150." in reply
    assert "grade" not in reply.text.lower() and "Median: " in reply
    assert "z = (112 − 96) / 24 = 0.67" in await reply.explained()
    told = await reply.fill_in("Another maximum or class size", max="200", size="300 students")
    assert "out of 200" in told.title and "of 300" in told and "I took it" not in told
    assert "out of 200" in (await told.fill_in("Another maximum or class size", size="90")).title
    assert (new_room.store.server_ids(), new_room.public()) == ([], [])


async def test_canvas_quartiles_are_shown_as_posted_and_one_tap_gives_a_scale(new_room):
    reply = await new_room.bystander.run("estimate", score="115", figures=CANVAS, max="160")
    assert "Upper quartile: 115\nMedian: 99\nLower quartile: 80" in reply
    assert top(reply) == pytest.approx(25, abs=1)
    assert "A ≥90%, B ≥80%, C ≥70%, D ≥60%, otherwise F" in reply.options
    assert "\nC\n" in (reply := await reply.pick("A ≥90%, B ≥80%, C ≥70%, D ≥60%, otherwise F"))
    assert "\nA-\n" in await reply.fill_in("Another scale…", scale="A 75%, A- 70%, B+ 65%")


@pytest.mark.parametrize(
    ("scale", "cuts", "grade"),
    [
        (
            "A>=mean+1sd,B>=mean,C>=mean-1sd,D",
            "A: 120\nB: 96\nC: 72\nThe rule: A ≥ mean + 1 sd, B ≥ the mean,",
            "B",
        ),
        ("mean=B", "A: 108\nB: 84\nC: 60\nD: 36\nThe rule: A ≥ mean + 0.5 sd, B ≥ mean − 0.5 sd,", "A"),
        ("mean = B+", "A: 108\nA-: 100.08\nB+: 91.92\n", "A"),
    ],
)
async def test_a_curve_on_the_mean_is_spelled_out(new_room, scale, cuts, grade):
    reply = await new_room.bystander.run(
        "estimate", score="112", figures="mean 96, sd 24", max="160", scale=scale
    )
    assert cuts in reply and re.match(rf"(Most likely )?{grade}\b", reply.text.splitlines()[1])


async def test_a_few_scores_will_do_and_a_lone_number_is_asked_about(new_room):
    student = new_room.bystander
    assert "Based on 5 scores, yours included" in await student.run(
        "estimate", score="82", figures="64, 91 55 73"
    )
    assert "Based on 4 scores" in await student.run("estimate", score="82", figures="64 91 82 73")
    asked = await student.run("estimate", score="82", figures="61.5")
    assert "now believe 61.5, as announced" in await asked.press("The class mean")


async def test_a_korean_student_gets_five_grades_with_nine_beside_them(new_room):
    reply = await new_room.join("ko").run(
        "estimate", score="82", figures="평균은 58.4점입니다. 표준편차 15 (100점 만점)"
    )
    assert re.search(r"\n1등급일 확률 >?\d+%\n(.+\n)?9등급제로는 2등급 정도\n", reply.text)


async def test_an_announcement_is_read_from_its_menu_and_its_runner_adds_it(new_room):
    room, opener = new_room, new_room.join()
    posted = await room.join().actor.send(room.channel, ANNOUNCEMENT)
    reply = await room.bystander.ask_about(posted, score="112")
    assert reply.title == "Where 112 out of 160 stands"
    assert "Read: mean 101, median 104\nNot used: “Regrades close on 3/14”" in reply

    await (await opener.submit("90/160")).fill_in("Name this exam", name="Midterm")
    add = "Add the figures to: Midterm"
    assert add not in (await room.bystander.ask_about(posted, score="112")).buttons
    await (await opener.ask_about(posted, score="90")).press(add)
    assert "Class mean 101" in await room.bystander.run("gradecut")
    assert "no figures in that message" in await opener.ask_about(
        await opener.actor.send(room.channel, "See you at 3")
    )


async def test_a_dm_answers_alone_and_has_no_store(new_room):
    user = new_room.env.create_user("Student")
    for command, options, expected in [
        ("estimate", {"score": "82", "figures": "mean 60, sd 15"}, "percentile"),
        ("need", {"parts": "Midterm 50%: 80, Final 50%"}, "A: 100 or more"),
        ("bayes test", {}, "91.7%"),
        ("help", {}, "/estimate"),
        *((name, {}, "works in a server that has this bot") for name in ("gradecut", "me", "withdraw")),
        ("submit", {"score": "82"}, "works in a server that has this bot"),
    ]:
        reply = Reply(None, (await user.slash(command, **options)).response)
        assert expected in reply and "Post to channel" not in reply.buttons
    assert new_room.store.server_ids() == []


async def test_a_users_own_install_never_reaches_the_servers_data(new_room):
    room, guest = new_room, new_room.join()
    await room.rep.run("exam create", name="Secret exam")
    await room.rep.run("course create", name="Secret course", parts="Midterm 50, Final 50")
    guest.extra = {"authorizing_integration_owners": {"1": str(guest.actor.id)}}
    assert "works in a server that has this bot" in await guest.submit(82)
    assert (await guest.run("need")).title == "What do you need on the final?"
    assert (
        await guest.suggestions("submit", "exam", "") == await guest.suggestions("need", "course", "") == {}
    )
    posted = await room.rep.actor.send(room.channel, ANNOUNCEMENT)
    assert (await guest.ask_about(posted, score="112")).has_chart
    guest.extra["authorizing_integration_owners"]["0"] = str(room.guild.id)
    assert (await guest.submit(82)).title == "Secret exam · 82 saved"


async def test_only_the_organisers_commands_are_kept_to_servers(new_room):
    with patch("discord.AppInfo.user_integration_config", object()):  # ticked on the portal
        await new_room.restart()
    unticked, request = [request for request in new_room.env.http_requests if request.method == "PUT"]
    assert all(one["integration_types"] == [0] for one in unticked.json)
    reach = {one["name"]: (sorted(one["contexts"]), sorted(one["integration_types"])) for one in request.json}
    assert reach.pop("exam") == reach.pop("course") == ([0], [0])
    assert "Where do I stand?" in reach and all(one == ([0, 1, 2], [0, 1]) for one in reach.values())


@pytest.mark.parametrize(
    ("arguments", "option"),
    [
        (["--score", "112", "--mean", "96"], "--max"),
        (["--mean", "96", "--sd", "24", "--fact", "highest 148"], "--max"),
        (["-7", "20"], "--min"),
        (["--slip", "82", "52"], "--size"),
        (["82", "--scale", "bell"], "--scale"),
        (["--fact", "hello"], "--fact"),
    ],
)
def test_a_terminal_error_names_the_option_that_mends_it(capsys, arguments, option):
    assert main(["estimate", *arguments]) == 2
    assert option in capsys.readouterr().err


def test_the_terminal_reads_an_announcement_too(capsys):
    assert main(["estimate", "--fact", ANNOUNCEMENT, "--score", "112", "--scale", "percentile"]) == 0
    out = capsys.readouterr().out
    assert "112 out of 160" in out and "Read: mean 101, median 104" in out and "Median: 104" in out


@pytest.mark.parametrize(
    ("score", "beyond"), [("99", "highest score 90"), ("5", "lowest score 20"), ("90", "")]
)
async def test_a_score_past_an_announced_extreme_is_pointed_out(new_room, score, beyond):
    reply = await new_room.join().run("estimate", score=score, figures="mean 60, high 90, low 20")
    assert (f"beyond the announced {beyond}" in reply) == bool(beyond)
