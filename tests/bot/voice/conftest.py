import pytest

from simulators.speech_engines import Tones
from simulators.voice_night import IdleRoster, voice_night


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
