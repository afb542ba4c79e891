"""The voice part of `/checkup`."""

import asyncio
from unittest.mock import patch

import discord
import pytest

from bot.voice import install
from bot.voice.trial import try_voice
from bot.voice.trial_call import LISTEN_SECONDS, WORD
from simulators.loopback_voice import until
from simulators.night import text
from tests.bot.voice.test_play import results, speak


class StartedTrial:
    """Alice's checkup, under way."""

    def __init__(self, aloud):
        self.shown, channel = "", aloud.bot.get_channel(aloud.channel.id)
        with aloud.env._bot_scope():
            trial = try_voice(aloud.bot.voice, channel, aloud.alice.id, self._show)
            self.result = asyncio.create_task(trial)

    async def _show(self, line):
        self.shown = line

    async def invited(self):
        await until(lambda: "listening to you alone" in self.shown)


@pytest.fixture
async def alice(aloud):
    return await aloud.enter(aloud.alice)


async def test_it_speaks_hears_the_caller_alone_and_leaves(aloud, alice, tones):
    bob, trial = await aloud.enter(aloud.bob), StartedTrial(aloud)
    await trial.invited()
    await bob.say(tones.sound("zeppelin"))
    await alice.say(tones.sound(f"{WORD.title()}."))
    assert await trial.result == (None, None)
    assert tones.text(alice.recording) == tones.said[0][0]
    assert tones.recognised == ["Window."] and aloud.whereabouts is None


@pytest.mark.parametrize(("said", "fix"), [("", "No sound reached me"), ("zeppelin", "I heard")])
async def test_silence_is_told_from_a_wrong_word(aloud, alice, tones, said, fix):
    await (trial := StartedTrial(aloud)).invited()
    if said:
        await alice.say(tones.sound(said))
        await until(lambda: tones.recognised)
    await aloud.wait(LISTEN_SECONDS)
    speaking, hearing = await trial.result
    assert speaking is None and fix in hearing and "zeppelin" not in hearing


async def test_a_muted_and_deafened_bot_names_both(aloud, alice):
    aloud.restrict_bot(deaf=True, mute=True)
    speaking, hearing = await StartedTrial(aloud).result
    assert "unmute me" in speaking and "undeafen me" in hearing and aloud.whereabouts is None


async def test_a_model_that_will_not_load_spoils_only_its_own_half(aloud, alice, tones):
    with patch.object(tones, "recogniser", side_effect=OSError):
        speaking, hearing = await StartedTrial(aloud).result
    assert speaking is None and "gamenight doctor" in hearing


async def test_a_broken_install_and_a_failed_connection_are_named(aloud, alice):
    with patch.object(install, "installed", return_value=None):
        assert "pip install" in (await StartedTrial(aloud).result).hearing
    with patch.object(discord.VoiceChannel, "connect", side_effect=TimeoutError):
        assert "couldn't connect" in (await StartedTrial(aloud).result).speaking


async def test_checkup_from_a_voice_channel_ticks_speaking_and_hearing(aloud, manager, tones):
    caller = await aloud.enter(manager)
    reply = await manager.slash(aloud.text_channel, "checkup")
    await until(lambda: "listening to you alone" in text(reply))
    await caller.say(tones.sound(WORD))
    await until(lambda: "Hearing" in text(reply))
    ticked = " ".join(line for line in text(reply).splitlines() if line.startswith("✅"))
    assert "Speaking" in ticked and "Hearing" in ticked and aloud.whereabouts is None


async def test_it_leaves_a_matchs_call_alone(turn, tones):
    assert "in a call" in (await StartedTrial(turn).result).hearing
    await speak(turn, tones, turn.bob, turn.card.target)
    assert len(results(turn)) == 1 and turn.gateway.sessions == 1


async def test_a_match_that_opens_meanwhile_joins_when_it_is_done(aloud, alice, tones):
    await (trial := StartedTrial(aloud)).invited()
    await aloud.open("taboo", voice=True)
    await alice.say(tones.sound(WORD))
    assert await trial.result == (None, None)
    await aloud.shows("listen once play begins")
