"""`python launcher.py PORT MODULE ARGUMENT...` points discord.py at the loopback server, then runs `main`."""

import sys
from importlib import import_module

if __name__ == "__main__":
    import discord
    import yarl

    port, module, *arguments = sys.argv[1:]
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
    sys.exit(import_module(module).main(arguments))
