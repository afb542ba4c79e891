"""`/taboo card`: a card for any word, and a one-card match to try it in."""

from typing import Any

import discord
from discord import ButtonStyle

from bot.controls import panel, reply_privately
from bot.game_cog import GameCog
from bot.layout import COLOUR, Page, action_row, screen
from cogs.taboo.card import face
from games.core import Refused
from games.seats import LOCAL
from games.taboo.setup import TabooOptions, TabooSetup
from games.taboo.view import TabooView
from players.taboo.player import TabooPlayer
from translations import Text, tr

KEPT_CARDS = 500
SECONDS = 120


class CardMaker:
    """Makes cards on request, and keeps the latest so that they can be played."""

    def __init__(self, cog: GameCog[TabooView, TabooOptions]) -> None:
        self._cog = cog
        self._made: dict[str, TabooSetup] = {}
        """A card is a secret, so its button holds only a key to it."""
        cog.bot.panels["taboo_try"] = self._try_out

    async def make(self, interaction: discord.Interaction[Any], word: str) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        bot, (model, *_) = self._cog.bot, await self._models(interaction)
        language = (await bot.servers.get(interaction.guild_id)).settings.language
        player = TabooPlayer(bot.roster.config(model, interaction.guild_id or 0))
        card = await player.make_card(word, language)
        self._made[str(interaction.id)] = TabooSetup(
            language=language, cards=(card,), practice=True
        )
        if len(self._made) > KEPT_CARDS:
            del self._made[next(iter(self._made))]
        button = panel("taboo_try", interaction.id).button(
            tr("Play it", context="button"), ButtonStyle.success
        )
        note = tr("Play it, and you give the clues. Bots guess, and so can anyone here.")
        page = screen(f"{face(card)}\n-# {note}", action_row(button), colour=COLOUR)
        await reply_privately(interaction, Page(page))

    async def _try_out(self, interaction: discord.Interaction[Any], key: str) -> None:
        if (setup := self._made.get(key)) is None:
            raise Refused(Text("I no longer have that card. Make it again with /taboo card."))
        *_, model = await self._models(interaction)
        options = TabooOptions(pack=setup.language, rounds=1, seconds=SECONDS, model=model)
        await self._cog.open_lobby(interaction, options)
        if session := self._cog.bot.registry.at(interaction.channel):
            await session.begin(setup)

    async def _models(self, interaction: discord.Interaction[Any]) -> list[str]:
        """The models that the server allows: the best card maker first, the cheapest last."""
        bot = self._cog.bot
        barred = (await bot.servers.get(interaction.guild_id)).settings.barred_models
        return [model for model in (*bot.settings.models, LOCAL) if model not in barred] or [LOCAL]
