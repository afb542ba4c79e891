"""What a night's buttons and its menu do."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.client import GameNight
from bot.controls import EXPIRED, chosen, person_of
from bot.session import lobby
from cogs.night.screens import NO_VOTE
from cogs.night.session import NightSession
from games.core import Refused
from games.seats import Person
from matches import seating
from storage.nights import Member, Night, Presence
from translations import Text, tr

MAX_PARTY = 50
_FULL = Text("A party has room for {most} people.", most=MAX_PARTY)

Interaction = discord.Interaction[Any]


def as_here(night: Night, person: Person) -> Member:
    """Someone's membership once they have joined, or have shown that they are still there."""
    member = night.member(person.id)
    if member and member.presence is Presence.REMOVED:
        raise Refused(Text("You were removed from the last match, so you sit out the next one."))
    if not (member and member.is_present) and len(night.present) >= MAX_PARTY:
        raise Refused(_FULL)
    return Member(person, Presence.HERE, member.vote if member else None)


def require_in_charge(night: Night, interaction: Interaction) -> None:
    """A stand-in host has no say until a match is played, or they could cancel a planned night."""
    first = next((it for it in night.members if it.presence is not Presence.LEFT), None)
    hosts = {it.person.id for it in (first, night.host if night.matches else None) if it}
    if interaction.user.id not in hosts and not interaction.permissions.manage_messages:
        raise Refused(Text("Only the host or a moderator can end the night."))


async def end(session: NightSession, interaction: Interaction) -> None:
    match = session.match_session
    is_playing = match is not None and match.match.started
    reply = tr("The night ends after this match.") if is_playing else tr("The night is over.")
    async with session.answering(interaction, reply):
        require_in_charge(await session.drop_departed(), interaction)
        await session.end()


async def _join(session: NightSession, interaction: Interaction, _: str) -> None:
    async with session.answering(interaction, tr("You're in the party.")) as night:
        await session.save([as_here(night, person_of(interaction.user))])


async def _leave(session: NightSession, interaction: Interaction, _: str) -> None:
    async with session.answering(interaction, tr("You have left the party.")) as night:
        await session.save([Member(_own(night, interaction).person, Presence.LEFT)])
        if (match := session.match_session) and not match.match.started:
            with suppress(Refused):  # The lobby may have just closed.
                await match.reseat(partial(seating.without, people=[interaction.user.id]))


async def _add_call(session: NightSession, interaction: Interaction, _: str) -> None:
    async with session.answering(interaction, tr("They're in the party.")) as night:
        _own(night, interaction)
        newcomers = session.newcomers_in_call()
        if len(night.present) + len(newcomers) > MAX_PARTY:
            raise Refused(_FULL)
        await session.save([Member(person, Presence.STAYING) for person in newcomers])


async def _vote(session: NightSession, interaction: Interaction, _: str) -> None:
    vote = chosen(interaction)
    async with session.answering(interaction, tr("Your vote is in.")) as night:
        if vote not in (NO_VOTE, *session.plan().offered):
            raise Refused(EXPIRED)
        member = _own(night, interaction)
        await session.save([member._replace(vote=None if vote == NO_VOTE else vote)])


async def _open_match(
    session: NightSession, interaction: Interaction, key: str, *, starts: bool
) -> None:
    bot: GameNight = interaction.client
    async with session.changing() as night:
        await session.save([_own(night, interaction)])
        await session.drop_departed()
    plan, host = session.plan(), session.night.host
    game = plan.choice.game
    if plan.choice.key != key and not session.match_session:
        raise Refused(
            Text(
                "The next game has just changed to {game}. Press again.",
                game=plan.choice.mode.title,
            )
        )
    host_id = host.person.id if host else None
    await bot.registry.open(game, interaction, plan.seating, plan.options, host_id=host_id)
    match = session.match_session
    # Nobody can be heard until they have agreed to it, which they do in the lobby.
    call = bot.voice.calls.get(night.channel_id)
    needs_consent = plan.choice.mode.is_aloud and not (call and call.consent.people)
    if starts and match and not (needs_consent or lobby.start_obstacle(match, game)):
        with suppress(Refused):  # Someone may have pressed Start in the lobby first.
            await game.start(match)


def _own(night: Night, interaction: Interaction) -> Member:
    """The membership of whoever pressed, who is evidently there."""
    member = night.member(interaction.user.id)
    if member is None or member.presence is Presence.LEFT:
        raise Refused(Text("You're not in the party. Press Join first."))
    return as_here(night, person_of(interaction.user))


HANDLERS: dict[str, Callable[[NightSession, Interaction, str], Awaitable[None]]] = {
    "join": _join,
    "leave": _leave,
    "call": _add_call,
    "vote": _vote,
    "start": partial(_open_match, starts=True),
    "lobby": partial(_open_match, starts=False),
}
