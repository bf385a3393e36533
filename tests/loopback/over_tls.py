"""For the launcher: the `gradecut` command, reaching the loopback server by HTTPS."""

from discord.http import Route

from bot.main import main as main

Route.BASE = Route.BASE.replace("http:", "https:")
