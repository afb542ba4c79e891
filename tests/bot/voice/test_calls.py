"""Joining and leaving a voice channel, and what goes wrong in between."""

import subprocess
import sys
from copy import copy
from unittest.mock import patch

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.voice import install
from games.core import Refused
from simulators.loopback_voice import CLIENT_CONNECT, seal, until
from simulators.night import text
from tests.bot.voice.test_play import results, speak


async def test_asked_from_a_text_channel_the_match_opens_in_the_voice_chat(aloud):
    refusal = await aloud.alice.slash(aloud.text_channel, "taboo start", voice=True)
    assert "Join a voice channel first" in text(refusal)
    await aloud.enter(aloud.alice)
    reply = await aloud.alice.slash(aloud.text_channel, "taboo start", voice=True)
    aloud.find_session()
    await aloud.connected()
    assert f"<#{aloud.channel.id}>" in text(reply) and "Taboo" in text(aloud.lobby)
    assert aloud.whereabouts == aloud.channel.id


@pytest.mark.parametrize("permission", ["connect", "speak"])
async def test_a_missing_permission_is_named(aloud, permission):
    denied = discord.Permissions(**{permission: True}).value
    await aloud.enter(aloud.alice)
    aloud.env.backend.set_overwrite(aloud.channel.id, Overwrite(aloud.bot.user.id, 1, 0, denied))
    reply = await aloud.alice.slash(aloud.text_channel, "taboo start", voice=True)
    assert (
        text(reply).endswith(f"give me {permission.title()}.") and not aloud.bot.registry.sessions
    )


@pytest.mark.parametrize(("davey", "complaint"), [(None, "not installed"), ("0.2.3", "0.1.7")])
async def test_without_a_sound_install_it_says_what_to_install(aloud, davey, complaint):
    await aloud.enter(aloud.alice)
    with patch.object(install, "installed", lambda name: davey if name == "davey" else "1"):
        reply = text(await aloud.open("taboo", voice=True)).replace("\\", "")
    assert complaint in reply and 'pip install ".[voice]"' in reply and aloud.session is None


def test_nothing_of_voice_is_imported_until_it_is_used():
    heavy = {"opuslib_next", "piper", "bot.voice.call", "bot.voice.engines"}
    light = "cogs, cli.doctor, bot.voice.trial"
    probe = f"import sys, {light}; sys.exit(str({heavy} & set(sys.modules) or '') or 0)"
    assert subprocess.run([sys.executable, "-c", probe], capture_output=True).stderr == b""


async def test_one_voice_channel_per_server(turn):
    other = turn.guild.create_voice_channel("Attic")
    await turn.dan.join_voice(other)
    assert "one voice channel" in text(await turn.dan.slash(other, "taboo start", voice=True))


async def test_it_says_goodbye_and_leaves_and_a_later_rematch_needs_no_new_consent(turn):
    await turn.alice.slash(turn.channel, "taboo stop")
    await turn.hung_up()
    assert "Goodbye" in turn.transcript.by()[-1]
    await turn.shows("**Not listening.** The match is over.")
    ending = next(m for m in turn.channel.history() if "Match stopped" in text(m))
    await turn.alice.click(ending, label="Rematch")
    turn.find_session()
    await turn.connected()
    assert "Alice, Bob, Cara" in text(turn.panel) and turn.chat.count("Agreed until") == 1


async def test_a_match_in_another_channel_need_not_wait_for_a_rematch_that_may_not_come(turn):
    await turn.alice.slash(turn.channel, "taboo stop")
    turn.night.channel = turn.guild.create_voice_channel("Attic")
    await turn.alice.join_voice(turn.channel)
    await turn.open("taboo", voice=True)
    await turn.connected()
    assert turn.whereabouts == turn.channel.id and "Nobody has agreed" in text(turn.panel)
    assert any("Goodbye" in sentence for sentence in turn.transcript.by())


async def test_it_leaves_an_empty_channel_and_can_be_called_back(turn, tones):
    for who in (turn.cara, turn.bob, turn.alice):
        await turn.walk_out(who)
    await turn.shows("is empty, so I've left")
    await until(lambda: turn.whereabouts is None)
    await turn.enter(turn.bob)
    await turn.agree(turn.bob)
    await turn.connected()
    await speak(turn, tones, turn.bob, turn.card.target)
    assert len(results(turn)) == 1


async def test_when_disconnected_it_says_so_once_and_typing_goes_on(turn):
    turn.place_bot(None)
    await turn.shows("I was disconnected")
    await turn.guess(turn.bob)
    assert len(results(turn)) == 1 and turn.chat.count("I was disconnected") == 1
    assert "Listening to" not in turn.chat


async def test_moved_it_hears_only_the_players_who_are_there(turn, tones):
    attic = turn.guild.create_voice_channel("Attic")
    await turn.bob.join_voice(attic)
    turn.place_bot(attic)
    await turn.connected()
    await turn.shows("**Listening to** Bob")
    await speak(turn, tones, turn.bob, turn.card.target)
    assert len(results(turn)) == 1


@pytest.mark.parametrize("code", [4015, 4006], ids=["server crashed", "session invalid"])
async def test_it_hears_again_after_a_reconnect(turn, tones, caplog, code):
    caplog.set_level("CRITICAL", "discord.voice_state")
    with patch("discord.backoff.ExponentialBackoff.delay", return_value=0):
        await turn.gateway.drop(code)
        await turn.connected()
    await speak(turn, tones, turn.bob, turn.card.target)
    assert len(results(turn)) == 1


async def test_it_follows_a_move_that_comes_after_a_reconnect(turn, tones):
    await turn.gateway.drop(4015)
    await turn.connected()
    attic = turn.guild.create_voice_channel("Attic")
    await turn.bob.join_voice(attic)
    turn.place_bot(attic)
    await turn.connected()
    await speak(turn, tones, turn.bob, turn.card.target)
    assert len(results(turn)) == 1


async def test_after_a_restart_it_comes_back_and_asks_again(turn, tones):
    await speak(turn, tones, turn.alice, "quixotic")
    await turn.bot.voice.aclose()
    await turn.restart()
    await turn.connected()
    await turn.shows("Nobody has agreed yet")
    await turn.agree(turn.bob)
    await speak(turn, tones, turn.bob, turn.card.target)
    assert len(results(turn)) == 1


async def test_it_still_hears_after_a_long_lobby(aloud, tones):
    await aloud.gather(aloud.alice, aloud.bob)
    await aloud.wait(180)
    await aloud.start()
    await aloud.begin()
    await speak(aloud, tones, aloud.alice, aloud.card.taboo[0])
    assert len(results(aloud)) == 1


async def test_opcode_12_names_a_stream_too(turn):
    dan = await turn.enter(turn.dan, opcode=CLIENT_CONNECT)
    await until(lambda: dan.ssrc in turn.call.connection.speakers)
    assert turn.call.connection.speakers[dan.ssrc] == dan.id


async def test_the_panel_says_when_no_sound_comes_from_the_cluer_until_some_does(turn, tones):
    await speak(turn, tones, turn.bob, "zeppelin")
    await turn.wait(10)
    await turn.shows("**No sound is reaching me from** Alice")
    assert "Listening to" not in turn.chat
    await speak(turn, tones, turn.alice, "quixotic")
    await turn.shows("**Listening to** Alice, Bob, Cara")
    assert "No sound" not in turn.chat and turn.view.clues


async def test_the_panel_says_that_the_bot_is_deafened_until_it_is_not(turn, tones):
    turn.restrict_bot(deaf=True)
    await turn.shows("I'm deafened")
    assert "Listening to" not in turn.chat
    turn.restrict_bot(deaf=False)
    await turn.shows("**Listening to** Alice, Bob, Cara")
    await speak(turn, tones, turn.bob, turn.card.target)
    assert len(results(turn)) == 1


async def test_a_match_that_resumes_on_a_broken_install_says_so_once(turn):
    await turn.bot.voice.aclose()
    with patch.object(install, "installed", lambda name: "0.2.3"):
        await turn.restart()
        await turn.bot.get_cog("VoiceCog").on_ready()
        await turn.shows("Play goes on in the chat")
    assert "only works with" in text(turn.panel) and "Listening to" not in turn.chat
    assert turn.chat.count("Play goes on") == 1
    await turn.guess(turn.bob)
    assert len(results(turn)) == 1


async def test_a_failing_recogniser_is_announced_once_and_quotes_nothing(turn, tones, caplog):
    tones.fault = ValueError("quixotic")
    for _ in range(5):
        await turn.peer(turn.alice).say(tones.sound("quixotic"))
    await turn.shows("I can't listen")
    await turn.guess(turn.bob)
    assert turn.chat.count("I can't listen") == 1 and "Listening to" not in turn.chat
    assert len(results(turn)) == 1 and "quixotic" not in turn.chat + caplog.text


async def test_sound_that_cannot_be_decrypted_is_announced_and_can_be_tried_again(turn, tones):
    bob = turn.peer(turn.bob)
    await bob.send(seal(turn.gateway.key, bob.ssrc, n, b"not sealed by DAVE") for n in range(200))
    await turn.shows("sound won't decrypt")
    await turn.agree(turn.cara)
    await turn.shows("Listening to")
    await speak(turn, tones, turn.cara, turn.card.target)
    assert len(results(turn)) == 1


async def test_a_reconnect_that_fails_is_announced(turn, caplog):
    caplog.set_level("CRITICAL", "discord.voice_state")
    with patch.object(type(turn.bot.http), "ws_connect", side_effect=ConnectionError):
        await turn.gateway.drop(4015)
        await turn.shows("I was disconnected")
    assert "Listening to" not in turn.chat


async def test_it_sees_who_comes_after_a_new_gateway_session(turn, tones):
    state = turn.bot._connection
    stale = copy(turn.call.connection.channel)
    stale.guild = copy(stale.guild)
    stale.guild._voice_states = dict(state._get_guild(turn.guild.id)._voice_states)
    turn.call.connection.channel = stale
    await turn.enter(turn.dan)
    await turn.agree(turn.dan)
    await turn.shows("Cara, Dan")
    await speak(turn, tones, turn.dan, turn.card.target)
    assert len(results(turn)) == 1


async def test_the_call_outlasts_its_pack(turn, tones):
    with patch.object(turn.session.discord_game, "language", side_effect=Refused("Gone.")):
        await speak(turn, tones, turn.bob, turn.card.target)
    assert len(results(turn)) == 1 and turn.call.connection


async def test_without_a_recogniser_the_bots_still_speak(aloud, tones):
    with patch.object(tones, "recogniser", side_effect=Refused("no model")):
        await aloud.gather(aloud.alice)
    await aloud.shows("I can't listen: no model")
    assert aloud.call.synthesizer.engine is tones


async def test_a_connection_that_fails_is_announced(aloud):
    await aloud.enter(aloud.alice)
    with patch.object(discord.VoiceChannel, "connect", side_effect=TimeoutError):
        await aloud.open("taboo", voice=True)
        await aloud.shows("I couldn't connect")
    await aloud.shows("calls me in")
    assert not aloud.match.outcome
