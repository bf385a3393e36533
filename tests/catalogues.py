"""Compares the Korean catalogues with the code. `python -m tests.catalogues` prints the entries to add."""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po
from discord import app_commands

import bot.chat.commands
from bot.chat.registry import TOP_LEVEL
from bot.present.words import catalogue


def texts_in_code():
    """Each text or (singular, plural) pair, with the file that it is first in."""
    found = extract_from_dir(Path(bot.__file__).parent, keywords={"_": None, "N_": None, "plural": (1, 2)})
    texts = {}
    for file, _line, text, *_rest in found:
        texts.setdefault(text, file)
    return texts


def names_of_commands():
    names = []
    for top in TOP_LEVEL:
        names.append(top.name)
        for command in top.commands if isinstance(top, app_commands.Group) else [top]:
            names.append(command.name)
            for option in command.parameters:
                names += [option.display_name, *(choice.name for choice in option.choices)]
    return list(dict.fromkeys(names))


def keys_in_use():
    singulars = {text if isinstance(text, str) else text[0] for text in texts_in_code()}
    return singulars | {f"name|{name}" for name in names_of_commands()}


def missing():
    entries, korean = Catalog("ko"), catalogue("ko")
    for text, file in texts_in_code().items():
        if (text if isinstance(text, str) else text[0]) not in korean:
            entries.add(text, locations=[(file, None)])
    for name in names_of_commands():
        if f"name|{name}" not in korean:
            entries.add(name, context="name")
    return entries


if __name__ == "__main__":
    write_po(sys.stdout.buffer, missing(), width=110, omit_header=True)
