"""A game night for seven: its party, its standings, its ending and the champion's card."""

from scripts.screenshots.camera import Camera
from simulators.night import Night
from simulators.party import Party
from storage.night_standings import standings


async def shoot(night: Night, camera: Camera) -> None:
    alice, party = night.alice, Party(night, 7)
    call = night.guild.create_voice_channel("Lounge")
    for who in party.people[:4]:
        await who.join_voice(call)
    await alice.slash(night.channel, "night start")
    await camera.snap("opened", alice, party.message)
    for who in party.people[1:]:
        await party.press(who, "Join")
    for found in (3, 2):
        await party.start()
        await party.play_codenames(found)
    await party.start()
    await camera.snap("playing", alice, party.message)
    await party.play_codenames(4)
    champion = standings(party.session.night.results)[0].person_id
    winner = next(who for who in party.people if who.id == champion)
    await party.vote(night.bob, "taboo_teams")
    await night.cara.leave_voice()
    await camera.snap("standings", alice, party.message)
    await party.vote(alice, "duet")
    await camera.snap("two-of-seven", alice, party.message)
    await camera.snap("ending", alice, await party.end())
    await camera.snap("card", alice, await alice.slash(night.channel, "stats", player=winner))
