"""Buttons, menus and forms: each redeems a ticket and runs the handler that it names."""

from typing import Any

import discord

from bot.chat.call import NETWORK_ERRORS, answer_with_error, parameters, respond
from bot.chat.logs import log_failure
from bot.chat.services import Interaction
from bot.present.board import score_form
from bot.present.words import Words
from engine.refusal import Refusal


async def on_press(interaction: Interaction) -> None:
    data: Any = interaction.data
    text = (data.get("values") or [data["custom_id"]])[0]
    try:
        ticket = interaction.client.services.tickets.redeem(
            text, interaction.guild_id or 0, interaction.user.id
        )
    except Refusal as refusal:
        await answer_with_error(interaction, refusal)
        return
    options = {
        one.name: value for one, value in zip(parameters(ticket.command), ticket.arguments, strict=False)
    }
    if interaction.type is discord.InteractionType.modal_submit:
        typed = {
            row["component"]["custom_id"]: row["component"].get("value") or "" for row in data["components"]
        }
        options |= {"score": typed.get("score", ""), "rank": typed.get("rank", "")}
    elif options.get("score") is None and ticket.command == "submit":
        await _open_form(interaction, text)
        return
    await respond(interaction, ticket.command, options, in_place=ticket.in_place)


async def _open_form(interaction: Interaction, ticket: str) -> None:
    """Asks for the score that a board's button lacks. A form can't follow a deferral, so there is none."""
    title, fields = score_form(Words(interaction.locale.value))
    form = discord.ui.Modal(title=title, custom_id=ticket)
    for field in fields:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.option, placeholder=field.example, required=field.required, max_length=60
        )
        form.add_item(discord.ui.Label(text=field.label, component=box))
    form.stop()
    try:
        await interaction.response.send_modal(form)
    except NETWORK_ERRORS as error:
        log_failure("Opening a form", error)
