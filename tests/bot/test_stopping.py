"""Who may stop a match, which leaves it without a result."""

import discord
import pytest

from games.core import STOPPED
from matches.state import MATCH_LIFETIME
from simulators.night import buttons, text
from simulators.taboo_night import TabooNight


@pytest.fixture
async def under_way(night):
    """Alice, the host, and Bob are red. Cara and Dan are blue. One word has been guessed."""
    await night.start_with_four_people(timer="off")
    await night.clue("unlimited")
    await night.guess(night.hidden(night.view.team)[0])


async def stop(night, who=None):
    return await (who or night.alice).slash(
        night.channel, f"{night.session.discord_game.command} stop"
    )


async def agree(who, offer):
    return await who.click(offer.response, label="Agree to stop")


async def leave(night, who):
    await who.click((await who.click(night.board, label="Menu")).response, label="Leave")


async def test_a_moderator_stops_a_match_at_once_and_a_player_cannot(night, under_way):
    assert "Only the host" in text(await stop(night, night.bob))
    role = night.guild.create_role("mod", permissions=discord.Permissions(manage_messages=True))
    await stop(night, night.guild.add_member(night.env.create_user("Mo"), roles=[role]))
    assert "does not count" in text(night.channel.last_message)
    assert "Nobody has finished" in text(await night.bob.slash(night.channel, "stats"))
    assert "no Codenames match" in text(await night.bob.slash(night.channel, "codenames board"))


async def test_the_host_needs_an_opponent_to_agree(night, under_way):
    offer = await stop(night)
    assert not offer.ephemeral and "1 of: Dan, Cara" in text(offer)
    await night.restart()
    for who in (night.alice, night.bob, night.eve):
        assert "opponents" in text(await agree(who, offer))
    assert night.match.outcome is None
    await agree(night.dan, offer)
    assert night.match.outcome == STOPPED and "**Dan** agreed" in text(offer)


async def test_an_offer_lapses_with_the_next_move(night, under_way):
    offer = await stop(night)
    await night.guess(night.hidden(night.view.team)[0])
    assert "lapsed" in text(offer) and not buttons(offer.response)


async def test_an_accomplice_who_joins_the_other_team_cannot_agree(night, under_way):
    seats = await night.eve.click(night.board, label="Menu")
    await night.eve.click(seats.response, label="Blue operative")
    await night.guess(night.hidden(night.view.team)[0])
    await night.restart()
    assert "only just" in text(await agree(night.eve, await stop(night)))
    assert night.match.outcome is None


async def fall_behind_the_bots(night):
    await night.open()
    await night.configure(timer="off")
    await night.start()
    await night.guess(night.hidden("blue")[0], night.alice)


async def results(night):
    rows = await night.bot.database.run("SELECT name, won FROM results WHERE person_id")
    return dict(map(tuple, rows))


async def test_a_host_who_is_losing_to_bots_loses_by_stopping(night):
    await fall_behind_the_bots(night)
    await stop(night)
    assert await results(night) == {"Alice": 0}
    assert "a loss for Alice" in text(night.channel.last_message)


async def test_walking_away_from_bots_that_are_ahead_is_a_loss(night):
    await fall_behind_the_bots(night)
    await night.env.advance_time(MATCH_LIFETIME + 1)
    assert await results(night) == {"Alice": 0}


async def test_a_friend_who_hosts_cannot_stop_a_match_for_free(night):
    await night.open(host=night.eve)
    await night.eve.click(night.lobby, label="Leave")
    await night.alice.click(night.lobby, label="Red operative")
    await night.start()
    await night.guess(night.hidden("blue")[0], night.alice)
    seats = await night.eve.click(night.board, label="Menu")
    await night.eve.click(seats.response, label="Blue operative")
    offer = await stop(night, night.eve)
    assert "takes a loss" in text(offer)
    await agree(night.alice, offer)
    assert await results(night) == {"Alice": 0}


async def test_friends_who_agree_to_stop_lose_nothing(night, under_way):
    await agree(night.cara, await stop(night))
    assert night.match.outcome == STOPPED and not await results(night)


async def test_a_host_who_has_left_needs_both_teams(night, under_way):
    await leave(night, night.alice)
    offer = await stop(night)
    await agree(night.bob, offer)
    assert night.match.outcome is None and "Bob" not in text(offer)
    await agree(night.cara, offer)
    assert night.match.outcome == STOPPED


async def test_the_host_stops_alone_before_the_first_guess(night):
    await night.start_with_four_people()
    await night.clue()
    await stop(night)
    assert night.match.outcome == STOPPED


async def test_opponents_who_have_left_or_gone_idle_are_not_asked(night, under_way):
    if night.view.team == "red":
        await night.alice.click(night.board, label="Pass")
        await night.clue()
    await leave(night, night.cara)
    await night.env.advance_time(181)
    await stop(night)
    assert night.match.outcome == STOPPED


@pytest.mark.parametrize("roster", [None])
async def test_in_a_party_of_three_one_other_player_agrees(night):
    taboo = TabooNight(night)
    await taboo.party(night.bob, night.cara)
    await taboo.begin()
    await taboo.clue()
    await taboo.guess(night.bob)
    offer = await stop(night)
    assert "opponents" in text(await agree(night.alice, offer))
    await agree(night.cara, offer)
    assert night.match.outcome == STOPPED


@pytest.mark.parametrize("roster", [None])
async def test_in_a_larger_party_one_accomplice_is_not_enough(night):
    taboo = TabooNight(night)
    await taboo.party(night.bob, night.cara, night.dan)
    await taboo.begin()
    await taboo.clue()
    await taboo.guess(night.bob)
    offer = await stop(night)
    for _ in range(2):
        await agree(night.cara, offer)
    assert night.match.outcome is None and "1 of: Bob, Dan" in text(offer)
    await agree(night.dan, offer)
    assert night.match.outcome == STOPPED and not await results(night)
