"""Boards, DMs and table talk reach people, whatever Discord allows."""

import asyncio
import gc
import weakref
from unittest.mock import Mock, patch

import discord
import pytest

from bot.delivery.talk import TalkLine
from games.seats import Bot, bots_in
from simulators.night import buttons, text


def dms(who):
    return who.user.dm_channel.history()


async def start_with_a_bot_teammate(night):
    await night.open()
    await night.choose(night.alice, night.lobby, "bots", "add 1")
    await night.start()


def ideas(channel):
    return [message for message in channel.history() if "I have an idea" in message.content]


async def posted(night, lines, first_fails_with):
    """The messages that the bot tries to send when it has these lines to say, one after another."""
    outcomes = [first_fails_with, None]
    with patch.object(discord.PartialMessageable, "send", side_effect=outcomes) as send:
        for line in lines:
            night.session.talk.post([TalkLine(line)])
            await night.session.talk.worker.drained()
    return [call.args[0] for call in send.call_args_list]


async def test_spymasters_alone_get_the_key_and_it_stays_current(night):
    await night.start_with_four_people()
    assert not dms(night.alice) and not dms(night.dan)
    word = night.hidden(night.view.team)[0]
    (key,) = dms(night.bob)
    assert word.upper() in text(key)
    assert [file.filename for file in key.attachments] == ["key.png"]
    assert buttons(key)["Back to the match"]["url"] == night.board.jump_url

    await night.clue()
    await night.guess(word)
    for spymaster in (night.bob, night.cara):
        (key,) = dms(spymaster)
        assert word.upper() not in text(key).replace(",", " ").split()
        assert len(key.attachments) == 1


@pytest.mark.parametrize("code", [50007, 50278, 40003])
async def test_closed_dms_never_stall_play(night, code):
    night.env.inject_error("POST", "/users/@me/channels", status=403, code=code, times=None)
    await night.start_with_four_people()
    key = await night.spymaster.click(night.board, label="Key")
    assert key.ephemeral and night.hidden("assassin")[0].upper() in text(key)
    for outsider in (night.operative, night.eve):
        reply = await outsider.click(night.board, label="Key")
        assert reply.ephemeral and text(reply) == "Only the spymasters may see the key."
    await night.clue()
    await night.guess(night.hidden(night.view.team)[0])
    assert "Yours (8)" in text(key)
    await night.guess(night.hidden("assassin")[0])
    assert "wins!" in text(night.channel.last_message)


async def test_the_key_is_a_list_where_files_are_forbidden(night):
    night.deny("attach_files")
    await night.start_with_four_people()
    key = await night.bob.slash(night.channel, "codenames key")
    assert "Assassin" in text(key) and not key.response.attachments


async def test_a_buried_board_comes_down_at_the_next_turn(night):
    await night.start_with_four_people()
    first = night.board.id
    await night.clue()
    assert night.board.id == first
    for _ in range(3):
        await night.eve.send(night.channel, "chat")
    await night.guess(night.hidden(night.view.team)[0])
    assert night.board.id == first
    await night.operative.click(night.board, label="Pass")
    ids = [message.id for message in night.channel.history()]
    assert first not in ids and night.board.id == ids[-2]


async def test_the_board_is_fetched_on_request(night):
    await night.start_with_four_people()
    await night.eve.slash(night.channel, "codenames board")
    boards = [message for message in night.channel.history() if "Key" in buttons(message)]
    assert [board.id for board in boards] == [night.session.board.id]
    assert boards[0].id > night.session.destination.posted.ids["ping"]


async def test_a_deleted_board_comes_back(night):
    await night.start_with_four_people()
    night.env.backend.delete_message(night.channel.id, night.board.id)
    await night.spymaster.slash(night.channel, "codenames clue", word="zeppelin", number="1")
    assert "ZEPPELIN 1" in text(night.board)


async def test_a_tap_costs_one_request(night):
    await night.start_with_four_people()
    await night.clue()
    before = len(night.env.http_requests)
    await night.tap(night.operative, night.view.words[0])
    assert len(night.env.http_requests) == before + 1
    assert not night.bot._connection._view_store._views


async def test_in_a_queue_boards_and_pings_go_out_on_the_last_press(night, monkeypatch):
    await start_with_a_bot_teammate(night)
    monkeypatch.setattr("bot.delivery.rate_limiter.RateLimiter.congested", True)
    await night.alice.click(night.board, label="Let the bots guess")
    before, turns = len(night.env.http_requests), len(night.view.turns)
    await night.alice.click(night.board, label="Let the bots guess")
    paths = [request.path for request in night.env.http_requests[before:]]
    assert not [path for path in paths if path.startswith(f"/channels/{night.channel.id}/")]
    assert len(night.view.turns) == turns + 2 and text(night.board).count("✓") == 2 * (turns + 1)
    assert [m.mentions[0].id for m in night.channel.history() if m.mentions] == [night.alice.id]


async def test_the_board_catches_up_after_an_outage(night, monkeypatch):
    monkeypatch.setattr("bot.delivery.update_worker.RETRY_DELAYS", (30,))
    await night.start_with_four_people()
    night.env.inject_error("PATCH", f"/channels/{night.channel.id}/messages/*", status=503)
    await night.spymaster.slash(night.channel, "codenames clue", word="zeppelin", number="1")
    await night.env.advance_time(60)
    assert "ZEPPELIN 1" in text(night.board)


async def test_bots_talk_in_a_thread_under_their_own_names(night):
    await start_with_a_bot_teammate(night)
    names = {bot.name for bot in bots_in(night.match.seating).values()}
    posts = [r.json for r in night.env.http_requests if "username" in (r.json or {})]
    assert posts and all(post["username"] in names and post["avatar_url"] for post in posts)
    assert all(post["allowed_mentions"] == {"parse": []} for post in posts)
    assert ideas(night.thread)[-1].webhook_id and not ideas(night.channel)
    assert night.thread.mention in text(night.board)


async def test_without_webhooks_messages_carry_the_bots_name(night):
    night.deny("manage_webhooks")
    await start_with_a_bot_teammate(night)
    assert all(not idea.webhook_id and ":** I have" in idea.content for idea in ideas(night.thread))
    assert ideas(night.thread)


async def test_without_threads_only_the_talk_goes_in_the_channel(night):
    night.deny("create_public_threads", "manage_webhooks")
    await start_with_a_bot_teammate(night)
    assert ideas(night.channel) and not night.channel.threads
    assert not any("Clue by" in message.content for message in night.channel.history())
    await night.guess(night.hidden("assassin")[0], night.alice)
    assert "wins!" in text(night.channel.last_message)


async def test_a_match_in_voice_chat_opens_no_thread(night):
    night.channel = night.guild.create_voice_channel("lounge")
    await start_with_a_bot_teammate(night)
    assert ideas(night.channel) and not night.channel.threads


async def test_a_match_in_a_thread_talks_in_that_thread(night):
    parent = night.channel
    await night.bot.get_channel(parent.id).create_thread(
        name="side table", message=await night.eve.send(parent, "over here")
    )
    night.channel = night.thread
    await start_with_a_bot_teammate(night)
    assert ideas(night.channel) and not ideas(parent) and len(parent.threads) == 1


async def test_talk_goes_on_when_its_thread_and_webhook_vanish(night):
    await start_with_a_bot_teammate(night)
    night.env.inject_error("POST", "/webhooks/*", status=404, code=10015, times=None)
    night.env.inject_error("POST", f"/channels/{night.thread.id}/*", status=404, times=None)
    await night.alice.click(night.board, label="Let the bots guess")
    assert ideas(night.channel)


async def test_talk_that_met_a_broken_connection_is_sent_again(night, monkeypatch):
    await start_with_a_bot_teammate(night)
    monkeypatch.setattr("bot.delivery.update_worker.RETRY_DELAYS", (0.001,))
    assert await posted(night, ["Hello?"], first_fails_with=ConnectionResetError) == ["Hello?"] * 2


async def test_a_line_that_discord_refuses_does_not_hold_up_the_rest(night):
    await night.start_with_four_people()
    refusal = discord.Forbidden(Mock(status=403), "Blocked")
    assert await posted(night, ["one", "two"], first_fails_with=refusal) == ["one", "two"]


async def test_lines_queued_behind_a_refused_one_are_sent(night):
    night.deny("manage_webhooks")
    await night.start_with_four_people()
    outcomes = [discord.Forbidden(Mock(status=403), "Blocked"), None, None]
    with patch.object(discord.PartialMessageable, "send", side_effect=outcomes) as send:
        night.session.talk.post(TalkLine(word, Bot(name="Pip")) for word in ("one", "two", "three"))
        await night.session.talk.worker.drained()
    assert [call.args[0].split()[-1] for call in send.call_args_list] == ["one", "two", "three"]


async def test_a_broken_connection_repeats_no_earlier_message(night, monkeypatch):
    await night.start_with_four_people()
    monkeypatch.setattr("bot.delivery.update_worker.RETRY_DELAYS", (0.001,))
    outcomes = [None, ConnectionResetError, None, None]
    with patch.object(discord.PartialMessageable, "send", side_effect=outcomes) as send:
        night.session.talk.post([TalkLine("a" * 1500), TalkLine("b" * 1500)])
        await night.session.talk.worker.drained()
    assert [call.args[0][0] for call in send.call_args_list] == ["a", "b", "b"]


async def test_no_thread_opens_after_the_match_has_closed(night, monkeypatch):
    create_thread = discord.PartialMessage.create_thread

    async def rate_limited(message, **options):
        await asyncio.sleep(300)
        await create_thread(message, **options)

    monkeypatch.setattr(discord.PartialMessage, "create_thread", rate_limited)
    monkeypatch.setattr("bot.session.match_session.THREAD_HEAD_START", 0)
    monkeypatch.setattr("bot.session.match_session.TALK_PATIENCE", 0.01)
    await start_with_a_bot_teammate(night)
    with patch.object(night.session, "on_finished", wraps=night.session.on_finished) as close:
        await night.alice.slash(night.channel, "codenames stop")
        await night.env.advance_time(301)
    assert close.call_count == 1 and not night.channel.threads


async def test_the_first_board_does_not_wait_for_a_slow_thread(night, monkeypatch):
    async def rate_limited(*_, **__):
        await asyncio.sleep(300)

    monkeypatch.setattr(discord.PartialMessage, "create_thread", rate_limited)
    monkeypatch.setattr("bot.session.match_session.THREAD_HEAD_START", 0)
    await start_with_a_bot_teammate(night)
    assert night.session.board.id


async def test_a_hint_in_chat_waits_its_turn_like_other_talk(night):
    await night.start_with_four_people()
    with patch.object(discord.Message, "reply") as reply:
        for is_in_time in (False, True):
            with patch.object(night.bot.registry.rate_limiter, "acquire", return_value=is_in_time):
                await night.spymaster.send(night.channel, f"{night.bot.user.mention} hello")
            assert reply.called == is_in_time


async def test_nothing_holds_on_to_a_finished_match(night):
    await start_with_a_bot_teammate(night)
    parts = [weakref.ref(part) for part in (night.session, night.match, night.session.server)]
    await night.guess(night.hidden("assassin")[0], night.alice)
    night.session = None
    gc.collect()
    assert [part() for part in parts] == [None] * 3


async def test_a_channel_that_cannot_hold_a_board_is_refused(night):
    night.deny("send_messages")
    reply = await night.open()
    assert reply.ephemeral and "Send Messages" in text(reply)
    assert not night.bot.registry.sessions


async def test_a_deleted_channel_ends_its_match(night):
    await night.start_with_four_people()
    await night.bot.get_channel(night.channel.id).delete()
    await night.env.settle()
    assert not night.bot.registry.sessions
    assert not await night.bot.match_log.open_matches()
