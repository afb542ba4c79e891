"""Words for who sits where."""

from collections.abc import Sequence
from itertools import groupby

from bot.delivery.talk import TalkLine
from bot.text import duration, name, plain, team_name
from games.core import Event
from games.seats import LOCAL, Bot, Person, RoleSlot, Seat, Seating
from matches.events import FellBack, PauseAsked, SeatChanged, Stuck, TimeAdded


def model_name(model: str) -> str:
    return "built-in AI" if model == LOCAL else model.rpartition("/")[2]


def slot_name(slot: RoleSlot | Seat) -> str:
    return f"{slot.team.title()} {slot.role}"


def roster(seating: Seating, slots: Sequence[RoleSlot]) -> str:
    teams = []
    for team, own in groupby(slots, key=lambda slot: slot.team):
        lines = [f"### {team_name(team)}"] if len(slots) > 1 else []
        for slot in own:
            seated = [_billing(seating[seat]) for seat in sorted(seating) if slot.holds(seat)]
            role = slot.role.title() + ("s" if len(seated) > 1 else "")
            lines.append(f"**{role}:** {', '.join(seated) or '*open*'}")
        teams.append("\n".join(lines))
    return "\n".join(teams)


def narrate_shared(event: Event) -> TalkLine | None:
    """Commentary on the events that every game has."""
    match event:
        case SeatChanged(seat=seat, after=Bot(vacant=True)):
            return TalkLine(
                f"The {slot_name(seat).lower()} seat is open. Press **Menu** to sit in."
            )
        case SeatChanged(seat=seat, before=before, after=after) if after:
            instead = f" in place of {name(before)}" if before else ""
            return TalkLine(f"-# {name(after)} is now {slot_name(seat).lower()}{instead}.")
        case SeatChanged(before=before) if before:
            return TalkLine(f"-# {name(before)} left the table.", thread_only=True)
        case Stuck(bot=bot):
            return TalkLine(f"{name(bot)} can't move right now. Press **Menu** to take its place.")
        case PauseAsked(by=by):
            return TalkLine(f"⏸️ {name(by)} has called a break. It begins when this turn is over.")
        case TimeAdded(by=by, seconds=seconds):
            return TalkLine(f"-# {name(by)} added {duration(seconds)} to the clock.")
        case FellBack(bot=bot, reason=reason):
            return TalkLine(f"-# The built-in AI is standing in for {name(bot)}: {plain(reason)}.")
    return None


def _billing(who: Person | Bot) -> str:
    if isinstance(who, Person):
        return f"{name(who)} *(invited)*" if who.invited else name(who)
    notes = [plain(model_name(who.model))] if who.model != LOCAL else []
    if who.covering:
        notes.append(f"for {name(who.covering)}")
    return f"{name(who)} ({', '.join(notes)})" if notes else name(who)
