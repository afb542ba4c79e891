"""The daily board: the same for a whole server, played in private, one try each."""

import asyncio
from collections.abc import Callable
from typing import Any

import discord
from discord import ButtonStyle

from bot.client import GameNight
from bot.controls import EXPIRED, panel, person_of, pick, reply_privately, stored_id
from bot.languages import for_everyone
from bot.layout import Page, Screen, action_row, screen
from bot.text import labelled, name, plain
from cogs.codenames import board, daily_ranks, ending, wording
from cogs.codenames.daily_post import play_button
from cogs.codenames.daily_try import OPTIONS, DailyTry
from cogs.members import MemberCache
from games.codenames.actions import GuessWord, Pass, Point, StopPointing
from games.codenames.setup import RED, deal
from games.codenames.view import CodenamesView
from games.core import Action, Refused
from games.packs import load_pack
from storage.daily import DailyResult, DailyStore, TryKey
from translations import Text, tr

Interaction = discord.Interaction[Any]


class Daily:
    """Opens the daily board, and answers its buttons."""

    def __init__(self, bot: GameNight) -> None:
        self._bot = bot
        self._store = DailyStore(bot.database)
        self._member_cache = MemberCache(bot.clock)
        bot.panels["daily"] = self.open
        bot.panels["daily_tap"] = self._tap
        bot.panels["daily_unpoint"] = self._unpoint
        bot.panels["daily_pass"] = self._pass
        bot.panels["daily_share"] = self._share

    async def open(self, interaction: Interaction, _: str = "") -> None:
        server = await self._bot.servers.get(interaction.guild_id)
        server.require_channel(interaction.channel)
        # The first clue of the day may have to wait for the built-in AI to load.
        await interaction.response.defer(ephemeral=True, thinking=True)
        guild_id = interaction.guild_id or 0
        today = await self._today(guild_id)
        if await self._store.board(guild_id, today) is None:
            pack = load_pack(server.settings.language)
            setup = await asyncio.to_thread(deal, OPTIONS, self._bot.rng, frozenset(), pack)
            await self._store.add_board(guild_id, today, setup.model_dump_json())
        attempt = await self._resume(interaction, today)
        await reply_privately(interaction, Page(await self._render(attempt)))

    async def _tap(self, interaction: Interaction, argument: str) -> None:
        day_and_phase, _, index = argument.rpartition(".")

        def point_or_guess(view: CodenamesView) -> Action:
            word = pick(view.words, index)
            now = self._bot.clock.now()
            is_guess = view.is_second_tap(word, now)
            return GuessWord(word=word) if is_guess else Point(word=word, at=now)

        await self._play(interaction, day_and_phase, point_or_guess)

    async def _unpoint(self, interaction: Interaction, day_and_phase: str) -> None:
        await self._play(interaction, day_and_phase, lambda _: StopPointing())

    async def _pass(self, interaction: Interaction, day_and_phase: str) -> None:
        await self._play(interaction, day_and_phase, lambda _: Pass())

    async def _play(
        self,
        interaction: Interaction,
        day_and_phase: str,
        choose: Callable[[CodenamesView], Action],
    ) -> None:
        day, _, phase = day_and_phase.partition(".")
        await interaction.response.defer()
        attempt = await self._resume(interaction, stored_id(day))
        # A copy of the board that has fallen behind is only brought up to date.
        if stored_id(phase) == attempt.view.phase and not attempt.view.outcome:
            await attempt.play(choose(attempt.view))
        await interaction.edit_original_response(view=await self._render(attempt))

    async def _share(self, interaction: Interaction, day: str) -> None:
        """Post a result as hits and misses by turn, with no clue, word or position."""
        attempt = await self._resume(interaction, stored_id(day))
        view = attempt.view
        if view.outcome is None:
            raise Refused(EXPIRED)
        if not await self._store.mark_shared(attempt.key):
            raise Refused(Text("You have already shared this result."))
        rows = [
            "".join(
                "✅" if (card := view.covered[word]) == RED else wording.MARKS[card]
                for word in turn.guesses
            )
            for turn in view.turns
        ]
        result = await self._result(attempt)
        with for_everyone(interaction):
            text = labelled(name(person_of(interaction.user)), daily_ranks.summary(result))
            shared = screen(
                "\n".join([_title(attempt), text, *rows]), below=[action_row(play_button())]
            )
        await interaction.response.send_message(view=shared)

    async def _resume(self, interaction: Interaction, day: int) -> DailyTry:
        key = TryKey(interaction.guild_id or 0, day, interaction.user.id)
        today = await self._today(key.guild_id)
        if today - day not in (0, 1):
            raise Refused(Text("That day's board is closed."))
        make_player = self._bot.roster.make_player
        return await DailyTry.open(self._store, key, make_player, may_begin=day == today)

    async def _render(self, attempt: DailyTry) -> Screen:
        view, day = attempt.view, attempt.key.day
        if view.outcome:
            share = panel("daily_share", day).button(
                tr("Share, without spoilers", context="button"), ButtonStyle.success
            )
            return screen(
                "\n".join([_title(attempt), plain(view.reason), *ending.recap(view)])[:3000],
                await self._leaderboard(attempt),
                below=[action_row(share)],
            )
        day_and_phase = f"{day}.{view.phase}"
        return board.render_daily(
            _title(attempt),
            view,
            lambda verb: panel(f"daily_{verb}", day_and_phase),
            lambda index: panel("daily_tap", f"{day_and_phase}.{index}"),
        )

    async def _leaderboard(self, attempt: DailyTry) -> str:
        guild_id, _, person_id = attempt.key
        members = self._member_cache.lookup(self._bot.get_guild(guild_id))
        results = await self._store.results(attempt.key)
        lines = await daily_ranks.result_lines(results, members, person_id)
        calendar = await self._store.calendar(guild_id)
        next_board = calendar.end_of(calendar.day_at(self._bot.clock.now()))
        note = tr("Next board: {time}", time=f"<t:{next_board:.0f}:f>")
        return "\n".join(["### " + tr("Leaderboard"), *lines, f"-# {note}"])

    async def _result(self, attempt: DailyTry) -> DailyResult:
        results = await self._store.results(attempt.key)
        return next(result for result in results if result.person_id == attempt.key.person_id)

    async def _today(self, guild_id: int) -> int:
        return (await self._store.calendar(guild_id)).day_at(self._bot.clock.now())


def _title(attempt: DailyTry) -> str:
    return f"### {daily_ranks.title(attempt.key.day)}"
