"""gradecut run and doctor: the two commands that connect to Discord."""

import asyncio
import gc
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

import aiohttp
import click
import discord

from bot.client import Bot
from bot.core.chat.client import NETWORK_ERRORS
from bot.core.chat.logs import start_logging
from bot.core.chat.workers import SecondCore
from bot.core.terminal import worded
from bot.core.words import N_, Words
from bot.exams.submit.views import warm_up
from bot.hosting.cli import print_advice, run_checks
from bot.hosting.config import Config, load_config
from bot.privacy.commands import HOST
from engine.errors import UserError
from storage.store import Store
from storage.vault import Vault

MOST_CONNECTIONS = 500
MOST_FILES = 2048  # room for those connections and the open databases
TOKEN_WAS_RESET = 4004  # the gateway's close code
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True, send_messages_in_threads=True
)
TOKEN_REJECTED = N_(
    "Discord rejected DISCORD_TOKEN. Get a new one at https://discord.com/developers/applications "
    "(Bot, Reset Token)."
)

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # no voice is needed


@click.command()
@worded
def run(_: Words) -> None:
    config = load_config()
    token, store = config.token(), config.store()
    HOST.policy, HOST.contact = config.policy_and_contact()
    start_logging()
    _allow_enough_files()
    with store, closing(SecondCore(warm_up)) as second_core:
        asyncio.run(_serve(_, token, store, second_core))


@click.command()
@worded
def doctor(_: Words) -> None:
    run_checks(_, _check_discord)


def _check_discord(config: Config) -> Iterator[str]:
    """Only registering the commands shows whether Discord takes them. The store is never opened."""
    token, (policy, contact) = config.token(), config.policy_and_contact()

    async def log_in() -> Iterator[str]:
        async with Bot(Store(config.data, Vault("unused"))) as bot:
            await bot.login(token)
            return _advice(bot.application, policy, contact)

    with _login_failures_refused():
        return asyncio.run(log_in())


def _advice(application: discord.AppInfo | None, policy: str, contact: str) -> Iterator[str]:
    assert application is not None
    in_servers = application.guild_integration_config
    offered = (in_servers and in_servers.oauth2_install_params) or application.install_params
    if offered and "bot" not in offered.scopes:
        yield N_(
            "Discord's Add App button installs the commands without the bot, which then can't post a board "
            "or learn of its removal. On the developer portal's Installation page, add the scope bot under "
            "Guild Install."
        )
    if not application.user_integration_config:
        yield N_(
            "Nobody can add the app to their own account, to use `/estimate` anywhere. On the developer "
            "portal's Installation page, tick User Install, and then start the bot again."
        )
    if not (policy and contact):
        yield N_(
            "`/privacy` should give your privacy policy and a way to reach you. "
            "Set GRADECUT_PRIVACY_URL and GRADECUT_CONTACT."
        )


async def _serve(_: Words, token: str, store: Store, second_core: SecondCore) -> None:
    bot = Bot(store, aiohttp.TCPConnector(limit=MOST_CONNECTIONS), second_core.run)
    loop = asyncio.get_running_loop()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_signal: asyncio.run_coroutine_threadsafe(bot.finish_and_close(), loop))
    async with bot:
        with _login_failures_refused():
            await bot.login(token)
        # What is loaded by now lives for ever. Walking it again and again would only stall a burst.
        gc.freeze()
        gc.set_threshold(20_000)
        print_advice(_, _advice(bot.application, HOST.policy, HOST.contact))
        click.echo(_("Logged in. Invite the bot to your server with this link, and stop it with Ctrl+C:"))
        click.echo(discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS))
        try:
            await bot.connect()
        except discord.ConnectionClosed as error:
            if error.code != TOKEN_WAS_RESET:
                raise
            raise UserError(TOKEN_REJECTED) from error


def _allow_enough_files() -> None:
    """The usual soft limits, 256 on macOS and 1,024 on Linux, are too low for a burst."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < MOST_FILES:
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(MOST_FILES, hard), hard))


@contextmanager
def _login_failures_refused() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure as error:
        raise UserError(TOKEN_REJECTED) from error
    except aiohttp.ClientConnectorCertificateError as error:
        raise UserError(
            "Python doesn't trust Discord's certificate. On a Mac, run Install Certificates.command in "
            "Python's folder under Applications. Otherwise check the computer's date, or set the environment "
            "variable SSL_CERT_FILE to the certificate of the network or antivirus that inspects your "
            "traffic."
        ) from error
    except NETWORK_ERRORS as error:
        # Registering the commands is the only PUT.
        if isinstance(error, discord.HTTPException) and error.status < 500 and error.response.method == "PUT":
            raise UserError(
                "Discord refused the bot's commands ({reason}). On the developer portal's Installation page, "
                "tick Guild Install and User Install. If they are ticked, upgrade gradecut.",
                reason=" ".join(f"{error.code}: {error.text}".split())[:300],
            ) from error
        raise UserError("Discord can't be reached. Check the network connection and try again.") from error
