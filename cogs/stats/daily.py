"""The daily board's page of `/stats`: today's results, streaks, and one person's record."""

from bot.layout import COLOUR, Component, Page, action_row, screen, separator
from cogs.codenames import daily_ranks
from cogs.codenames.daily_post import play_button
from cogs.stats.query import StatsRequest
from storage.daily import DailyStore, TryKey
from storage.personal_data import is_opted_out
from translations import decimal, tr


async def render(request: StatsRequest) -> Page:
    store, query, members = DailyStore(request.bot.database), request.query, request.members
    today = (await store.calendar(request.guild_id)).day_at(request.now.at)
    own = TryKey(request.guild_id, today, query.player or query.viewer)
    items: list[Component | str] = [f"## {daily_ranks.title(today)}"]
    if not query.player:
        # Everyone can see this page, so a viewer who has opted out is not on it either.
        results = await store.results(own._replace(person_id=0))
        streaks = await store.streaks(request.guild_id, today)
        lines = await daily_ranks.result_lines(results, members, query.viewer)
        items.append(
            "\n".join(["### " + tr("Today"), *(lines or [tr("Nobody has finished it yet.")])])
        )
        if lines := await daily_ranks.streak_lines(streaks, members, query.viewer):
            items += [separator(), "\n".join(["### " + tr("Days won in a row"), *lines])]
    if query.player or not await is_opted_out(request.bot.database, query.viewer):
        items += [separator(), await _record(store, own, members.label(own.person_id))]
    return Page(
        screen(*items, colour=COLOUR, below=[request.game_menu(), action_row(play_button())])
    )


async def _record(store: DailyStore, key: TryKey, name: str) -> str:
    record = await store.record(key)
    if not record.played:
        return tr("**{name}** has not finished a daily board yet.", name=name)
    lines = [
        tr(
            "**{name}** has won **{won}** of {played}.",
            name=name,
            won=record.won,
            played=record.played,
        ),
        tr(
            "Streak: **{now}** · Best streak: **{best}**",
            now=record.streak,
            best=record.best_streak,
        ),
    ]
    if record.average_turns is not None:
        lines.append(
            tr("Average turns in a win: **{turns}**", turns=decimal(record.average_turns, 1))
        )
    return "\n".join(lines)
