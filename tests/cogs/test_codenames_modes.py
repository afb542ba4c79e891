"""Duet, solo and the daily board on Discord."""

import pytest

from games.codenames.setup import CardKind, CodenamesSetup, other
from games.codenames.view import GridStage
from games.seats import Seat
from simulators.night import buttons, components, text
from simulators.scripted_players import legal_clue
from storage.personal_data import erase_rows
from storage.retention import expire

DAY = 24 * 60 * 60


def agents(night, side):
    return night.match.view(Seat(side, "spymaster")).hidden(CardKind.AGENT)


async def test_two_people_win_duet_each_with_their_own_key(night):
    await night.open(mode="duet")
    await night.bob.click(night.lobby, label="Moon spymaster")
    await night.start()
    for who, side in ((night.alice, "sun"), (night.bob, "moon")):
        (key,) = who.user.dm_channel.history()
        assert ", ".join(sorted(agents(night, side))).upper() in text(key)

    while not night.match.outcome:
        guesser = night.seated(other(night.view.team), "spymaster")
        await night.clue("1")
        assert night.channel.last_message.mentions[0].id == guesser.id
        for word in agents(night, night.view.team):
            await night.guess(word, guesser)
    assert "all 15 agents in 2 clues" in text(night.channel.last_message)


@pytest.mark.parametrize("roster", [None])
async def test_a_person_plays_duet_with_the_built_in_ai(night):
    await night.open(mode="duet")
    await night.configure(turns="11")
    await night.start()
    while not night.match.outcome:
        if night.view.stage is GridStage.CLUE:
            word = legal_clue(night.view)
            await night.alice.slash(night.channel, "codenames clue", word=word, number="1")
        else:
            await night.alice.slash(night.channel, "codenames guess", word=agents(night, "moon")[0])
    assert "Moon's key" in text(night.channel.last_message)


async def test_solo_counts_turns(night):
    await night.open(mode="solo")
    assert "Blue" not in text(night.lobby)
    await night.start()
    await night.guess(night.hidden("bystander")[0])
    assert "Turn **2**" in text(night.board)
    for word in night.hidden("red"):
        await night.guess(word)
    assert "All agents found in 4 turns" in text(night.channel.last_message)


async def open_daily(night, who):
    reply = await who.slash(night.channel, "codenames start", mode="daily")
    assert reply.response.ephemeral
    return reply.response


async def todays(night, card):
    ((setup,),) = await night.bot.database.run(
        "SELECT setup FROM daily_boards ORDER BY day DESC LIMIT 1"
    )
    return [
        word for word, held in CodenamesSetup.model_validate_json(setup).key.items() if held == card
    ]


async def guess_daily(who, board, words):
    for word in words:
        for _ in range(2):
            await who.click(board, label=word.upper())


def faces(board):
    return [item["label"] for item in components(board) if item["type"] == 2]


async def test_the_daily_board_is_the_same_for_all_and_one_try_each(night):
    mine, theirs = await open_daily(night, night.alice), await open_daily(night, night.bob)
    assert faces(mine) == faces(theirs) and not night.channel.history(viewer=night.eve)
    reds = await todays(night, "red")
    await guess_daily(night.alice, mine, reds[:1])
    await night.restart()
    again = await open_daily(night, night.alice)
    assert buttons(again)[reds[0].upper()]["disabled"]

    await guess_daily(night.alice, again, await todays(night, "assassin"))
    assert "the assassin" in text(await open_daily(night, night.alice))
    await night.alice.click(mine, label=reds[1].upper())
    assert "the assassin" in text(mine)

    await guess_daily(night.bob, theirs, reds)
    assert "**1.** Bob · 3 turns\n**2.** Alice · lost" in text(theirs)

    night.guild.remove_member(night.bob)
    await night.env.advance_time(31)
    assert "**1.** Alice · lost" in text(await open_daily(night, night.alice))


async def test_a_shared_result_spoils_nothing(night):
    board = await open_daily(night, night.alice)
    words = faces(board)[:25]
    await guess_daily(night.alice, board, await todays(night, "red"))
    shared = await night.alice.click(board, label="Share, without spoilers")
    assert not shared.ephemeral and text(shared).count("✅") == 9
    assert not {*words, "ZEPPELIN"} & set(text(shared).split())
    assert (await night.alice.click(board, label="Share, without spoilers")).ephemeral
    invited = await night.bob.click(shared.response, label="Play today's board")
    assert any(faces(message)[:25] == words for message in (invited.response, *invited.followups))


async def test_a_streak_grows_daily_and_breaks_on_a_day_off(night):
    streaks, now = [], night.bot.clock.now()
    for day in (0, 1, 2, 4):
        night.bot.clock.now = lambda day=day: now + day * DAY
        board = await open_daily(night, night.alice)
        await guess_daily(night.alice, board, await todays(night, "red"))
        streaks.append(text(board).partition("🔥 ")[2][:1])
    assert streaks == ["", "2", "3", ""]


async def test_erasing_gives_no_second_try_and_leaves_nothing_once_the_day_ends(night):
    database, now = night.bot.database, night.bot.clock.now()
    board = await open_daily(night, night.alice)
    await guess_daily(night.alice, board, await todays(night, "assassin"))
    await erase_rows(database, night.alice.id)
    again = await night.alice.slash(night.channel, "codenames start", mode="daily")
    assert any("had your try" in text(message) for message in (again.response, *again.followups))
    assert len(faces(await open_daily(night, night.bob))) > 25

    night.bot.clock.now = lambda: now + DAY
    await expire(database, now + DAY)
    assert not await database.run("SELECT * FROM erased_tries")
    await night.alice.click(board, label="Share, without spoilers")
    assert not await database.run("SELECT * FROM daily_tries WHERE person_id = ?", night.alice.id)
    assert len(faces(await open_daily(night, night.alice))) > 25
