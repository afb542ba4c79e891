"""Someone who has left the server is unseated, and not pinged or invited."""

from unittest.mock import AsyncMock, Mock

from bot.departures import QUERIES_A_MINUTE, Departures
from games.seats import seat_of
from simulators.night import text
from simulators.scripted_players import ManualClock


async def test_they_are_unseated_before_their_turn_is_called(night):
    await night.start_with_four_people()
    gone = night.operative
    night.guild.remove_member(gone)
    await night.clue()
    assert seat_of(night.match.seating, gone.id) is None
    assert not any(f"<@{gone.id}>" in str(request) for request in night.env.http_requests)


async def test_opening_the_menu_frees_the_seat_of_someone_who_left_on_their_turn(night):
    await night.start_with_four_people()
    waiter = night.operative
    night.guild.remove_member(night.spymaster)
    await night.menu(waiter)
    assert len(night.view.turns) == 1


async def test_they_are_not_dealt_in(night):
    await night.open()
    await night.bob.click(night.lobby, label="Blue operative")
    night.guild.remove_member(night.bob)
    await night.start()
    assert night.match.started and night.bob.id not in night.match.people


async def test_they_are_left_out_of_a_rematch(night):
    await night.start_with_four_people()
    await night.alice.slash(night.channel, "codenames stop")
    night.guild.remove_member(night.cara)
    lobby = await night.alice.click(night.channel.last_message, label="Rematch")
    assert "Dan" in text(lobby) and "Cara" not in text(lobby)


async def test_people_count_as_present_when_discord_is_silent_or_has_been_asked_too_often():
    clock = ManualClock()
    departures = Departures(clock)
    guild = Mock(shard_id=0, query_members=AsyncMock(side_effect=TimeoutError))
    for _ in range(QUERIES_A_MINUTE + 5):
        assert not await departures.among(guild, [1])
    assert guild.query_members.await_count == QUERIES_A_MINUTE
    await clock.advance(60)
    guild.query_members = AsyncMock(return_value=[Mock(id=2)])
    assert await departures.among(guild, [1, 2]) == {1}
