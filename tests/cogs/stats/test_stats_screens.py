"""`/stats` as people use it."""

import asyncio
from io import BytesIO
from unittest.mock import patch

import discord
import pytest
from PIL import Image

from cogs import members
from cogs.stats.query import all_boards
from games.codenames.tallies import SOLO_BOARD
from simulators.history import NORMAL_BOT, History, team
from simulators.night import buttons, components, text
from storage.personal_data import set_opted_out


@pytest.fixture
def history(night):
    return History.of(night)


async def stats(night, who=None, **options):
    return await (who or night.alice).slash(night.channel, "stats", **options)


async def pick(who, message, label):
    for menu in components(message):
        for option in menu.get("options", ()):
            if option["label"] == label:
                return await who.select(message, [option["value"]], custom_id=menu["custom_id"])
    pytest.fail(f"No menu offers {label}")


async def ladder(night, history, size):
    """People who each have a better solo score than the next."""
    people = [night.guild.add_member(night.env.create_user(f"Rung{n}")) for n in range(1, size + 1)]
    for turns, person in enumerate(people, start=1):
        await history.add(team("red", [person], won=True, score=turns), SOLO_BOARD)
    return people


async def test_every_game_has_boards_of_its_own(night):
    games = [each.game for each in night.bot.games.values()]
    assert all(game.leaderboards for game in games)
    assert len(all_boards(night.bot)) == sum(len(game.leaderboards) for game in games)


async def test_every_view_of_an_empty_server_works(night):
    for key, board in all_boards(night.bot).items():
        assert str(board.title) in text(await stats(night, game=key))
        assert "No finished matches" in text(await stats(night, game=key, player=night.bob))


async def test_the_board_is_paged_and_shows_the_callers_rank(night, history):
    people = await ladder(night, history, 12)
    reply = await stats(night, people[-1])
    assert "Codenames solo leaderboard" in text(reply) and not reply.ephemeral
    assert "🥇 Rung1 " in text(reply) and "Rung11" not in text(reply)
    assert "Your rank: **12** of 12" in text(reply)
    await people[-1].click(reply.response, label="Next")
    assert "**11.** Rung11" in text(reply) and buttons(reply.response)["Next"]["disabled"]


async def test_someone_elses_press_gets_a_private_copy(night, history):
    people = await ladder(night, history, 12)
    reply = await stats(night)
    copy = await people[2].click(reply.response, label="Next")
    assert copy.ephemeral and "Your rank: **3**" in text(copy) and "page 2" in text(copy)
    assert "page 1" in text(reply)
    assert "## Rung3" in text(await people[2].click(reply.response, label="My card"))


async def test_menus_change_the_role_and_period_after_a_restart(night, history):
    await history.beat([night.alice, night.bob], [night.cara, night.dan], days_ago=40)
    reply = await stats(night)
    await night.restart()
    await pick(night.alice, reply.response, "Codenames: operatives")
    assert "🥇 Bob" in text(reply) and "Alice" not in text(reply)
    await pick(night.alice, reply.response, "This month")
    assert "This month · as operative" in text(reply) and "Nobody has finished" in text(reply)


async def test_arguments_that_make_no_sense_are_explained(night):
    assert "Pick one of: Codenames" in text(await stats(night, game="chess"))
    assert "has no spymaster board" in text(await stats(night, game="duet", role="Spymaster"))
    offers = await night.alice.autocomplete(night.channel, "stats", "game", "SOL")
    assert [offer["value"] for offer in offers] == ["solo"]


async def test_bots_have_their_own_board_and_a_tally(night, history):
    await history.beat([night.alice, NORMAL_BOT], [NORMAL_BOT, NORMAL_BOT], times=2)
    await history.beat([NORMAL_BOT, NORMAL_BOT], [night.alice, NORMAL_BOT])
    await history.beat([night.alice, NORMAL_BOT], [night.bob, NORMAL_BOT])
    reply = await stats(night)
    assert "People **2** – **1** Bots" in text(reply) and "built-in" not in text(reply)
    await night.alice.click(reply.response, label="Bots")
    assert "🥇 built-in AI (normal)" in text(reply) and "Alice" not in text(reply)


async def test_departed_members_drop_off_and_may_come_back(night, history):
    first, second, *_, last = await ladder(night, history, 12)
    night.guild.remove_member(first)
    reply = await stats(night, last)
    assert "🥇 Rung2" in text(reply) and "Your rank: **11** of 11" in text(reply)
    assert "Rung11" in text(reply) and str(first.id) not in text(reply)
    night.guild.remove_member(second)
    await night.env.advance_time(31)
    assert "🥇 Rung3" in text(await stats(night))
    assert "🥇 Rung1 " in text(await stats(night, night.guild.add_member(first.user)))


async def test_the_board_does_not_wait_long_for_discord(night, history, monkeypatch):
    await history.beat([night.bob], [night.cara])
    monkeypatch.setattr(members, "TIMEOUT_SECONDS", 0.01)
    with patch.object(discord.Guild, "query_members", lambda *_, **__: asyncio.sleep(10)):
        assert f"🥇 {night.bob.mention}" in text(await stats(night))


async def test_a_card_comes_from_real_play(night):
    await night.start_with_four_people()
    spymaster, operative = night.spymaster, night.operative
    await night.clue(word="zeppelin")
    found = night.hidden(night.view.team)[:2]
    for word in (*found, *night.hidden("assassin")):
        await night.guess(word)
    reply = await stats(night, player=spymaster)
    card = text(reply).replace("\u00a0", " ")
    assert "Won **0 of 1**" in card and "Words per clue **2.0**" in card
    assert f"ZEPPELIN → {', '.join(found).upper()}" in card
    (picture,) = reply.response.attachments
    assert Image.open(BytesIO(await picture.read())).format == "PNG"
    card = text(await stats(night, player=operative)).replace("\u00a0", " ")
    assert "Guess accuracy **67%**" in card and "Assassins **1**" in card


async def test_a_card_names_the_best_partner_who_is_still_here(night, history):
    for partner, wins in ((night.bob, 4), (night.cara, 3), (night.dan, 2)):
        await history.beat([night.alice, partner], [night.eve], times=wins)
    await history.add(team("red", [night.alice], won=True, score=6), SOLO_BOARD)
    night.guild.remove_member(night.bob)
    await set_opted_out(night.bot.database, night.cara.id, out=True)
    card = text(await stats(night, game="codenames", player=night.alice))
    assert "Best partner: **Dan, won 2 of 2**" in card and "Codenames solo: **6.0** turns" in card


async def test_a_card_is_text_where_files_are_not_allowed(night, history):
    await history.beat([night.alice], [night.bob])
    night.deny("attach_files")
    reply = await stats(night, player=night.alice)
    assert "Rank 1 of 2" in text(reply) and not reply.response.attachments


async def test_going_back_from_a_card_drops_its_picture(night, history):
    await history.beat([night.alice], [night.bob])
    reply = await stats(night, player=night.alice)
    await night.alice.click(reply.response, label="Leaderboard")
    assert "leaderboard" in text(reply) and not reply.response.attachments


async def test_whoever_opts_out_is_seen_by_nobody_else(night, history):
    await history.beat([night.alice], [night.bob])
    await set_opted_out(night.bot.database, night.alice.id, out=True)
    board = await stats(night)
    assert "🥇 Bob" in text(board) and "Alice" not in text(board)
    assert "private" in text(await stats(night, night.bob, player=night.alice))
    assert "Alice" not in text(await night.bob.slash(night.channel, "matches"))
    pressed = await night.alice.click(board.response, label="My card")
    for own in (pressed, await stats(night, player=night.alice)):
        assert own.ephemeral and "Not listed" in text(own)


async def test_names_stay_text(night, history):
    sly = night.guild.add_member(night.env.create_user("sly"), nick="**@everyone** [a](b)")
    await history.beat([sly], [night.bob])
    for reply in (await stats(night), await stats(night, player=sly)):
        assert "@everyone" not in text(reply) and "\\[a]" in text(reply)
