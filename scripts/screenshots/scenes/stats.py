"""A server with a few weeks of results: leaderboards, cards, recaps and the data controls."""

from collections import Counter
from random import Random

import discord

from games.codenames.tallies import SOLO_BOARD
from scripts.screenshots.camera import Camera
from simulators.history import EASY_BOT, NORMAL_BOT, History, team
from simulators.night import Night
from storage.scorecard import PlayerResult

NAMES = ("Farid", "Grace", "Hana", "Ivo", "Jules", "Kemi", "李明", "Maximiliana the Magnificent")


def _with_tallies(result: PlayerResult, rng: Random) -> PlayerResult:
    if result.role == "spymaster":
        clues = Counter(clues=5, words_found=rng.randint(6, 9))
        return result._replace(tallies=clues, highlight="ORBIT → MOON, RING, SATELLITE", merit=3)
    fatal = not result.won and rng.random() < 0.3
    guesses = Counter(guesses=10, right_guesses=rng.randint(6, 9), assassins=fatal)
    return result._replace(tallies=guesses)


async def shoot(night: Night, camera: Camera) -> None:
    alice, channel, rng = night.alice, night.channel, Random(4)
    await camera.snap("empty", alice, await alice.slash(channel, "stats"))
    others = [night.guild.add_member(night.env.create_user(name)) for name in NAMES]
    history = History.of(night)
    people = [alice, night.bob, night.cara, night.dan, night.eve, *others]
    for number in range(90):
        players = rng.sample(people, 4)
        if alice in players and rng.random() < 0.4:
            players.sort(key=lambda who: who is not alice)
        if number % 5 == 0:
            bots = [EASY_BOT if number % 15 == 0 else NORMAL_BOT] * 2
            players = [*bots, *players[:2]] if number % 20 == 5 else [*players[:2], *bots]
        results = [*team("red", players[:2], won=True), *team("blue", players[2:], won=False)]
        await history.add([_with_tallies(r, rng) for r in results], days_ago=(90 - number) / 4)
        if number % 4 == 0:
            solo = team("red", [NORMAL_BOT, rng.choice(people[:6])], won=True, score=number % 5 + 5)
            await history.add([_with_tallies(r, rng) for r in solo], SOLO_BOARD, (90 - number) / 4)
    await night.start_with_four_people()
    await night.clue()
    for word in (*night.hidden(night.view.team)[:2], *night.hidden("assassin")):
        await night.guess(word)

    board = await alice.slash(channel, "stats")
    await camera.snap("leaderboard", alice, board)
    await alice.click(board.response, label="Bots")
    await camera.snap("bots", alice, board.response)
    await camera.snap("solo", alice, await alice.slash(channel, "stats", game="solo"))
    for name, options in {
        "card": {"player": alice},
        "card-solo": {"player": alice, "game": "solo"},
        "card-undrawable": {"player": others[-2], "role": "operative", "period": "week"},
        "card-long": {"player": others[-1]},
    }.items():
        await camera.snap(name, alice, await alice.slash(channel, "stats", **options))

    matches = await alice.slash(channel, "matches")
    await camera.snap("matches", alice, matches)
    recap = await night.choose(alice, matches.response, "recap", str(night.session.id))
    await camera.snap("recap", alice, recap.response)

    role = night.guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    mo = night.guild.add_member(night.env.create_user("Mo"), roles=[role])
    await camera.snap("void", mo, await mo.slash(channel, "results void", match=night.session.id))
    await camera.snap("season", mo, await mo.slash(channel, "results new-season"))
    privacy = await alice.slash(channel, "privacy")
    await camera.snap("privacy", alice, privacy)
    await alice.click(privacy.response, label="Erase…")
    await camera.snap("erase", alice, privacy.response)
