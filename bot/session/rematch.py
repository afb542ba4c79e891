"""Who gets which seat in a rematch."""

from collections.abc import Awaitable, Callable, Sequence, Set
from typing import Any

import discord

from games.seats import Person, RoleSlot, Seating
from matches import attendance, seating
from matches.state import MatchState

STILL_HERE_FOR = 10 * 60
"""The seconds after a match for which its players are taken to be waiting for the next."""

PartySeating = Callable[[int, Sequence[RoleSlot], Person], Awaitable[Seating | None]]
"""Given a channel's id and who asks, the seating that a game night there has for its party."""


def rematch_seating(last: MatchState, seconds_ago: float, host: Person, channel: Any) -> Seating:
    """Those who stayed to the end keep a seat. The others are only invited."""
    slots = last.game.slots(last.options)
    # Whoever has erased their data is in the log under a negative id.
    known = {seat: who for seat, who in last.seating.items() if getattr(who, "id", 0) >= 0}
    staying = attendance.stayed(last) if seconds_ago <= STILL_HERE_FOR else set()
    if host.id in (in_call := people_in_call(channel)):
        staying &= in_call
    seats = seating.carry_over(seating.rotate(known, slots), staying)
    return seating.accept(seating.with_host(seats, host, slots), host)


def people_in_call(channel: Any) -> Set[int]:
    """Who is in a voice channel, and has not deafened themselves."""
    states = channel.voice_states if isinstance(channel, discord.VoiceChannel) else {}
    return {person_id for person_id, state in states.items() if not state.self_deaf}
