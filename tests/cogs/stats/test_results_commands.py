"""Recaps, and what moderators may do with results."""

import csv
from io import BytesIO, StringIO
from zipfile import ZipFile

import discord
import pytest

from cogs import downloads
from simulators.history import NORMAL_BOT, History, team
from simulators.night import buttons, text
from storage.personal_data import set_opted_out


@pytest.fixture
def history(night):
    return History.of(night)


def moderator_of(night, guild):
    role = guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    return guild.add_member(night.env.create_user("Mo"), roles=[role])


async def play_a_match(night):
    await night.start_with_four_people()
    await night.clue(word="zeppelin")
    await night.guess(night.hidden("assassin")[0])


async def recap(night, who, channel):
    listing = await who.slash(channel, "matches")
    return await night.choose(who, listing.response, "recap", str(night.session.id))


def said(reply):
    return "\n".join(map(text, filter(None, [reply.response, *reply.followups])))


async def exported(night, manager):
    reply = await manager.slash(night.channel, "results export")
    (sheet,) = reply.response.attachments
    assert reply.ephemeral
    return await sheet.read()


async def test_a_recap_opens_again_after_a_restart(night):
    await play_a_match(night)
    session, ending = night.session, text(night.channel.last_message)
    await night.restart()
    night.session = session
    reply = await recap(night, night.eve, night.channel)
    assert reply.ephemeral and said(reply).endswith(ending) and "ZEPPELIN" in ending
    elsewhere = await recap(night, night.eve, night.guild.create_text_channel("lounge"))
    assert ending in said(elsewhere) and "Rematch" not in buttons(elsewhere.response)


async def test_a_private_channels_recap_is_for_those_who_could_see_it(night):
    lounge = night.channel
    overwrite = discord.PermissionOverwrite(view_channel=False)
    night.channel = night.guild.create_text_channel("den", overwrites={night.eve: overwrite})
    await play_a_match(night)
    assert "can't see" in said(await recap(night, night.eve, lounge))
    assert "ZEPPELIN" in said(await recap(night, night.bob, lounge))


async def test_recent_matches_are_paged_newest_first(night, history):
    await history.beat([night.cara], [night.dan], days_ago=31)
    last = await history.beat([night.alice], [night.bob], times=11)
    reply = await night.eve.slash(night.channel, "matches")
    assert text(reply).count("Alice beat Bob") == 10
    assert f"No. {last} " in text(reply).splitlines()[2]
    await night.eve.click(reply.response, label="Older")
    assert text(reply).count(" beat ") == 1 and buttons(reply.response)["Older"]["disabled"]


async def test_recent_matches_fit_with_the_longest_names(night, history):
    results = [*team("red", range(1, 7), won=True), *team("blue", range(7, 13), won=False)]
    for _ in range(10):
        await history.add([result._replace(name="_" * 32) for result in results])
    assert text(await night.eve.slash(night.channel, "matches")).count(" beat ") == 10


async def test_the_export_holds_no_formula_and_no_hidden_person(night, history, manager):
    names = ["=1+1", " @SUM(A1)", "-2", "a;=cmd|x", "Zoë 李"]
    winners = team("red", range(1, 6), won=True)
    winners = [result._replace(name=name) for result, name in zip(winners, names, strict=True)]
    await history.add([*winners, *team("blue", [night.bob, NORMAL_BOT], won=False)])
    await History(night.bot.database, guild_id=9).beat([77], [78])
    await set_opted_out(night.bot.database, night.bob.id, out=True)
    rows = list(csv.DictReader(StringIO((await exported(night, manager)).decode("utf-8-sig"))))
    safe = ["'=1+1", "'@SUM(A1)", "'-2", "a;'=cmd|x", "Zoë 李", "Hidden player", "Hoot"]
    assert [row["player"] for row in rows] == safe
    assert [row["discord_id"] for row in rows] == [*"12345", "", ""]
    assert (rows[-1]["model"], rows[-1]["level"], rows[-1]["won"]) == ("local", "normal", "0")


async def test_a_big_export_is_zipped(night, history, manager, monkeypatch):
    await history.beat([night.alice], [night.bob], times=15)
    monkeypatch.setattr(downloads, "UPLOAD_LIMIT", 1000)
    assert ZipFile(BytesIO(await exported(night, manager))).read("results.csv").count(b"\n") == 31


async def test_voiding_asks_first(night, history, manager):
    match = await history.beat([night.alice], [night.bob])
    question = await manager.slash(night.channel, "results void", match=match)
    assert "Alice beat Bob" in text(question)
    await manager.click(question.response, label="Cancel")
    assert await history.order() != []
    question = await manager.slash(night.channel, "results void", match=match)
    await manager.click(question.response, label="Void it")
    assert "is void" in text(question) and await history.order() == []
    assert "no result" in text(await manager.slash(night.channel, "results void", match=match))


async def test_another_servers_match_cannot_be_voided(night, history):
    match = await history.beat([night.alice], [night.bob])
    elsewhere = night.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("general")
    reply = await moderator_of(night, elsewhere).slash(channel, "results void", match=match)
    assert "no result" in text(reply)


async def test_a_new_season_starts_once_and_keeps_all_time(night, history, manager):
    await history.beat([night.alice], [night.bob])
    first, second = [await manager.slash(night.channel, "results new-season") for _ in range(2)]
    assert await history.order() != []
    await manager.click(first.response, label="Start season 2")
    assert "already started" in said(await manager.click(second.response, label="Start season 2"))
    board = text(await manager.slash(night.channel, "stats"))
    assert "Season 2" in board and "Nobody has finished" in board
    assert "🥇 Alice" in text(await manager.slash(night.channel, "stats", period="all"))


async def test_manage_server_is_checked_again_at_the_press(night, history, manager):
    match = await history.beat([night.alice], [night.bob])
    questions = {
        "Void it": await manager.slash(night.channel, "results void", match=match),
        "Start season 2": await manager.slash(night.channel, "results new-season"),
    }
    night.guild.remove_member(manager)
    demoted = night.guild.add_member(manager.user)
    for label, question in questions.items():
        assert "Manage Server" in text(await demoted.click(question.response, label=label))
    assert await history.order() != []


async def test_opening_the_command_to_everyone_does_not_open_the_results(night):
    (group,) = (c for c in await night.bot.tree.fetch_commands() if c.name == "results")
    night.guild.set_command_permissions(group, {night.guild.default_role: True})
    for command, options in (("export", {}), ("void", {"match": 1}), ("new-season", {})):
        reply = await night.eve.slash(night.channel, f"results {command}", **options)
        assert "Manage Server" in text(reply)
