"""Stopping a match. Nobody wins it then, so a host may need their opponents to agree."""

from collections.abc import Set

from bot.session import offers
from bot.session.match_session import MatchSession
from bot.session.press import Handler, Press
from bot.text import name
from games.core import Refused
from games.seats import Seat, seat_of
from matches import agreement
from matches.fair_play import OPENING
from translations import Text, tr


async def stop(press: Press) -> None:
    session, interaction = press.session, press.interaction
    if not session.is_in_charge(interaction):
        raise Refused(Text("Only the host or a moderator can stop a match."))
    is_moderator = interaction.permissions.manage_messages
    if not is_moderator and _quorums(session):
        await offers.propose(press, _offer(press))
        return
    by = {press.person.id}
    if not (is_moderator or _host_seat(session)):
        # Idle players count as stopping too, or they could have a friendly host end it at no cost.
        by |= {who.id for who in session.match.idle().values()}
    async with press.answering(tr("Stopped.")):
        await _stop(session, by)


async def _agree(press: Press) -> None:
    session, person = press.session, press.person
    offers.require_open(press)
    if press.seat and person.id not in session.match.regulars():
        raise Refused(Text("You have only just sat down, so that is not yours to decide."))
    if press.seat is None or not _opposes_host(session, press.seat):
        raise Refused(Text("That is for the host's opponents to decide."))
    await offers.agree(press, _offer(press))


async def _stop(session: MatchSession, by: Set[int]) -> None:
    """Stop the match. Nobody is to blame if a bot in it cannot move."""
    await session.match.stop(by=() if session.match.stuck() else by)


def _host_seat(session: MatchSession) -> Seat | None:
    """The host's seat, or None if they have none or have only just sat down."""
    match = session.match
    return seat_of(match.seating, session.host_id) if session.host_id in match.regulars() else None


def _opposes_host(session: MatchSession, seat: Seat) -> bool:
    """Whether a seat's agreement is needed. A seated host agrees for their own side only."""
    own = _host_seat(session)
    return own is None or session.match.side_of(seat) != session.match.side_of(own)


def _quorums(session: MatchSession) -> list[agreement.Quorum]:
    """Half of each opposing team's regulars who are not idle."""
    match = session.match
    if match.leaderboard is None or match.phase <= OPENING:
        return []
    idle = match.idle()
    return agreement.half_of_each_team(
        (seat, who)
        for seat, who in agreement.seated_regulars(match).items()
        if seat not in idle and _opposes_host(session, seat)
    )


def _offer(press: Press) -> offers.Offer:
    session = press.session
    if _host_seat(session):
        question = Text("### Stop this match?\nThe host wants to end it with no winner.")
    else:
        question = Text(
            "### Stop this match?\nThe host wants to end it with no winner. "
            "A side that agrees alone while behind takes a loss."
        )

    async def carry_out(agreed: Set[int]) -> Text:
        await _stop(session, {session.host_id, *agreed})
        return Text("**{name}** agreed to stop the match.", name=name(press.person))

    # It lapses with its phase, or it could be saved until the other side was behind.
    return offers.Offer(
        "agree_to_stop",
        "",
        question,
        Text("Agree to stop"),
        _quorums(session),
        carry_out,
        lapses_with_phase=True,
    )


HANDLERS: dict[str, Handler] = {"agree_to_stop": _agree}
