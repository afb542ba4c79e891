"""Who gets a seat in a rematch."""

import asyncio
from copy import copy
from unittest.mock import Mock, patch

import pytest

from bot.session.rematch import STILL_HERE_FOR
from games.seats import people_in, seat_of
from matches.state import IDLE_AFTER
from simulators.history import History
from simulators.night import buttons, text


@pytest.fixture
async def ending(night):
    await night.start_with_four_people()
    await night.clue()
    await night.guess(night.hidden("assassin")[0])
    return night.channel.last_message


async def rematch(night, who, ending):
    await who.click(ending, label="Rematch")
    night.find_session()


async def players_after_start(night, who):
    await who.click(night.lobby, label="Start")
    assert night.match.started
    return {person.name for person in people_in(night.match.seating).values()}


async def much_later(night):
    await night.env.advance_time(STILL_HERE_FOR + 1)


async def test_those_who_played_stay_seated_beside_an_onlooker_who_asks_for_it(night, ending):
    await rematch(night, night.eve, ending)
    assert "I'm in" not in buttons(night.lobby)
    assert await players_after_start(night, night.eve) == {"Alice", "Bob", "Cara", "Dan", "Eve"}


async def test_start_names_an_idle_player_and_leaves_them_out(night):
    await night.start_with_four_people(timer="off")
    idler = night.spymaster
    await night.env.advance_time(IDLE_AFTER)
    await night.alice.slash(night.channel, "codenames stop")
    await rematch(night, night.alice, night.channel.last_message)
    assert f"**Start** leaves out {idler.name}." in text(night.lobby)
    assert await players_after_start(night, night.alice) == {"Alice", "Bob", "Cara", "Dan"} - {
        idler.name
    }


async def test_someone_who_has_walked_away_is_not_notified_and_takes_no_loss(night, ending):
    await rematch(night, night.eve, ending)
    await night.eve.click(night.lobby, label="Blue operative")
    night.bot.rng.choice = lambda items: items[-1]  # Blue starts.
    before = len(night.env.http_requests)
    await players_after_start(night, night.eve)
    gone = night.operative
    await night.clue()
    sent = [it.json for it in night.env.http_requests[before:] if it.json]
    assert any(f"<@{gone.id}>" in (it.get("content") or "") for it in sent)
    notified = {int(id_) for it in sent for id_ in it.get("allowed_mentions", {}).get("users", ())}
    assert notified <= {night.eve.id}
    assert night.dan.user.dm_channel.history()[-1].flags.suppress_notifications

    await night.guess(night.hidden("assassin")[0], night.eve)
    assert (await History.of(night).standing(gone.id)).played == 1


async def test_someone_who_had_handed_their_seat_to_a_bot_plays(night):
    await night.start_with_four_people()
    seats = await night.cara.click(night.board, label="Menu")
    await night.cara.click(seats.response, label="Let a bot play for me")
    await night.alice.slash(night.channel, "codenames stop")
    await rematch(night, night.cara, night.channel.last_message)
    assert await players_after_start(night, night.cara) == {"Alice", "Bob", "Cara", "Dan"}


async def test_an_invitees_seat_can_be_taken_until_they_accept(night, ending):
    await much_later(night)
    await rematch(night, night.bob, ending)
    await night.alice.click(night.lobby, label="I'm in")
    assert "taken" in text(await night.bob.click(night.lobby, label="Red spymaster"))
    await night.cara.click(night.lobby, label="Blue spymaster")
    assert seat_of(night.match.seating, night.cara.id).role == "spymaster"
    assert seat_of(night.match.seating, night.dan.id) is None


async def test_an_invitee_who_shuffles_is_in(night, ending):
    await much_later(night)
    await rematch(night, night.bob, ending)
    await night.dan.click(night.lobby, label="Shuffle")
    assert await players_after_start(night, night.bob) == {"Bob", "Dan"}


async def test_two_presses_at_once_seat_both(night, ending):
    await much_later(night)
    real = night.bot.registry.rematch

    async def with_bobs_press(interaction, match_id):
        """simcord makes one click at a time."""
        bobs = copy(interaction)
        bobs.user = Mock(id=night.bob.id, display_name="Bob")
        await asyncio.gather(real(interaction, match_id), real(bobs, match_id))

    with (
        patch.dict(night.bot.panels, rematch=with_bobs_press),
        patch("bot.session.registry.reply_privately"),
    ):
        await rematch(night, night.alice, ending)
    present = {who.name for who in people_in(night.match.seating).values() if not who.invited}
    assert present == {"Alice", "Bob"}
