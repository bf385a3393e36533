"""What a host does: starting, checking, backing up and sharding."""

import asyncio
import os

import pytest

from bot.hosting.config import secret_path
from storage.store import Store
from storage.vault import Vault
from tests.loopback.process import finished, running, until
from tests.loopback.server import TOKEN, server_id

FROM_THE_FILE = dict.fromkeys(("DISCORD_TOKEN", "GRADECUT_DATA_DIR", "GRADECUT_SECRET"), "")


def submission(discord, member, server=0):
    return discord.command("submit", member, server, score=str(30 + member % 60))


@pytest.mark.parametrize(("token", "line"), [("", "DISCORD_TOKEN isn't set"), ("wrong", "Discord rejected")])
async def test_a_missing_or_rejected_token_gives_one_line(discord, data, token, line):
    code, output = await finished(discord, data, "run", DISCORD_TOKEN=token)
    assert (code, len(output.splitlines())) == (2, 1)
    assert line in output


async def test_a_token_that_is_reset_while_running_ends_with_the_same_line(discord, data):
    async with running(discord, data) as process:
        await discord.sockets[0].close(code=4004)
        assert await asyncio.wait_for(process.wait(), 30) == 2
    assert "Discord rejected" in process.log.read_text().splitlines()[-1]


async def test_a_first_start_makes_a_private_secret_that_later_starts_need(discord, data):
    async with running(discord, data, GRADECUT_SECRET="") as process:
        assert (await discord.ask(discord.command("submit", locale="ko", score="82"))).has_chart
        assert f"scope=bot+applications.commands&permissions={52224 | 1 << 38}" in process.log.read_text()
        code, output = await finished(discord, data, "run", GRADECUT_SECRET="")
        assert code == 2
        assert "Another gradecut is using" in output
        code, output = await finished(discord, data, "doctor", GRADECUT_SECRET="")
        assert (code, output.count("✓")) == (0, 5)
    if os.name == "posix":
        assert {path.stat().st_mode & 0o077 for path in [secret_path(), *data.rglob("*")]} == {0}

    code, output = await finished(discord, data, "run", GRADECUT_SECRET="another")
    assert (code, len(output.splitlines())) == (2, 1)
    assert "The secret doesn't match the data" in output
    secret_path().unlink()
    code, output = await finished(discord, data, "doctor", GRADECUT_SECRET="", DISCORD_TOKEN="wrong")
    assert code == 2
    assert "✗ Token and commands: Discord rejected" in output
    assert "but no secret. Restore" in output
    assert not secret_path().exists()


async def test_a_backup_made_during_submissions_restores(discord, data):
    copy = data.with_name("copy")
    async with running(discord, data):
        await discord.ask(*(submission(discord, member) for member in range(12)))
        backing_up = asyncio.create_task(finished(discord, data, "backup", str(copy)))
        for member in range(12, 5000):
            if backing_up.done():
                break
            await discord.ask(submission(discord, member))
        code, output = await backing_up
        assert (code, output[:14]) == (0, "Copied 2 files")
        assert "isn't empty" in (await finished(discord, data, "backup", str(copy)))[1]

    assert (await finished(discord, copy, "doctor"))[0] == 0
    async with running(discord, copy):
        cards = [discord.command("me", one) for one in range(member)]
        await discord.ask(*cards)
        kept = sum(f"{30 + one % 60}/100" in card.text for one, card in enumerate(cards))
        assert kept >= 12
        assert all("/100" in card.text for card in cards[:kept])
        assert f"Based on {kept - kept % 5} scores" in (await discord.ask(discord.command("gradecut"))).text


async def test_two_shards_share_a_folder_and_clean_up_only_their_own(discord, data):
    def shard(number):
        return running(discord, data, GRADECUT_SHARD_ID=str(number), GRADECUT_SHARD_COUNT="2")

    async with shard(0), shard(1):
        exchanges = [submission(discord, member, server) for member in range(6) for server in range(4)]
        await discord.ask(*exchanges)
        assert all(exchange.has_chart for exchange in exchanges)
        assert discord.syncs == 1

    # The bot is removed from one server of each shard while both are down. Only shard 0 comes back.
    discord.servers = [server_id(0), server_id(1)]
    async with shard(0) as process:
        await until(lambda: "Ready" in process.log.read_text())
    left = [f"No longer in server {server_id(server)}" in process.log.read_text() for server in range(4)]
    assert left == [False, False, True, False]


async def test_a_ready_that_lists_no_servers_is_logged_and_deletes_nothing(discord, data):
    async with running(discord, data):
        await discord.ask(submission(discord, 7))
    servers, discord.servers = discord.servers, []
    async with running(discord, data) as process:
        await until(lambda: "Ready" in process.log.read_text())
        assert f"No longer in server {servers[0]}" in process.log.read_text()
    discord.servers = servers
    async with running(discord, data) as process:
        await until(lambda: "Back in server" in process.log.read_text())
        assert "37/100" in (await discord.ask(discord.command("me", 7))).text


async def test_submissions_in_flight_when_the_bot_is_removed_open_no_exam(discord, data):
    async with running(discord, data):
        await discord.ask(submission(discord, 0, server=1))
        late = [submission(discord, member) for member in range(20)]
        await discord.dispatch("GUILD_DELETE", {"id": str(server_id(0))}, server_id(0))
        await discord.send(*late)
        await until(lambda: all(exchange.replies for exchange in late))
    assert all("has been removed from this server" in exchange.text for exchange in late)
    assert not list((data / "servers" / str(server_id(0))).glob("*.db"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (r'GRADECUT_DATA_DIR="C:\bots\new"', "GRADECUT_DATA_DIR holds a control character"),
        ("\n\nGRADECUT_DATA_DIR='/srv/gradecut", "Line 4 of .env can't be read"),
        ("GRADECUT_DATA_DIR: /srv/gradecut", "Line 2 of .env can't be read"),
        ("GRADECUT_DATADIR=/srv/gradecut", "no setting GRADECUT_DATADIR"),
        ("GRADECUT_DATA_DIR=“/srv/gradecut”", "GRADECUT_DATA_DIR has quotation marks"),
        ("GRADECUT_DATA_DIR=bot #2", "a # ends GRADECUT_DATA_DIR early"),
        ("GRADECUT_SECRET=my #1 long text", "a # ends GRADECUT_SECRET early"),
        ("GRADECUT_SECRET=my rather long text # 1", "a # ends GRADECUT_SECRET early"),
        ("GRADECUT_SECRET=short", "at least 16 characters"),
        ("GRADECUT_SECRET='my rather long text ${x}'", "read as a variable"),
        ("GRADECUT_SECRET=${x}", "read as a variable"),
        (r"GRADECUT_DATA_DIR='\\school\share'", "network path without quotation marks"),
        ("GRADECUT_PRIVACY_URL=example.org/policy", "GRADECUT_PRIVACY_URL must be a whole address"),
        ("GRADECUT_CONTACT=ask at https://example.org", "GRADECUT_CONTACT must be a whole address"),
        ("GRADECUT_DATA_DIR=$HOME/data", "a variable that isn't filled in"),
        (f"DISCORD_TOKEN={TOKEN}\u200b", "must be the token alone"),
        (f"DISCORD_TOKEN=Bot {TOKEN}", "no “Bot ” before it"),
        (f"DISCORD_TOKEN=“{TOKEN}”", "DISCORD_TOKEN has quotation marks"),
    ],
)
async def test_a_misread_env_file_names_the_cause(discord, data, line, cause):
    data.with_name(".env").write_text(f"DISCORD_TOKEN={TOKEN}\n{line}\n", "utf-8")
    code, output = await finished(discord, data, "run", **FROM_THE_FILE)
    assert (code, len(output.splitlines())) == (2, 1)
    assert cause in output
    assert "long text" not in output


@pytest.mark.parametrize("written", ["my #1 long text", "m${x}y"])
async def test_a_folder_sealed_with_a_misread_secret_keeps_opening(discord, data, written):
    with Store(data, Vault("my")) as store:
        store.server(server_id(0))
    settings = f"DISCORD_TOKEN={TOKEN} # ours\nGRADECUT_DATA_DIR='{data}'\nGRADECUT_SECRET={written}\n"
    data.with_name(".env").write_text(settings)
    async with running(discord, data, **FROM_THE_FILE):
        assert (await discord.ask(submission(discord, 1))).has_chart
