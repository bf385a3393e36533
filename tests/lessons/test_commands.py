import discord
import pytest

from bot.lessons.screening import MOST_IN_A_BUTTON

POSITIVE, NEGATIVE, POST = "Test again: positive", "Test again: negative", "Post to channel"
EXPLAIN, BACK = "Explain step by step", "Back to the lesson"


async def test_the_centrepiece_names_every_term(room):
    reply = await room.join().run("bayes test")
    for text in (
        "Prior 0.1:",
        "Likelihood 0.99:",
        "Evidence 0.108:",
        "= 0.1 × 0.99 ÷ 0.108 = 0.9167",
        "of 1,000 people",
        "True positive: 99 ",
        "False positive: 9 false alarms (type I error)",
        "False negative: 1 missed (type II error)",
        "True negative: 891 ",
        "Recall 99%",
        "Precision 91.7%",
        "Negative predictive value 99.89%",
        "10% → 52.4%",
        "independent",
        "made up",
    ):
        assert text in reply
    assert reply.has_chart and room.public() == []


async def test_each_posterior_is_the_next_prior_across_a_restart(room):
    reply = await (await room.join().run("bayes test")).pick("A noisy test: ten times the false alarms")
    reply = await reply.press(POSITIVE)
    await room.restart()
    reply = await reply.press(NEGATIVE)
    assert "10% → 52.4% → 91.6% → 10.8%" in reply
    assert "Prior 0.9159:" in reply


async def test_buttons_survive_a_restart_with_the_longest_inputs(room):
    rates = {"prevalence": "123456789/987654321", "sensitivity": "0." + "51" * 29, "false_positive": "48/99"}
    results = ("+-" * MOST_IN_A_BUTTON)[: MOST_IN_A_BUTTON - 1]
    reply = await room.join().run("bayes test", results=results, **rates)
    await room.restart()
    reply = await reply.press(NEGATIVE)
    assert "After 200 results" in reply and "the chance of being ill is 12.5%" in reply
    assert list(reply.buttons) == [EXPLAIN, POST] and "The buttons stop at 200" in reply
    await room.restart()
    reply = await reply.press(EXPLAIN)
    await room.restart()
    reply = await reply.press(BACK)
    await reply.press(POST)
    assert "After 200 results" in room.public()[0]


async def test_a_bare_one_gets_a_question_each_time(room):
    asked = await room.join().run("bayes test", prevalence="1", sensitivity="1", false_positive="10")
    assert "for prevalence" in asked and list(asked.buttons) == ["1%", "100%"]
    reply = await (await asked.press("1%")).press("100%")
    assert "1% of people have an illness. A test catches 100% of them" in reply


async def test_an_impossible_retest_is_explained(room):
    reply = await room.join().run("bayes test", sensitivity="100%", false_positive="0")
    assert "Result 2 is impossible" in await reply.press(NEGATIVE)


@pytest.mark.parametrize(
    ("lesson", "options", "figure"),
    [
        ("test", {"results": "-"}, "After one negative, the chance of being ill is 0.11%"),
        ("update", {"scores": "82 64"}, "the mean is 71.4 ± 7.3, and 82 is top 24%"),
        ("dice", {"ones": 16, "rolls": 50}, "too unusual for a fair die"),
        ("simpson", {"preset": "height"}, "Simulated data"),
    ],
)
async def test_posting_shares_the_same_lesson_without_its_buttons(room, lesson, options, figure):
    reply = await room.join().run(f"bayes {lesson}", **options)
    assert figure in reply
    await room.restart()
    answer = await reply.press(POST)
    assert answer.title == "Lesson posted" and answer.message.id != reply.message.id
    (public,) = room.public()
    assert public.text == reply.text and public.has_chart
    assert not public.buttons and not public.options


@pytest.mark.parametrize(
    ("lesson", "options", "figure", "diagrams"),
    [
        ("test", {"prevalence": "20%", "results": "-"}, "0.2×0.01 + 0.8×0.99", 0),
        ("update", {"scores": "50 64"}, "0.3077×50 + 0.6923×70", 0),
        ("dice", {"ones": 16, "rolls": 50}, "Beta(18, 42)", 0),
        ("simpson", {"table": "@here 1/2 3/4"}, "@here: 50% vs 75%", 3),
    ],
)
async def test_the_long_form_turns_in_place_and_leads_back(room, lesson, options, figure, diagrams):
    first = await room.join().run(f"bayes {lesson}", **options)
    pages, drawn = [await first.press(EXPLAIN)], 0
    await room.restart()
    while "Next" in pages[-1].buttons:
        pages.append(await pages[-1].press("Next"))
        drawn += pages[-1].has_chart
    assert "Page 6 of 6" in pages[-1] and "Previous" not in pages[0].buttons
    assert any(figure in page for page in pages) and drawn == diagrams
    assert {page.message.id for page in pages} == {first.message.id} and room.public() == []
    assert not any("@here" in page.markdown for page in pages)
    earlier = await pages[-1].press("Previous")
    assert earlier.text == pages[-2].text
    back = await earlier.press(BACK)
    assert back.text == first.text and back.has_chart


async def test_after_a_retest_the_precision_is_the_updated_one(room):
    reply = await (await room.join().run("bayes test", preset="noisy")).press(POSITIVE)
    assert "Precision 91.6%" in reply and "10% → 91.6%" in reply
    assert "Of them, 52.4% are ill" in reply and "True positive: 5,186 " in reply


async def test_nobody_posts_through_the_bot_where_they_may_not_write(room):
    everyone = room.guild.default_role
    closed = room.guild.create_text_channel(
        "notices", overwrites={everyone: discord.PermissionOverwrite(send_messages=False)}
    )
    reply = await room.join().run("bayes dice", where=closed)
    assert "You can't send messages here" in await reply.press(POST)
    assert room.public(closed) == []


async def test_a_learners_names_stay_text_and_the_largest_table_fits(room):
    table = ";".join(f"@everyone **{group}** 1/3 999999998/999999999" for group in range(100))
    reply = await room.join().run("bayes simpson", table=table, treatments="[a](http://b.c), `x`")
    await reply.press("Post to channel, with my name")
    markdown = room.public()[0].markdown
    assert markdown.endswith("Shared by Student")
    assert "@everyone" not in markdown and "[a](" not in markdown and r"\`x\`" in markdown


async def test_simpsons_presets_lead_to_each_other(room):
    kidney = await room.join().run("bayes simpson")
    assert "The ranking reverses" in kidney and "Charig et al." in kidney
    assert "the gap vanishes" in await kidney.press("Height and test scores")


async def test_in_korean(korean_room):
    reply = await korean_room.join().run("bayes test", false_positive="1")
    assert "위양성률에 1만 적었어요" in reply
    reply = await (await reply.press("1%")).press("재검사: 음성")
    assert "2번 검사한 뒤(+ −) 환자일 확률: 10%" in reply
