import re
from collections import Counter
from pathlib import Path
from string import Formatter

from babel.messages.pofile import read_po

from bot.core.words import FEATURES, catalogue
from bot.main import gradecut
from tests.catalogues import keys_in_use

DOCS = Path(__file__).parents[2] / "docs"
# These particles change with the sound before them, which is unknown for a name or a bare number.
PARTICLE_ON_ANY_TEXT = re.compile(
    r"\{(exam|names?|text|grade|label|course|part|fact|score|count)\}\**(을|를|은|는|이|가|와|과|으?로)\s"
)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_the_korean_catalogues_hold_exactly_the_texts_in_use():
    korean = {key for key, text in catalogue("ko").items() if key and text}
    assert korean == keys_in_use()


def test_no_text_is_translated_twice():
    seen = Counter()
    for path in FEATURES.glob("*/ko.po"):
        with path.open("rb") as file:
            seen.update((message.context, message.id) for message in read_po(file) if message.id)
    assert [text for text, count in seen.items() if count > 1] == []


def test_translations_keep_their_placeholders_and_styling():
    for english, korean in catalogue("ko").items():
        if english:
            assert placeholders(korean) - {"count"} == placeholders(english) - {"count"}, english
            assert korean.count("**") % 2 == korean.count("`") % 2 == 0, english
            assert not PARTICLE_ON_ANY_TEXT.search(korean), korean


def test_every_error_is_worded_in_a_text_that_can_be_translated():
    for package in ("bot", "engine", "storage"):
        for path in (FEATURES.parent / package).rglob("*.py"):
            assert not re.search(r"""raise UserError\(\s*(\)|f["'])""", path.read_text("utf-8")), path


def test_no_two_classes_share_a_name():
    sources = (
        path for name in ("bot", "engine", "storage") for path in (FEATURES.parent / name).rglob("*.py")
    )
    names = Counter(
        name for path in sources for name in re.findall(r"^class (\w+)", path.read_text("utf-8"), re.M)
    )
    assert [name for name, count in names.items() if count > 1] == []


def synced(room):
    (request,) = [request for request in room.env.http_requests if request.method == "PUT"]
    return [command for command in request.json if command["type"] == 1]


def walk(items):
    for item in items:
        yield item
        yield from walk(item.get("options", []))


def command_names(room, name):
    for top in synced(room):
        subcommands = [option for option in top.get("options", []) if option["type"] == 1]
        yield from [f"/{name(top)} {name(sub)}" for sub in subcommands] or [f"/{name(top)}"]


def test_synced_commands_are_translated_and_within_discords_limits(room):
    for item in walk([{"options": synced(room), "name": ""}]):
        siblings = [option["name_localizations"]["ko"] for option in item.get("options", [])]
        assert len(set(siblings)) == len(siblings) <= 25
    for top in synced(room):
        length = 0
        for item in walk([top]):
            names = item["name"], item["name_localizations"]["ko"]
            descriptions = item["description"], item["description_localizations"]["ko"]
            assert all(re.fullmatch(r"[-_\w]{1,32}", name) and name == name.lower() for name in names)
            assert all(1 < len(text) <= 100 and not text.endswith("…") for text in descriptions)
            assert all(choice["name_localizations"]["ko"] for choice in item.get("choices", []))
            length += max(map(len, names)) + max(map(len, descriptions)) + len(str(item.get("choices", "")))
        assert length <= 8000


def test_korean_texts_name_commands_that_exist(room):
    korean = list(command_names(room, lambda item: item["name_localizations"]["ko"]))
    assert {"/제출", "/등급컷"} <= set(korean)
    for text in catalogue("ko").values():
        for mention in re.findall(r"`(/[^`\d]+)", text):
            assert any(
                name.startswith(mention.strip()) or mention.startswith(f"{name} ") for name in korean
            ), text


def test_the_guides_cover_every_command(room):
    guide, terminal = ((DOCS / name).read_text("utf-8") for name in ("guide.md", "terminal.md"))
    for name in (lambda item: item["name"], lambda item: item["name_localizations"]["ko"]):
        assert [command for command in command_names(room, name) if f"`{command}" not in guide] == []
    assert [command for command in gradecut.commands if f"gradecut {command}" not in terminal] == []


async def test_the_longest_replies_fit(korean_room):
    """`Reply` checks the limits. Every character here needs escaping, which doubles its length."""
    room, names = korean_room, [f"{'*' * 58}{number:02}" for number in range(20)]
    labels = [f"{'_' * 9}{letter}" for letter in "abcdefghijklmno"]
    scale = ",".join(f"{label}=6.5%" for label in labels[:-1]) + f",{labels[-1]}"
    made = await room.rep.run("exam create", name=",".join(names), max=9999.5, size=99999, scale=scale)
    assert made.title == "시험 20개를 열었어요"
    student = room.join()
    for name in names[:12]:
        reply = await student.submit("8765.4321", exam=name)
    cuts = ",".join(f"{label}컷 {9000 - 500 * grade}.25" for grade, label in enumerate(labels[:-1]))
    await room.crowd([5000] * 5, exam=name)
    assert len((await room.rep.run("exam fact", exam=name, fact=cuts)).options) == 14
    await room.rep.run("exam board", exam=name)
    assert "예상은 얼마나 맞았을까" in room.public()[0]
    assert "교과서 공식" in await reply.press("계산 과정 보기")
    assert len((await student.run("me")).options) == 12
    assert "점수 12개" in await student.run("privacy")
    assert "1/3쪽" in await room.rep.run("exam list")
