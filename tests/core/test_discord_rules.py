"""Discord's limits and refusals, injected through simcord."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.chat.messages import _escaped, markdown, message
from bot.core.report import Report, Section
from bot.core.words import BOLD

FIVE = [50, 60, 70, 80, 90]
LINES = st.lists(
    st.builds(str.__mul__, st.sampled_from(["*", "a_", "가", "@x "]), st.integers(0, 3000)), max_size=8
)


@given(LINES, st.lists(LINES, max_size=30))
@settings(max_examples=30, derandomize=True, deadline=None)
async def test_any_report_fits_discords_limits(lines, sections):
    report = Report(
        "_" * 300, tuple(lines), sections=tuple(Section("|" * 300, tuple(one)) for one in sections)
    )
    (embed,) = message(report, str).embeds
    assert len(embed) <= 6000 and len(embed.title) <= 256 and len(embed.description) <= 4096
    assert len(embed.fields) <= 25 and all(
        len(one.value) <= 1024 >= 4 * len(one.name) for one in embed.fields
    )


async def test_a_list_of_names_that_double_when_escaped_keeps_every_exam(room):
    for letter in "abcdefgh":
        scale = ",".join(f"{'_' * 7}{grade}=10%" for grade in "ABCDEFGHIJ")
        await room.rep.run("exam create", name=letter + "*" * 45, scale=scale)
    reply = await room.rep.run("exam list")
    assert sum(map(len, reply.message.embeds)) <= 6000
    assert len(re.findall(r"[a-h]\\?\*", reply.text)) == 8


@pytest.mark.parametrize("failures", [1, 2])
async def test_a_refused_reply_comes_as_text(room, failures, caplog):
    await room.rep.run("exam create", name="Maths")
    room.env.inject_error("POST", "/interactions/*/*/callback", status=403, code=400001, times=failures)
    reply = await room.join().submit(82)
    assert "82 saved" in reply.message.content and "Grade 1: " in reply.message.content
    assert not reply.message.attachments and bool(reply.buttons) == (failures == 1)
    caplog.clear()


async def test_an_archived_thread_is_woken_and_its_board_stays_live(room):
    await room.rep.run("exam create", name="Maths")
    await room.rep.run("exam board")
    room.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    await room.crowd(FIVE)
    await room.env.advance_time(20)
    assert "Based on 5 scores" in room.public()[0]


async def test_a_required_role_is_known_from_the_interaction_alone(room):
    role = room.guild.create_role("Class")
    await room.env.settle()
    await room.rep.run("exam create", name="Maths", role=role)
    room.env.bot.get_guild(room.guild.id)._roles.clear()  # as when installed with commands only
    assert "82 saved" in await room.join(roles=[role]).submit(82)
    assert "a certain role" in await room.join().submit(82)


async def test_a_long_button_survives_a_restart_and_what_is_put_aside_is_unreadable(room):
    figures = (
        "The class did well this time, with a mean of 61 and a standard deviation of 17. Regrades close soon."
    )
    reply = await room.join().run("estimate", score="77", figures=figures)
    await room.env.bot.close()
    assert "class did" not in (aside := room.store.folder / "buttons-0.json").read_text()
    await room.restart()
    assert "z = (77 − 61) / 17" in await reply.explained() and not aside.exists()


@settings(derandomize=True, max_examples=1000)
@given(
    st.lists(st.sampled_from([*"\\*_`|[]~<>#@:/.-+ \n1ta", BOLD, "discord", "://"]), max_size=6).map("".join)
)
def test_the_short_cut_past_escaping_skips_nothing(text):
    assert markdown(text) == _escaped(text).replace(BOLD, "**")
