"""Stopping a match. That leaves no result, so a host may need their opponents to agree."""

from collections.abc import Set

from discord import ButtonStyle, ui

from bot.controls import Handler, Press, screen
from bot.room import Room
from bot.text import name, team_name
from games.core import Refused
from games.scoring import Ranking
from games.seats import people_in, seat_of

OPENING = 1
"""The last phase in which nobody can be behind: the first clue, or the first card."""


async def stop(press: Press) -> None:
    room, interaction = press.room, press.interaction
    if not room.is_in_charge(interaction):
        raise Refused("Only the host or a moderator can stop a match.")
    if not interaction.permissions.manage_messages and (teams := _opposing_teams(room)):
        await interaction.response.send_message(view=_offer(room, teams))
        return
    async with room.answering(interaction, "Stopped."):
        await room.match.stop()


async def _agree(press: Press) -> None:
    room, seat, teams = press.room, press.seat, set(press.argument.split())
    # Or an offer could be kept until the other side was behind.
    if press.phase != room.match.phase:
        raise Refused("Play has moved on since then. The host can ask again.")
    if seat is None or seat.team not in teams or press.person.id == room.host_id:
        raise Refused("That is for the host's opponents to decide.")
    earlier = seat_of(room.match.seating_before_phase, press.person.id)
    if earlier is None or earlier.team != seat.team:
        raise Refused("You have only just sat down, so that is not yours to decide yet.")
    if others := teams - {seat.team}:
        view = _offer(room, others)
    else:
        await room.match.stop()
        view = screen(f"**{name(press.person)}** agreed to stop the match.")
    await press.interaction.response.edit_message(view=view)


def _opposing_teams(room: Room) -> set[str]:
    """Those with a person who is still there, and whom a stop could cheat of a win."""
    match = room.match
    board = match.game.board_for(match.options)
    if board is None or board.ranking is not Ranking.SKILL or match.phase <= OPENING:
        return set()
    own = seat_of(match.seating, room.host_id)
    teams = {seat.team for seat in people_in(match.seating).keys() - match.idle().keys() - {own}}
    return teams - {own.team} if own and _has_teams(room) else teams


def _has_teams(room: Room) -> bool:
    return len({place.team for place in room.match.places}) > 1


def _offer(room: Room, teams: Set[str]) -> ui.LayoutView:
    players = (f"a player of {team_name(team)}" for team in sorted(teams))
    needed = " and ".join(players) if _has_teams(room) else "another player"
    agree = room.control("agree_to_stop", " ".join(sorted(teams)))
    return screen(
        f"### Stop this match?\nThe host wants to end it with no result. That needs {needed} "
        "to agree.\n-# To say no, play on.",
        ui.ActionRow(agree.button("Agree to stop", ButtonStyle.danger)),
    )


HANDLERS: dict[str, Handler] = {"agree_to_stop": _agree}
