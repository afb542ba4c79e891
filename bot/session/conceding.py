"""Giving a match up, which takes most of one's own side."""

from collections.abc import Set

from discord import ButtonStyle

from bot.controls import stored_id
from bot.layout import action_row, screen
from bot.session import offers
from bot.session.match_session import MatchSession
from bot.session.press import Handler, Press
from bot.text import name, team_mark
from games.core import Refused
from games.seat_names import team_title
from games.seats import seat_of
from matches import agreement
from translations import Text, tr


async def concede(press: Press) -> None:
    """Ask the person's teammates, or else ask the person whether they are sure."""
    session = press.session
    offer = _offer(session, press.person.id)
    if offers.needs_others(press, offer.quorums):
        await offers.propose(press, offer)
        return
    confirm = session.control("concede_now").button(tr("Yes, concede"), ButtonStyle.danger)
    await press.show_panel(screen(str(offer.question), action_row(confirm)))


async def _confirm(press: Press) -> None:
    offer = _offer(press.session, press.person.id)
    if offers.needs_others(press, offer.quorums):
        raise Refused(Text("Your teammates have to agree. Press Menu, then Concede."))
    async with press.closing_panel(tr("You conceded.")):
        await offer.carry_out({press.person.id})


async def _agree(press: Press) -> None:
    asker_id = stored_id(offers.subject_of(press))
    if seat_of(press.session.match.seating, asker_id) is None:
        raise Refused(Text("The player who asked for this has left."))
    await offers.agree(press, _offer(press.session, asker_id))


def _offer(session: MatchSession, asker_id: int) -> offers.Offer:
    match = session.match
    quorums = agreement.to_concede(match, asker_id)
    asker, seat = match.people[asker_id], seat_of(match.seating, asker_id)
    assert seat is not None
    if match.rival_of(seat):
        question = Text(
            "### Concede for {mark} {team}?\nThe match ends, and this team loses.",
            mark=team_mark(seat.team),
            team=team_title(seat.team),
        )
    elif match.leaderboard:
        question = Text("### Concede this match?\nIt ends now, and may go on record as a loss.")
    else:
        question = Text("### Concede this match?\nIt ends now.")

    async def carry_out(agreed: Set[int]) -> Text:
        await match.concede(asker)
        names = ", ".join(name(who) for id_, who in match.people.items() if id_ in agreed)
        return Text("🏳️ Conceded by {names}.", names=names)

    label = Text("Agree to concede")
    return offers.Offer("agree_to_concede", str(asker_id), question, label, quorums, carry_out)


HANDLERS: dict[str, Handler] = {
    "concede": concede,
    "concede_now": _confirm,
    "agree_to_concede": _agree,
}
