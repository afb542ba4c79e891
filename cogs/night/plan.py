"""The next match of a night, as Start would open it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from cogs.night.line_up import line_up
from cogs.night.next_game import Choice
from games.core import Options
from games.seats import RoleSlot, Seating, people_in
from storage.nights import Night, Presence


class Plan(NamedTuple):
    """What is on offer, what has been chosen, and who would sit where."""

    offered: Mapping[str, Choice]
    choice: Choice
    options: Options
    slots: Sequence[RoleSlot]
    seating: Seating


def party_seating(night: Night, slots: Sequence[RoleSlot]) -> Seating:
    """The line-up is seeded, so that what the night's message shows is what Start deals."""
    party = [member.person for member in night.present]
    seats = line_up(party, slots, night.results, Random(f"{night.id} {night.last_match_id}"))
    here = {it.person.id for it in night.members if it.presence is Presence.HERE}
    return {
        seat: who.model_copy(update={"carried": who.id not in here})
        for seat, who in people_in(seats).items()
    }
