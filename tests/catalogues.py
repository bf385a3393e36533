"""Compares the Korean catalogues with the code. `python -m tests.catalogues` prints the entries to add."""

import ast
import sys

import click
from babel.messages import Catalog
from babel.messages.pofile import write_po
from discord import app_commands

import bot.client  # noqa: F401  (registers the commands)
from bot.core.chat.commands import MESSAGE_COMMANDS, TOP_LEVEL
from bot.core.words import FEATURES, catalogue
from bot.main import gradecut


def terminal_commands(command=gradecut, path=()):
    yield path, command
    for name in getattr(command, "commands", ()):
        yield from terminal_commands(
            command.resolve_command(click.Context(command), [name])[1], (*path, name)
        )


def texts_in_code():
    """Each text or (singular, plural) pair, with the files that it is in."""
    keywords = {"_": (1,), "N_": (1,), "plural": (1, 2), "UserError": (1,), "Question": (2,)}
    texts = {}
    for package in ("bot", "engine", "storage"):
        for path in sorted((FEATURES.parent / package).rglob("*.py")):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.Call) and (
                    places := keywords.get(ast.unparse(node.func).split(".")[-1])
                ):
                    found = [node.args[place - 1] for place in places if place <= len(node.args)]
                    if found and all(isinstance(one, ast.Constant) for one in found):
                        text = tuple(one.value for one in found) if len(found) > 1 else found[0].value
                        texts.setdefault(text, []).append(path.relative_to(FEATURES.parent).as_posix())
    for path, command in terminal_commands():
        for one in (command, *command.get_params(click.Context(command))):
            if text := getattr(one, "help", None):
                texts.setdefault(text, []).append("-".join(("help", *path)))
    return texts


def names_of_commands():
    names = []
    for top in TOP_LEVEL:
        names.append(top.name)
        for command in top.commands if isinstance(top, app_commands.Group) else [top]:
            names.append(command.name)
            for option in command.parameters:
                names += [option.display_name, *(choice.name for choice in option.choices)]
    return list(dict.fromkeys([*names, *(command.name for command in MESSAGE_COMMANDS)]))


def keys_in_use():
    singulars = {text if isinstance(text, str) else text[0] for text in texts_in_code()}
    return singulars | {f"name|{name}" for name in names_of_commands()}


def missing():
    entries, korean = Catalog("ko"), catalogue("ko")
    for text, files in texts_in_code().items():
        if (text if isinstance(text, str) else text[0]) not in korean:
            entries.add(text, locations=[(file, None) for file in files])
    for name in names_of_commands():
        if f"name|{name}" not in korean:
            entries.add(name, context="name")
    return entries


if __name__ == "__main__":
    write_po(sys.stdout.buffer, missing(), width=110, omit_header=True)
