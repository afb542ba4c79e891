"""Taboo aloud on a game night."""

from simulators.loopback_voice import until
from simulators.party import Party


async def test_the_first_match_waits_for_consent_and_later_ones_take_one_press(aloud, show):
    night = aloud.night
    party = Party(night, 3)
    for who in party.people:
        await aloud.enter(who)
    await night.alice.slash(aloud.text_channel, "night start", voice=True)
    await party.press(night.alice, "Add them")
    await party.vote(night.alice, "taboo_aloud")
    await party.start()
    assert not night.match.started
    await aloud.connected()
    await aloud.agree(*party.people)
    await aloud.start()
    await night.alice.slash(night.channel, "taboo stop")
    await aloud.quiet()

    await night.dan.click(party.message, label="Join")
    await show.rematch(night.bob)
    assert party.playing == {"Alice", "Bob", "Cara", "Dan"}
    await night.bob.slash(night.channel, "taboo stop")
    await aloud.quiet()

    await party.start(night.cara)
    await until(
        lambda: aloud.call.user.match_id == night.session.id and aloud.call.listener._people
    )
    await aloud.quiet()
    assert night.match.started and night.match.options.voice
    await show.say(night.alice, "Pause.")
    assert night.match.current_pause
