"""Who is listened to, and when."""

import asyncio
from unittest.mock import patch

from bot.voice.call import LONGEST_COMMAND
from bot.voice.connection import VoiceConnection
from bot.voice.consent import EVENING_HOURS
from games.seats import seat_of
from simulators.loopback_voice import until
from simulators.night import text


async def decrypted(night, tones, *people):
    """Whose sound is decrypted when these people all speak."""
    found, decrypt = set(), VoiceConnection.decrypt

    def noted(connection, user_id, frame):
        if plain := decrypt(connection, user_id, frame):
            found.add(user_id)
        return plain

    with patch.object(VoiceConnection, "decrypt", noted):
        await asyncio.gather(*(night.peer(who).say(tones.sound("zeppelin")) for who in people))
        await night.wait(1)
    return found


async def test_only_those_who_agree_are_heard_and_only_once_play_has_begun(aloud, tones):
    everyone = alice, bob, cara, dan = aloud.alice, aloud.bob, aloud.cara, aloud.dan
    await aloud.gather(alice, bob)
    await aloud.enter(cara)
    await aloud.enter(dan)
    await aloud.agree(cara)
    await cara.click(aloud.panel, label="Stop listening to me")
    assert seat_of(aloud.match.seating, bob.id) and "Not listening" in text(aloud.panel)
    assert await decrypted(aloud, tones, *everyone) == set()
    await aloud.start()
    await aloud.shows("**Listening for commands** from Alice, Bob")
    assert await decrypted(aloud, tones, *everyone) == {alice.id, bob.id}
    assert not aloud.view.remarks

    await aloud.begin()
    await aloud.shows("**Listening to** Alice, Bob")
    assert await decrypted(aloud, tones, *everyone) == {alice.id, bob.id}
    await bob.click(aloud.panel, label="Stop listening to me")
    assert await decrypted(aloud, tones, *everyone) == {alice.id}
    await aloud.run_out()
    assert await decrypted(aloud, tones, *everyone) == {alice.id}


async def test_consent_ends_with_the_evening_at_the_time_that_the_panel_states(turn, tones):
    ends_at = turn.bot.clock.now() + EVENING_HOURS * 3600
    assert f"Agreed until <t:{int(ends_at)}:t>: Alice, Bob, Cara" in text(turn.panel)
    with patch.object(turn.call.consent, "_now", lambda: ends_at):
        await turn.shows("Nobody has agreed")
        assert await decrypted(turn, tones, turn.alice, turn.bob) == set()
        await turn.agree(turn.bob)
        assert await decrypted(turn, tones, turn.alice, turn.bob) == {turn.bob.id}


async def test_consent_can_be_withdrawn_after_the_bot_has_left(turn):
    panel = turn.panel
    await turn.alice.slash(turn.channel, "taboo stop")
    await turn.hung_up()
    await turn.bob.click(turn.panel, label="Stop listening to me")
    assert text(turn.night._message(panel.id)).endswith(": Alice, Cara")


async def test_between_turns_long_speech_is_not_even_transcribed(aloud, tones):
    await aloud.gather(aloud.alice)
    await aloud.start()
    for words, seconds in (("quixotic", LONGEST_COMMAND + 0.5), ("zeppelin", 1)):
        await aloud.peer(aloud.alice).say(tones.sound(words, seconds))
    await until(lambda: tones.recognised)
    assert tones.recognised == ["zeppelin"]


async def test_the_other_team_is_not_heard(aloud, tones):
    everyone = aloud.alice, aloud.bob, aloud.cara, aloud.dan
    await aloud.gather(*everyone, mode="teams")
    await aloud.start()
    await aloud.begin()
    teams = {who.id: seat.team for seat, who in aloud.match.seating.items()}
    playing = {person for person, team in teams.items() if team == aloud.view.cluer.team}
    assert len(playing) == 2 and await decrypted(aloud, tones, *everyone) == playing


async def test_after_a_rejoin_each_stream_is_known_by_its_key_and_others_stay_unheard(turn, tones):
    await turn.enter(turn.dan)
    await turn.gateway.drop(4015)
    await turn.connected()
    assert await decrypted(turn, tones, turn.dan) == set()
    assert await decrypted(turn, tones, turn.dan, turn.cara) == {turn.cara.id}
    await until(lambda: turn.view.remarks)
    assert [remark.by.id for remark in turn.view.remarks] == [turn.cara.id]


async def test_withdrawing_drops_what_is_being_recognised(turn, tones):
    tones.delay = asyncio.Event()
    await turn.peer(turn.bob).say(tones.sound(turn.card.target))
    await until(lambda: tones.recognised)
    await turn.bob.click(turn.panel, label="Stop listening to me")
    tones.delay.set()
    await turn.peer(turn.cara).say(tones.sound("zeppelin"))
    await until(lambda: turn.view.remarks)
    assert not turn.view.plays


async def test_a_sentence_begun_before_the_turn_is_not_heard(aloud, tones):
    await aloud.gather(aloud.alice, aloud.bob, aloud.cara)
    await aloud.start()
    alice = aloud.peer(aloud.alice)
    await alice.say(tones.sound("quixotic"), finish=False)
    await aloud.begin()
    await alice.say(tones.sound("quixotic"))
    await alice.say(tones.sound("zeppelin"))
    await until(lambda: aloud.view.clues)
    assert tones.recognised == ["zeppelin"]
