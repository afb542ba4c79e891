"""The `/checkup` command."""

from contextlib import AsyncExitStack

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import GameNight
from bot.permissions import require_manager
from bot.voice.trial import try_voice
from cogs.checkup.channel_checks import ChannelChecks
from cogs.checkup.findings import CheckResult, Mark, progress, report
from games.core import Refused
from translations import Text, tr


class CheckupCog(commands.Cog):
    """Lets a manager find out whether matches will work in a channel, before anyone plays."""

    def __init__(self, bot: GameNight) -> None:
        self.bot = bot
        self._busy_channels: set[int | None] = set()

    @app_commands.command(description="Try everything that a match needs in this channel")
    @app_commands.default_permissions(manage_guild=True)
    async def checkup(self, interaction: discord.Interaction) -> None:
        require_manager(interaction)
        if interaction.channel_id in self._busy_channels:
            raise Refused(Text("A checkup is already running here."))
        self._busy_channels.add(interaction.channel_id)
        try:
            await interaction.response.send_message(
                view=progress((), tr("Checking…")), ephemeral=True
            )
            findings = await self._check_channel(interaction)
            findings += await self._check_voice(interaction, findings)
        finally:
            self._busy_channels.discard(interaction.channel_id)
        invite = None if self.bot.get_guild(interaction.guild_id or 0) else self.bot.invite_link
        await interaction.edit_original_response(view=report(findings, interaction, invite))

    async def _check_channel(self, interaction: discord.Interaction) -> list[CheckResult]:
        registry = self.bot.registry
        async with AsyncExitStack() as cleanup:
            checks = ChannelChecks(interaction, registry.rate_limiter, registry.webhooks, cleanup)
            return [finding async for finding in checks.run()]

    async def _check_voice(
        self, interaction: discord.Interaction, so_far: list[CheckResult]
    ) -> list[CheckResult]:
        state = getattr(interaction.user, "voice", None)
        if state is None or not isinstance(state.channel, discord.VoiceChannel):
            return [
                CheckResult(
                    Text("Voice", context="a check's name"),
                    Mark.SKIPPED,
                    Text("Run this from a voice channel to try it."),
                )
            ]

        async def show(doing: str) -> None:
            await interaction.edit_original_response(view=progress(so_far, doing))

        fixes = await try_voice(self.bot.voice, state.channel, interaction.user.id, show)
        return [
            CheckResult(name, Mark.FAILED, fix) if fix else CheckResult(name)
            for name, fix in zip(
                (
                    Text("Speaking", context="a check's name"),
                    Text("Hearing", context="a check's name"),
                ),
                fixes,
                strict=True,
            )
        ]
