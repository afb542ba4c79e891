"""Words for who sits where."""

from collections.abc import Sequence
from itertools import groupby

from bot.delivery.talk import TalkLine
from bot.text import duration, labelled, name, plain, team_name
from games.core import Event
from games.seat_names import role_title, slot_name
from games.seats import LOCAL, Bot, Person, RoleSlot, Seating
from matches.events import FellBack, PauseAsked, SeatChanged, Stuck, TimeAdded
from players.llm.failures import Fault
from translations import Text, tr

_FAULTS = {
    Fault.SLOW.value: Text("It took too long.", context="why a model failed"),
    Fault.BUSY.value: Text("Its provider is busy.", context="why a model failed"),
    Fault.OVERLOADED.value: Text("Its provider is overloaded.", context="why a model failed"),
    Fault.DOWN.value: Text("Its provider is not answering.", context="why a model failed"),
    Fault.BAD_KEY.value: Text("Its key was not accepted.", context="why a model failed"),
    Fault.NO_CREDIT.value: Text(
        "The account with its provider is out of credit.", context="why a model failed"
    ),
    Fault.QUOTA.value: Text("Its provider's quota is used up.", context="why a model failed"),
    Fault.DENIED.value: Text("Its provider denied access.", context="why a model failed"),
    Fault.UNKNOWN_MODEL.value: Text(
        "Its provider does not know that model.", context="why a model failed"
    ),
    Fault.BAD_REQUEST.value: Text(
        "Its provider refused the request.", context="why a model failed"
    ),
    Fault.CAPPED.value: Text(
        "Today's allowance for language models is used up.", context="why a model failed"
    ),
    Fault.NOT_OFFERED.value: Text("Its model is no longer on offer.", context="why a model failed"),
    Fault.CUT_OFF.value: Text("Its reply was cut off.", context="why a model failed"),
    Fault.DECLINED.value: Text(
        "It or its provider declined to answer.", context="why a model failed"
    ),
    Fault.EMPTY.value: Text("It sent no answer.", context="why a model failed"),
    Fault.PROGRAM.value: Text("Its program failed.", context="why a model failed"),
    Fault.UNREADABLE.value: Text("Its replies made no sense.", context="why a model failed"),
    Fault.NO_MOVE.value: Text(
        "It found no move that was allowed and safe.", context="why a model failed"
    ),
}


def model_name(model: str) -> str:
    return tr("built-in AI") if model == LOCAL else model.rpartition("/")[2]


def roster(seating: Seating, slots: Sequence[RoleSlot]) -> str:
    teams = []
    for team, own in groupby(slots, key=lambda slot: slot.team):
        lines = [f"### {team_name(team)}"] if len(slots) > 1 else []
        for slot in own:
            seated = [_billing(seating[seat]) for seat in sorted(seating) if slot.holds(seat)]
            names = ", ".join(seated) or tr("*open*", context="a seat that nobody has")
            lines.append(labelled(role_title(slot.role, len(seated) or 1), names))
        teams.append("\n".join(lines))
    return "\n".join(teams)


def narrate_shared(event: Event) -> TalkLine | None:
    """Commentary on the events that every game has."""
    match event:
        case SeatChanged(seat=seat, after=Bot(vacant=True)):
            return TalkLine(
                tr("A seat is open: {seat}. Press **Menu** to sit in.", seat=slot_name(seat))
            )
        case SeatChanged(seat=seat, before=before, after=after) if after and before:
            return TalkLine(
                "-# "
                + tr(
                    "{name} is now {seat} in place of {other}.",
                    name=name(after),
                    seat=slot_name(seat),
                    other=name(before),
                )
            )
        case SeatChanged(seat=seat, after=after) if after:
            return TalkLine(
                "-# " + tr("{name} is now {seat}.", name=name(after), seat=slot_name(seat))
            )
        case SeatChanged(before=before) if before:
            return TalkLine(
                "-# " + tr("{name} left the table.", name=name(before)), thread_only=True
            )
        case Stuck(bot=bot):
            return TalkLine(
                tr("{name} can't move right now. Press **Menu** to take its place.", name=name(bot))
            )
        case PauseAsked(by=by):
            return TalkLine(
                "⏸️ "
                + tr("{name} has called a break. It begins when this turn is over.", name=name(by))
            )
        case TimeAdded(by=by, seconds=seconds):
            added = duration(seconds)
            return TalkLine(
                "-# " + tr("{name} added {duration} to the clock.", name=name(by), duration=added)
            )
        case FellBack(bot=bot, reason=reason):
            news = tr("The built-in AI is standing in for {name}.", name=name(bot))
            return TalkLine(f"-# {news} {_FAULTS.get(reason, '')}".rstrip())
    return None


def _billing(who: Person | Bot) -> str:
    if isinstance(who, Person):
        return tr("{name} *(invited)*", name=name(who)) if who.invited else name(who)
    notes = [plain(model_name(who.model))] if who.model != LOCAL else []
    if who.covering:
        notes.append(tr("for {name}", context="a bot has their seat", name=name(who.covering)))
    return f"{name(who)} ({', '.join(notes)})" if notes else name(who)
