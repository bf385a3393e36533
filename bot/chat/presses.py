"""Buttons, menus and forms: each redeems a ticket and runs the handler that it names."""

from typing import Any

import discord

from bot.chat.call import NETWORK_ERRORS, answer_with_error, parameters, respond
from bot.chat.logs import log_failure
from bot.chat.services import Interaction
from bot.present.board import FORMS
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
    lacking = [name for name in FORMS if ticket.command == "submit" and options.get(name, "") is None]
    if interaction.type is discord.InteractionType.modal_submit:
        typed = {
            row["component"]["custom_id"]: row["component"].get("value") or "" for row in data["components"]
        }
        # Only the form's own fields: the rest of the ticket is signed, and stays as it was.
        fields = (field for option in lacking for field in FORMS[option](Words("en"))[1])
        options |= {field.option: typed.get(field.option, "") for field in fields}
    elif lacking:
        await _open_form(interaction, text, lacking[0])
        return
    await respond(interaction, ticket.command, options, in_place=ticket.in_place)


async def _open_form(interaction: Interaction, ticket: str, option: str) -> None:
    """Asks for what a button lacks. A form can't follow a deferral, so there is none."""
    title, fields = FORMS[option](Words(interaction.locale.value))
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
