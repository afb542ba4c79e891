import pytest

from bot.voice.call import HOST_VOICE, Call
from simulators.speech_engines import Tones
from simulators.voice_night import IdleRoster, voice_night
from simulators.voice_show import VoiceShow


@pytest.fixture
def roster():
    return IdleRoster()


@pytest.fixture
def tones():
    return Tones()


@pytest.fixture
async def aloud(night, tones):
    async with voice_night(night, tones) as aloud:
        yield aloud


@pytest.fixture
async def turn(aloud):
    """Alice is giving clues to Bob and Cara, and all three are heard."""
    await aloud.gather(aloud.alice, aloud.bob, aloud.cara)
    await aloud.start()
    await aloud.begin()
    return aloud


@pytest.fixture
def show(aloud, tones):
    return VoiceShow(aloud, lambda who, words: aloud.peer(who).say(tones.sound(words)), patience=5)


@pytest.fixture
def silent_host(monkeypatch):
    """For tests of the other sounds that the bot makes."""

    def say(call, text, voice=HOST_VOICE, say=Call.say, **how):
        if voice != HOST_VOICE:
            say(call, text, voice, **how)

    monkeypatch.setattr(Call, "say", say)
