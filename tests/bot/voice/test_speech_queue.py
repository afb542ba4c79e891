import asyncio

import pytest

from bot.voice import speech_queue
from bot.voice.speech_queue import MAX_WAITING, STALE_AFTER, SpeechQueue


class StubConnection:
    """The half of a `VoiceConnection` that plays."""

    is_ready = True

    def __init__(self):
        self.queue = SpeechQueue()
        self.playing = None

    def is_playing(self):
        return self.playing is not None

    def play(self, clip):
        self.playing = clip

    def stop(self):
        self.playing = None

    def say(self, text, phase=0):
        self.queue.say(lambda: asyncio.sleep(0, text), phase, STALE_AFTER)

    async def tick(self, phase=0, now=0, hold=False):
        for _ in range(4):
            self.queue.tick(self, phase, now, hold=hold)
            await asyncio.sleep(0)
        return self.playing


@pytest.fixture
def player(monkeypatch):
    monkeypatch.setattr(speech_queue, "Clip", str)
    return StubConnection()


async def test_remarks_wait_their_turn_and_a_backlog_loses_its_oldest(player):
    said = []
    for number in range(MAX_WAITING + 2):
        player.say(number)
    while await player.tick():
        said.append(await player.tick())
        player.stop()
    assert said == [str(number + 2) for number in range(MAX_WAITING)]


@pytest.mark.parametrize("change", [{"phase": 1}, {"now": STALE_AFTER + 1, "hold": True}])
async def test_stale_remarks_are_dropped(player, change):
    player.say("first")
    player.say("second")
    assert await player.tick() == "first"
    assert await player.tick(**change) is None
    assert await player.tick() is None


async def test_a_bot_gives_way_to_the_cluer_and_then_says_it_again(player):
    player.say("first")
    assert [await player.tick(hold=hold) for hold in (False, True, False)] == [
        "first",
        None,
        "first",
    ]


async def test_an_effect_waits_for_nobody(player):
    player.say("first")
    await player.tick()
    player.queue.play("buzzer")
    assert await player.tick(hold=True) == "buzzer"


async def test_nothing_is_sent_before_the_keys_have_come(player):
    player.is_ready = False
    player.say("first")
    player.queue.play("buzzer")
    assert await player.tick() is None
    player.is_ready = True
    assert await player.tick() == "first"
