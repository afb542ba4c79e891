"""The yardstick for `benchmarks.clicks`: discord.py editing a board, and nothing else."""

import os
from typing import Any

import discord
from discord import ui

WORDS = [f"WORD{number}" for number in range(25)]


class Bare(discord.Client):
    """Answers every interaction with a board of the usual size."""

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        buttons = [ui.Button[Any](label=word, custom_id=f"gn:1:1:tap:{word}") for word in WORDS]
        rows = (ui.ActionRow(*buttons[start : start + 5]) for start in range(0, 25, 5))
        names = ("Clue", "Pass", "Key", "Menu")
        view = ui.LayoutView(timeout=None)
        view.add_item(ui.Container(ui.TextDisplay(f"## Red: OCEAN 2\n{interaction.id}"), *rows))
        view.add_item(ui.ActionRow(*(ui.Button(label=n, emoji="🔑", custom_id=n) for n in names)))
        view.stop()
        if interaction.message:
            await interaction.response.edit_message(view=view)
        else:
            await interaction.response.send_message(view=view)


if __name__ == "__main__":
    Bare(intents=discord.Intents(guilds=True), max_messages=None).run(os.environ["DISCORD_TOKEN"])
