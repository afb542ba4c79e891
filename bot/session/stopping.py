"""Stopping a match. Nobody wins it then, so a host may need their opponents to agree."""

from collections import defaultdict
from collections.abc import Set
from math import ceil

from discord import ButtonStyle

from bot.controls import stored_id
from bot.layout import Screen, action_row, screen
from bot.session.match_session import MatchSession
from bot.session.press import Handler, Press
from bot.text import count, name, team_name
from games.core import Refused
from games.scoring import RankingMethod
from games.seats import Seat, people_in, seat_of
from matches.fair_play import OPENING


async def stop(press: Press) -> None:
    session, interaction = press.session, press.interaction
    if not session.is_in_charge(interaction):
        raise Refused("Only the host or a moderator can stop a match.")
    is_moderator = interaction.permissions.manage_messages
    if not is_moderator and _still_needed(session, set()):
        await interaction.response.send_message(view=_offer(session, set()))
        return
    by = {press.person.id}
    if not (is_moderator or _host_seat(session)):
        # Idle players count as stopping too, or they could have a friendly host end it at no cost.
        by |= {who.id for who in session.match.idle().values()}
    async with press.answering("Stopped."):
        await _stop(session, by)


async def _agree(press: Press) -> None:
    session, person = press.session, press.person
    # An offer lapses with its phase, or it could be saved until the other side was behind.
    if press.phase != session.match.phase:
        raise Refused("Play has moved on since then. The host can ask again.")
    if press.seat and person.id not in session.match.regulars():
        raise Refused("You have only just sat down, so that is not yours to decide.")
    if press.seat is None or not _opposes_host(session, press.seat):
        raise Refused("That is for the host's opponents to decide.")
    ticked, regulars = stored_id(press.argument), session.match.regulars()
    agreed = {person.id, *(id_ for at, id_ in enumerate(regulars) if ticked >> at & 1)}
    if _still_needed(session, agreed):
        view = _offer(session, agreed)
    else:
        await _stop(session, {session.host_id, *agreed})
        view = screen(f"**{name(person)}** agreed to stop the match.")
    await press.interaction.response.edit_message(view=view)


async def _stop(session: MatchSession, by: Set[int]) -> None:
    """Stop the match. Nobody is to blame if a bot in it cannot move."""
    await session.match.stop(by=() if session.match.stuck() else by)


def _host_seat(session: MatchSession) -> Seat | None:
    """The host's seat, or None if they have none or have only just sat down."""
    match = session.match
    return seat_of(match.seating, session.host_id) if session.host_id in match.regulars() else None


def _opposes_host(session: MatchSession, seat: Seat) -> bool:
    """Whether a seat's agreement is needed. A seated host agrees for their own side only."""
    match = session.match
    own = _host_seat(session)
    if own is None:
        return True
    board = match.game.leaderboard_for(match.options)
    is_contest = board is not None and board.ranking is RankingMethod.SKILL
    return is_contest and match.game.side(seat) != match.game.side(own)


def _still_needed(session: MatchSession, agreed: Set[int]) -> dict[str, int]:
    """How many more of each team must agree: half of its regulars who are not idle."""
    match = session.match
    if match.leaderboard is None or match.phase <= OPENING:
        return {}
    regulars, idle = match.regulars(), match.idle()
    voters = defaultdict(list)
    for seat, who in people_in(match.seating).items():
        if who.id in regulars and seat not in idle and _opposes_host(session, seat):
            voters[seat.team].append(who.id)
    needed = {team: ceil(len(ids) / 2) - len(agreed & {*ids}) for team, ids in voters.items()}
    return {team: more for team, more in needed.items() if more > 0}


def _offer(session: MatchSession, agreed: Set[int]) -> Screen:
    """The offer to stop. Its button holds who has agreed, as one bit for each regular."""
    match = session.match
    has_teams = len({slot.team for slot in match.slots}) > 1
    needed = " and ".join(
        count(more, "more player" if agreed else "player")
        + (f" of {team_name(team)}" if has_teams else "")
        for team, more in sorted(_still_needed(session, agreed).items())
    )
    ticked = sum(1 << at for at, id_ in enumerate(match.regulars()) if id_ in agreed)
    agree = session.control("agree_to_stop", ticked).button("Agree to stop", ButtonStyle.danger)
    risk = "" if _host_seat(session) else " A side that agrees alone while behind takes a loss."
    return screen(
        f"### Stop this match?\nThe host wants to end it with no winner. That needs {needed} "
        f"to agree.\n-# To say no, play on.{risk}",
        action_row(agree),
    )


HANDLERS: dict[str, Handler] = {"agree_to_stop": _agree}
