"""The private panel for joining, leaving and swapping with bots during a match."""

from discord import ButtonStyle

from bot.controls import reply_privately
from bot.layout import COLOUR, Component, Page, Screen, action_row, screen
from bot.session import lobby, lobby_presses
from bot.session.press import Handler, Press
from bot.session.roster_text import roster, slot_name
from games.core import Refused
from games.seats import Seating, bots_in
from matches import seating


def _render(press: Press) -> Screen:
    session, match, seat = press.session, press.session.match, press.seat
    rows: list[Component] = lobby.join_buttons(session, "seat_join")
    note = f"You are a **{slot_name(seat).lower()}**." if seat else "Pick a seat to join in."
    if seat:
        if len(match.slots) == 1:
            note, rows = "You are playing.", []
        away = session.control("seat_away").button("Let a bot play for me")
        rows.append(action_row(away, session.control("seat_leave").button("Leave")))
    elif kept := seating.kept_for(match.seating, press.person.id):
        note = "A bot is keeping your seat." if kept in bots_in(match.seating) else "Welcome back."
        index = next(index for index, slot in enumerate(match.slots) if slot.holds(kept))
        back = session.control("seat_back", index).button("Take my seat back", ButtonStyle.success)
        rows = [action_row(back)]
    if any(map(match.game.sees_key, bots_in(match.seating))):
        note += "\n-# Take over as spymaster only to stay: leaving with the key unranks the match."
    if idle := {str(who.id): who.name for other, who in match.idle().items() if other != seat}:
        rows.append(
            session.control("seat_replace").menu("Replace an idle player with a bot…", idle)
        )
    return screen(f"{note}\n{roster(match.seating, match.slots)}", *rows, colour=COLOUR)


async def _open(press: Press) -> None:
    await reply_privately(press.interaction, Page(_render(press)))


async def _away(press: Press) -> None:
    def with_bot(seats: Seating) -> Seating:
        seat = lobby_presses.own_seat(seats, press)
        return seating.hand_to_bot(seats, seat, press.session.new_bot, reserved=True)

    await press.session.reseat(with_bot)


async def _replace(press: Press) -> None:
    def with_bot(seats: Seating) -> Seating:
        for seat, who in press.session.match.idle().items():
            if str(who.id) == press.choice:
                return seating.hand_to_bot(seats, seat, press.session.new_bot)
        raise Refused("That player is not idle any more.")

    press.session.require_player(press.interaction)
    await press.session.reseat(with_bot)


def _then_redraw(change: Handler) -> Handler:
    async def handle(press: Press) -> None:
        await change(press)
        await press.interaction.response.edit_message(view=_render(press))

    return handle


HANDLERS: dict[str, Handler] = {
    "seats": _open,
    "seat_join": _then_redraw(lobby_presses.sit),
    "seat_back": _then_redraw(lobby_presses.sit),
    "seat_leave": _then_redraw(lobby_presses.stand),
    "seat_away": _then_redraw(_away),
    "seat_replace": _then_redraw(_replace),
}
