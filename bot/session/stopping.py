"""Stopping a match. That leaves no result, so a host may need their opponents to agree."""

from collections.abc import Set

from discord import ButtonStyle, ui

from bot.controls import Screen, screen
from bot.session.match_session import MatchSession
from bot.session.press import Handler, Press
from bot.text import name, team_name
from games.core import Refused
from games.scoring import Ranking
from games.seats import people_in, seat_of

OPENING = 1
"""The last phase in which nobody can be behind: the first clue, or the first card."""


async def stop(press: Press) -> None:
    session, interaction = press.session, press.interaction
    if not session.is_in_charge(interaction):
        raise Refused("Only the host or a moderator can stop a match.")
    if not interaction.permissions.manage_messages and (teams := _opposing_teams(session)):
        await interaction.response.send_message(view=_offer(session, teams))
        return
    async with press.answering("Stopped."):
        await session.match.stop()


async def _agree(press: Press) -> None:
    session, seat, teams = press.session, press.seat, set(press.argument.split())
    # Or an offer could be kept until the other side was behind.
    if press.phase != session.match.phase:
        raise Refused("Play has moved on since then. The host can ask again.")
    if seat is None or seat.team not in teams or press.person.id == session.host_id:
        raise Refused("That is for the host's opponents to decide.")
    earlier = seat_of(session.match.seating_before_phase, press.person.id)
    if earlier is None or earlier.team != seat.team:
        raise Refused("You have only just sat down, so that is not yours to decide yet.")
    if others := teams - {seat.team}:
        view = _offer(session, others)
    else:
        await session.match.stop()
        view = screen(f"**{name(press.person)}** agreed to stop the match.")
    await press.interaction.response.edit_message(view=view)


def _opposing_teams(session: MatchSession) -> set[str]:
    """Those with a person who is still there, and whom a stop could cheat of a win."""
    match = session.match
    board = match.game.leaderboard_for(match.options)
    if board is None or board.ranking is not Ranking.SKILL or match.phase <= OPENING:
        return set()
    own = seat_of(match.seating, session.host_id)
    teams = {seat.team for seat in people_in(match.seating).keys() - match.idle().keys() - {own}}
    return teams - {own.team} if own and _has_teams(session) else teams


def _has_teams(session: MatchSession) -> bool:
    return len({slot.team for slot in session.match.slots}) > 1


def _offer(session: MatchSession, teams: Set[str]) -> Screen:
    players = (f"a player of {team_name(team)}" for team in sorted(teams))
    needed = " and ".join(players) if _has_teams(session) else "another player"
    agree = session.control("agree_to_stop", " ".join(sorted(teams)))
    return screen(
        f"### Stop this match?\nThe host wants to end it with no result. That needs {needed} "
        "to agree.\n-# To say no, play on.",
        ui.ActionRow(agree.button("Agree to stop", ButtonStyle.danger)),
    )


HANDLERS: dict[str, Handler] = {"agree_to_stop": _agree}
