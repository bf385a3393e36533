"""Autocomplete."""

from discord.app_commands import Choice

from bot.app import choosing
from bot.app.papers import SCALE_NAMES
from bot.app.typed import tidy
from bot.chat.call import Call
from bot.chat.services import Interaction
from bot.present.names import exam_name, scale_name
from bot.present.words import Words
from engine.refusal import Refusal

MOST = 25
CUSTOM_SCALES = ("A=30%,B=40%,C=30%", "A>=90,B>=80,C>=70,D>=60,F")


async def exams(interaction: Interaction, typed: str) -> list[Choice[str]]:
    call = Call(interaction, "", {})
    try:
        found = await call.use(choosing.suggestions, typed)
    except Refusal:
        return []  # the command itself will say what is wrong
    return [Choice(name=exam_name(call.words, exam), value=exam.id) for exam in found[:MOST]]


async def scales(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """What is being typed is offered too, since it may be a curve of the organiser's own."""
    words, wanted = Words(interaction.locale.value), choosing.search_form(typed)
    names = {scale: scale_name(words, scale) for scale in (*SCALE_NAMES, *CUSTOM_SCALES)}
    found = {scale: name for scale, name in names.items() if wanted in choosing.search_form(scale + name)}
    own = {tidy(typed): tidy(typed)} if "=" in typed and len(tidy(typed)) <= 100 else {}
    return [Choice(name=name, value=scale) for scale, name in (own | found).items()]
