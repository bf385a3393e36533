"""The yardstick: defer, SQLite, the textbook formula, and a matplotlib chart a reply on a worker thread."""

import asyncio
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from statistics import NormalDist

import discord
import numpy as np
from matplotlib.figure import Figure

PRIOR_MEAN, PRIOR_SD, SD = 62, 12, 17
SHARES = (0.04, 0.11, 0.23, 0.40, 0.60, 0.77, 0.89, 0.96)


def answer(db, member, score):
    with db:
        db.execute("INSERT OR REPLACE INTO scores VALUES (?, ?)", (member, score))
    count, total = db.execute("SELECT count(*), sum(score) FROM scores").fetchone()
    curve = NormalDist((PRIOR_MEAN / PRIOR_SD**2 + total / SD**2) / (1 / PRIOR_SD**2 + count / SD**2), SD)
    figure, scores, png = Figure(figsize=(9, 5), dpi=100), np.linspace(0, 100, 201), BytesIO()
    axes = figure.add_subplot(title="Estimated scores", xlabel="Score")
    axes.fill_between(scores, [curve.pdf(x) for x in scores], alpha=0.4)
    for share in SHARES:
        axes.axvline(curve.inv_cdf(1 - share), color="grey")
    axes.axvline(score, color="black")
    figure.savefig(png, format="png")
    png.seek(0)
    return f"Top {1 - curve.cdf(score):.0%}", png


def main(_arguments):
    folder = Path(os.environ["GRADECUT_DATA_DIR"])
    folder.mkdir(exist_ok=True)
    db, worker = sqlite3.connect(folder / "plain.db", check_same_thread=False), ThreadPoolExecutor(1)
    db.executescript("PRAGMA journal_mode=WAL; CREATE TABLE scores (member INTEGER PRIMARY KEY, score REAL)")
    client = discord.Client(intents=discord.Intents(guilds=True))

    @discord.app_commands.CommandTree(client).command()
    async def submit(interaction: discord.Interaction, score: str):
        await interaction.response.defer(ephemeral=True, thinking=True)
        loop = asyncio.get_running_loop()
        text, png = await loop.run_in_executor(worker, answer, db, interaction.user.id, float(score))
        await interaction.edit_original_response(content=text, attachments=[discord.File(png, "chart.png")])

    client.run(os.environ["DISCORD_TOKEN"])
