import logging

import pytest

from games.codenames.view import GridStage
from simulators.night import text


def posts(night):
    return [message.id for message in night.channel.history() if not message.mentions]


async def test_a_lobby_survives(night):
    await night.open()
    await night.bob.click(night.lobby, label="Blue spymaster")
    await night.restart()
    await night.start()
    assert night.seated("blue", "spymaster") is night.bob


async def test_mid_turn_the_same_buttons_work_and_nothing_is_reposted(night):
    await night.start_with_four_people()
    await night.clue()
    first, second = night.hidden(night.view.team)[:2]
    await night.guess(first)
    await night.tap(night.operative, second)
    before, view = posts(night), night.view

    await night.restart()
    assert night.view == view and posts(night) == before
    assert night.channel.last_message.mentions[0].id == night.operative.id
    await night.tap(night.operative, second)
    assert list(night.view.covered) == [first, second]
    assert len(night.bob.user.dm_channel.history()) == 1


async def test_an_open_modal_survives(night):
    await night.start_with_four_people()
    spymaster = night.spymaster
    modal = await spymaster.click(night.board, label="Clue")
    await night.restart()
    await spymaster.submit_modal(modal, {"word": "zeppelin", "number": "2"})
    assert "ZEPPELIN 2" in text(night.board)


async def test_the_timer_resumes_with_the_time_it_had(night):
    await night.start_with_four_people(timer="enforced")
    team = night.view.team
    await night.env.advance_time(100)
    await night.bot.registry.suspend()
    await night.env.advance_time(5000)
    await night.restart()
    await night.env.advance_time(60)
    assert night.view.team == team
    await night.env.advance_time(25)
    assert night.view.team != team


async def test_a_killed_timer_resumes_from_the_last_heartbeat(night):
    await night.start_with_four_people(timer="enforced")
    await night.env.advance_time(125)
    await night.restart()
    assert 100 <= night.match.elapsed <= 135


@pytest.mark.parametrize("bot_settings", [{"bot_pace": 30}])
async def test_a_due_bot_moves_and_no_logged_clue_is_asked_for_again(night, roster):
    await night.open()
    await night.start()
    assert night.view.stage is GridStage.CLUE
    await night.restart()
    await night.env.advance_time(31)
    assert len(night.view.turns) == 1
    asked = roster.clues_given
    await night.restart()
    assert (len(night.view.turns), roster.clues_given) == (1, asked)


async def test_an_ending_that_was_cut_off_is_posted_once(night):
    await night.start_with_four_people()
    await night.clue()
    night.session._worker.wake = lambda: None
    await night.guess(night.hidden("assassin")[0])
    for _ in range(2):
        await night.restart()
        assert sum("wins!" in text(message) for message in night.channel.history()) == 1
    assert len(await night.bot.database.run("SELECT * FROM results")) == 4


async def test_one_corrupt_log_does_not_stop_the_others(night, caplog):
    await night.open()
    broken = night.session.id
    night.channel = night.guild.create_text_channel("second")
    await night.open()
    await night.bot.database.run("UPDATE entries SET entry = '{' WHERE match_id = ?", broken)
    await night.restart()
    assert [session.id for session in night.bot.registry.sessions] == [night.session.id]
    assert [r.args for r in caplog.records if r.levelno == logging.ERROR] == [(broken,)]
    caplog.clear()


async def test_commands_are_synced_only_when_they_change(night):
    def syncs():
        return [request for request in night.env.http_requests if request.method == "PUT"]

    await night.restart()
    assert len(syncs()) == 1
    await night.bot.database.run("UPDATE synced_commands SET digest = 'older'")
    await night.restart()
    assert len(syncs()) == 2
    assert all(command["contexts"] == [0] for command in syncs()[0].json)


async def test_no_privileged_intent_is_asked_for(night):
    intents = night.bot.intents
    assert not (intents.message_content or intents.members or intents.presences)
