"""The voice part of `/checkup`. Importing this loads nothing of the `voice` extra."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord

from bot.permissions import require_voice
from bot.text import plain
from bot.voice import install
from bot.voice.service import VoiceService
from games.core import Refused
from translations import tr


class TrialResult(NamedTuple):
    """For speaking and for hearing: None if it works, or else the fix, as Markdown."""

    speaking: str | None
    hearing: str | None


async def try_voice(
    voice: VoiceService,
    channel: discord.VoiceChannel,
    caller_id: int,
    show: Callable[[str], Awaitable[object]],
) -> TrialResult:
    """Join the caller's channel, speak, hear one word from the caller alone, and leave.

    `show` puts a line of Markdown in the caller's private reply. Defer first: this takes up to a
    minute, and longer when the speech models have to be fetched.
    """
    try:
        install.require()
        voice.require_idle(channel.guild.id)
        require_voice(channel)
        await show(tr("Getting my speech models ready. The first time, that takes a few minutes."))
        await voice.engines()
        from bot.voice.trial_call import run_trial

        return TrialResult(*await run_trial(voice, channel, caller_id, show))
    except Refused as refusal:
        return TrialResult(fix := plain(str(refusal)), fix)
