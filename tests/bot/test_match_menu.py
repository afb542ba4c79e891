"""Pausing, conceding, removing and changing team, and who may do each."""

import discord
import pytest

from games.core import CONCEDED, STOPPED
from games.seats import seat_of
from games.taboo.view import Stage
from simulators.night import buttons, text
from simulators.taboo_night import TabooNight


def seat(night, who):
    return seat_of(night.match.seating, who.id)


def pings(night):
    return [message.content for message in night.channel.history() if "<@" in message.content]


async def remove(night, who, target):
    return await night.choose(who, await night.menu(who), "remove", str(target.id))


async def test_a_twenty_minute_break_on_the_strict_timer_costs_nothing(night):
    await night.start_with_four_people(timer="enforced")
    left = night.session.seconds_left
    await night.dan.slash(night.channel, "codenames pause")
    assert "Paused by Dan" in text(night.board) and not pings(night)
    await night.env.advance_time(20 * 60)
    await night.restart()
    await night.alice.click(night.board, label="Resume")
    assert (night.match.phase, night.session.seconds_left) == (0, left)
    assert f"<@{night.spymaster.id}>" in pings(night)[0]


async def test_a_passer_by_is_offered_nothing_that_affects_the_others(night):
    await night.start_with_four_people()
    assert {"Pause", "More time", "Concede"} <= buttons(await night.menu(night.bob)).keys()
    menu = (await night.use_menu(night.eve, "Blue operative")).response
    assert buttons(menu).keys() == {"Move to Red operative", "Let a bot play for me", "Leave"}
    for command in ("pause", "concede"):
        await night.eve.slash(night.channel, f"codenames {command}")
    assert not (night.match.current_pause or night.match.outcome)
    await night.use_menu(night.bob, "Pause")
    assert "only just" in text(await night.eve.click(night.board, label="Resume"))


async def test_more_time_shows_on_the_board(night):
    await night.start_with_four_people()
    await night.use_menu(night.spymaster, "More time")
    assert "4 min" in text(night.board)
    assert "More time" not in buttons(await night.menu(night.spymaster))


@pytest.mark.parametrize("roster", [None])
async def test_a_break_waits_for_a_ranked_taboo_turn_to_end(night):
    taboo = TabooNight(night)
    await taboo.teams()
    await taboo.begin()
    await night.use_menu(night.alice, "Pause after this turn")
    await night.restart()
    taboo = TabooNight(night)
    assert night.match.current_pause is None
    await taboo.run_out()
    assert night.match.current_pause and night.view.stage is Stage.REVIEW


async def test_a_team_concedes_together(night):
    await night.start_with_four_people()
    offer = (await night.use_menu(night.cara, "Concede")).response
    for who in (night.cara, night.alice, night.eve):
        await who.click(offer, label="Agree to concede")
    assert night.match.outcome is None
    await night.restart()
    await night.dan.click(offer, label="Agree to concede")
    assert (night.match.outcome.reason, night.match.outcome.winners) == (CONCEDED, {"red"})
    assert "Conceded by Cara, Dan" in text(offer)
    ending = text(night.channel.last_message)
    assert "Blue conceded" in ending and "No win on record" in ending


async def test_a_teammate_who_was_just_replaced_by_a_bot_still_has_to_agree(night, monkeypatch):
    monkeypatch.setattr("matches.bot_runner.BotRunner.wake", lambda _: None)
    await night.start_with_four_people()
    await night.clue("unlimited")
    await night.env.advance_time(181)
    spymaster, idle = night.spymaster, night.operative
    await night.choose(spymaster, await night.menu(spymaster), "seat_replace", str(idle.id))
    offer = (await night.use_menu(spymaster, "Concede")).response
    assert f"Waiting for: {idle.name}" in text(offer)
    await idle.click(offer, label="Agree to concede")
    assert night.match.outcome.reason == CONCEDED


async def test_a_request_lapses_after_two_minutes(night):
    await night.start_with_four_people()
    offer = await night.use_menu(night.cara, "Concede")
    await night.env.advance_time(121)
    assert "lapsed" in text(offer) and not buttons(offer.response)


@pytest.mark.parametrize("roster", [None])
async def test_a_taboo_team_concedes_in_the_middle_of_a_card(night):
    taboo = TabooNight(night)
    await taboo.teams()
    await taboo.begin()
    offer = await night.alice.slash(night.channel, "taboo concede")
    await night.bob.click(offer.response, label="Agree to concede")
    assert "Blue wins" in text(night.channel.last_message)


@pytest.mark.parametrize("roster", [None])
@pytest.mark.parametrize(("game", "options"), [("codenames", {"mode": "duet"}), ("redblue", {})])
async def test_someone_who_plays_with_a_bot_is_asked_once_and_concedes(night, game, options):
    await night.open(game, **options)
    await night.start()
    question = await night.use_menu(night.alice, "Concede")
    assert question.ephemeral and night.match.outcome is None
    await night.alice.click(question.response, label="Yes, concede")
    assert night.match.outcome == STOPPED


async def test_the_host_removes_a_newcomer_who_stays_out_until_let_back_in(night):
    await night.start_with_four_people()
    await night.use_menu(night.eve, "Blue operative")
    earlier = await night.menu(night.eve)
    refused = await night.bob.slash(night.channel, "codenames remove", player=night.eve)
    assert "Only the host" in text(refused)
    await remove(night, night.alice, night.eve)
    await night.restart()
    assert not buttons(await night.menu(night.eve))
    assert "were removed" in text(await night.eve.click(earlier, label="Move to Red operative"))
    await night.choose(night.alice, await night.menu(night.alice), "readmit", str(night.eve.id))
    await night.use_menu(night.eve, "Blue operative")
    assert seat(night, night.eve)


async def test_removing_an_opponent_from_a_ranked_match_takes_their_teammates(night):
    await night.start_with_four_people()
    offer = (await remove(night, night.alice, night.cara)).response
    for who in (night.alice, night.bob, night.cara, night.eve):
        await who.click(offer, label="Agree to remove")
    assert seat(night, night.cara)
    await night.dan.click(offer, label="Agree to remove")
    assert not seat(night, night.cara)


async def test_a_lone_opponent_cannot_be_removed_but_by_a_moderator_who_is_not_playing(night):
    await night.open()
    await night.bob.click(night.lobby, label="Blue operative")
    for teammate in (night.cara, night.dan):
        await teammate.click(night.lobby, label="Red operative")
    await night.start()
    refused = await night.alice.slash(night.channel, "codenames remove", player=night.bob)
    assert "ask a moderator" in text(refused)
    role = night.guild.create_role("mod", permissions=discord.Permissions(manage_messages=True))
    await remove(
        night, night.guild.add_member(night.env.create_user("Mo"), roles=[role]), night.bob
    )
    assert not seat(night, night.bob)


@pytest.mark.parametrize("roster", [None])
async def test_one_accomplice_is_not_enough_to_remove_a_rival_from_a_party(night):
    await TabooNight(night).party(night.bob, night.cara, night.dan)
    offer = (await remove(night, night.alice, night.bob)).response
    await night.cara.click(offer, label="Agree to remove")
    assert seat(night, night.bob)
    await night.dan.click(offer, label="Agree to remove")
    assert not seat(night, night.bob)


async def test_the_host_of_a_casual_match_removes_anyone(night):
    await night.start_with_four_people(casual="True")
    await remove(night, night.alice, night.cara)
    assert not seat(night, night.cara)


async def test_someone_removed_from_a_lobby_cannot_sit_down_again(night):
    await night.open()
    await night.bob.click(night.lobby, label="Blue operative")
    await night.choose(night.alice, night.lobby, "bots", f"excuse {night.bob.id}")
    assert "were removed" in text(await night.bob.click(night.lobby, label="Blue operative"))
    await night.choose(night.alice, night.lobby, "bots", f"readmit {night.bob.id}")
    await night.bob.click(night.lobby, label="Blue operative")
    assert seat(night, night.bob)


async def test_a_passer_by_cannot_take_a_bot_spymasters_seat_unasked(night):
    await night.open()
    await night.start()
    offer = (await night.use_menu(night.eve, "Blue spymaster")).response
    await night.eve.click(offer, label="Agree")
    assert "asked already" in text(await night.use_menu(night.eve, "Blue spymaster"))
    assert not seat(night, night.eve)
    await night.alice.click(offer, label="Agree")
    assert seat(night, night.eve).role == "spymaster"


@pytest.mark.parametrize("roster", [None])
async def test_a_latecomer_changes_team_but_not_while_a_card_is_in_play(night):
    taboo = TabooNight(night)
    await taboo.teams()
    await night.use_menu(night.eve, "Red player")
    menu = (await night.use_menu(night.eve, "Move to Blue player")).response
    await taboo.begin()
    assert "once this turn is over" in text(await night.eve.click(menu, label="Move to Red player"))
    assert seat(night, night.eve).team == "blue"
