"""The private menu of a match. It offers only what its owner can do at that moment."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from discord import ButtonStyle
from discord.utils import as_chunks

from bot.controls import pick
from bot.layout import COLOUR, Component, Screen, action_row, screen
from bot.session import lobby, offers, pausing, removing, seat_presses
from bot.session.press import Handler, Press
from bot.session.roster_text import roster
from bot.text import team_mark
from games.core import Refused
from games.seat_names import slot_name
from games.seats import Person, RoleSlot, bots_in
from matches import agreement, seating
from translations import Text, tr


async def open_menu(press: Press) -> None:
    if not press.session.match.started:
        raise Refused(Text("The match has not started yet. The lobby has its controls."))
    await press.session.unseat_departed()
    await press.show_panel(_render(press))


def _render(press: Press) -> Screen:
    match = press.session.match
    seat_buttons = list(_seat_buttons(press))
    rows = (list(_play_buttons(press)), seat_buttons, list(_leave_buttons(press)))
    return screen(
        f"{_standing(press, can_sit=bool(seat_buttons))}\n{roster(match.seating, match.slots)}",
        *(action_row(*part) for row in rows for part in as_chunks(row, 5)),
        *_player_menus(press),
        colour=COLOUR,
    )


def _standing(press: Press, *, can_sit: bool) -> str:
    match, person_id = press.session.match, press.person.id
    if press.seat:
        if len(match.slots) == 1:
            return tr("You are playing.")
        return tr("Your seat: **{seat}**", seat=slot_name(press.seat))
    if any(who.id == person_id for who in match.barred):
        return tr("You were removed from this match. The host can let you back in.")
    if kept := seating.kept_for(match.seating, person_id):
        return (
            tr("A bot is keeping your seat.")
            if kept in bots_in(match.seating)
            else tr("Welcome back.")
        )
    return tr("Pick a seat to join in.") if can_sit else tr("No seat is open to you right now.")


def _play_buttons(press: Press) -> Iterator[Component]:
    match, control, person = press.session.match, press.session.control, press.person
    if _is_allowed(pausing.check_resume, press):
        yield control("resume").button(tr("Resume"), ButtonStyle.success, emoji="▶️")
    if _is_allowed(match.check_break, person):
        label = tr("Pause after this turn") if match.check_break(person).after_race else tr("Pause")
        yield control("pause").button(label, emoji="⏸️")
    if _is_allowed(match.check_extension, person):
        yield control("more_time").button(tr("More time"), emoji="⏳")
    if _is_allowed(agreement.to_concede, match, person.id):
        yield control("concede").button(tr("Concede"), emoji="🏳️")


def _seat_buttons(press: Press) -> Iterator[Component]:
    session, match = press.session, press.session.match
    kept = seating.kept_for(match.seating, press.person.id)
    for index, slot in enumerate(match.slots):
        if not _can_sit(press, slot):
            continue
        if press.seat:
            label = tr("Move to {seat}", seat=slot_name(slot))
            yield session.control("seat_join", index).button(label, emoji=team_mark(slot.team))
        elif kept is None:
            yield lobby.join_button(session, "seat_join", index)
        elif slot.holds(kept):
            label = tr("Take my seat back")
            yield session.control("seat_back", index).button(label, ButtonStyle.success)


def _leave_buttons(press: Press) -> Iterator[Component]:
    session = press.session
    if _is_allowed(session.check_reseat, partial(seat_presses.stepping_away, press)):
        yield session.control("seat_away").button(tr("Let a bot play for me"))
        yield session.control("seat_leave").button(tr("Leave"))


def _player_menus(press: Press) -> Iterator[Component]:
    session, match = press.session, press.session.match
    is_in_charge = session.is_in_charge(press.interaction)
    idle = _choices(who for seat, who in match.idle().items() if seat != press.seat)
    if idle and (press.seat or is_in_charge):
        yield session.control("seat_replace").menu(tr("Replace an idle player with a bot…"), idle)
    if not is_in_charge:
        return
    people = removing.removable(press).values()
    if choices := _choices(who for who in people if _is_allowed(removing.quorums, press, who)):
        yield session.control("remove").menu(tr("Remove a player…"), choices)
    if match.barred:
        yield session.control("readmit").menu(tr("Let someone back in…"), _choices(match.barred))


def _choices(people: Iterable[Person]) -> dict[str, str]:
    return {str(who.id): who.name for who in people}


def _can_sit(press: Press, slot: RoleSlot) -> bool:
    change = seat_presses.joining(press.session.match, press.person, slot)
    return _is_allowed(press.session.check_reseat, change)


def _is_allowed(check: Callable[..., object], *arguments: object) -> bool:
    """Asking the check that a press would meet keeps the menu true to the rules."""
    try:
        check(*arguments)
    except Refused:
        return False
    return True


async def _sit_or_ask(press: Press) -> None:
    session = press.session
    offer = seat_presses.seat_offer(session, press.person, press.argument)
    if not offer.quorums:
        await _then_redraw(seat_presses.sit)(press)
        return
    slot = pick(session.match.slots, press.argument)
    session.check_reseat(seat_presses.joining(session.match, press.person, slot))
    await offers.propose(press, offer)


def _then_redraw(change: Handler) -> Handler:
    async def handle(press: Press) -> None:
        await change(press)
        await press.interaction.response.edit_message(view=_render(press))

    return handle


HANDLERS: dict[str, Handler] = {
    "seats": open_menu,
    "seat_join": _sit_or_ask,
    "seat_back": _sit_or_ask,
    "seat_leave": _then_redraw(seat_presses.stand),
    "seat_away": _then_redraw(seat_presses.step_away),
    "seat_replace": _then_redraw(seat_presses.replace_idle),
    "agree_to_seat": seat_presses.agree_to_seat,
}
