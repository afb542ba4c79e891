"""Forged controls, lost permissions, a server that goes, and a database that will not write."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from simcord.actors import _component_interaction
from simcord.components import walk_components

from bot.delivery.rate_limiter import BURST, Priority, RateLimiter
from simulators.night import buttons, text
from simulators.scripted_players import settle


async def forge(who, message, custom_id):
    stored = who._env.backend.get_message(message.channel.id, message.id)
    return await _component_interaction(who, stored, {"custom_id": custom_id, "component_type": 2})


async def test_forged_and_replayed_controls_change_nothing(night):
    await night.start_with_four_people()
    await night.clue()
    first, second = night.hidden(night.view.team)[:2]
    old_tap = buttons(night.board)[second.upper()]["custom_id"]
    await night.guess(first)
    before, prefix = night.match.sequence, f"gn:{night.session.id}:{night.match.phase}"
    verbs = [verb for verb in night.bot.router.handlers["codenames"] if not verb.startswith("seat")]
    forgeries = ["gn", "gn:999:0:tap:1", old_tap, f"{prefix}:tap:99", f"{prefix}:nope:"]
    for custom_id in forgeries:
        assert (await forge(night.operative, night.board, custom_id)).ephemeral
    for verb in [*verbs, *night.bot.panels]:
        for argument in ("", "x", "9" * 30):
            reply = await forge(night.eve, night.board, f"{prefix}:{verb}:{argument}")
            assert "Assassin" not in text(reply)
    assert night.match.sequence == before


async def test_a_control_from_another_server_is_refused(night):
    await night.start_with_four_people()
    key = buttons(night.board)["Key"]["custom_id"]
    elsewhere = night.env.create_guild("Elsewhere")
    bob = elsewhere.add_member(night.bob.user)
    lobby = await bob.slash(elsewhere.create_text_channel("general"), "codenames start")
    for custom_id in (key, f"gn:0:0:rematch:{night.session.id}"):
        assert "no longer works" in text(await forge(bob, lobby.response.message, custom_id))


async def test_play_goes_on_by_button_when_posting_is_forbidden(night):
    await night.start_with_four_people()
    night.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await night.clue()
    await night.guess(night.hidden("assassin")[0])
    assert night.match.outcome and not night.bot.registry.sessions
    assert len(await night.bot.database.run("SELECT * FROM results")) == 4


async def test_being_removed_from_a_server_ends_its_matches(night):
    await night.start_with_four_people()
    await night.bot.get_guild(night.guild.id).leave()
    await night.env.settle()
    assert not night.bot.registry.sessions and not await night.bot.match_log.open_matches()


@pytest.mark.parametrize("fault", ["locked", "full"])
async def test_a_move_that_cannot_be_saved_is_refused_and_can_be_made_again(night, caplog, fault):
    await night.start_with_four_people()
    database, before = night.bot.database, night.match.sequence
    with closing(sqlite3.connect(night.bot.settings.database_path)) as other:
        if fault == "locked":
            await database.run("PRAGMA busy_timeout = 10")
            other.execute("BEGIN IMMEDIATE")
        else:
            grow = "INSERT INTO synced_commands VALUES (0, zeroblob(1000000))"
            await database.run(f"CREATE TRIGGER big AFTER INSERT ON entries BEGIN {grow}; END")
            await database.run("PRAGMA max_page_count = 1")
        assert "couldn't save" in text(await night.clue())
    assert night.match.sequence == before and fault in caplog.text
    caplog.clear()
    await database.run("DROP TRIGGER IF EXISTS big")
    await night.clue()
    await night.restart()
    assert night.match.sequence == before + 1


async def test_no_request_can_ping_anyone_but_those_who_are_due(night):
    mallory = night.guild.add_member(night.env.create_user("m"), nick="@everyone <@&1>")
    await night.open(host=mallory)
    await mallory.click(night.lobby, label="Start")
    await night.guess(night.hidden("assassin")[0], mallory)
    bodies = [request.json for request in night.env.http_requests if isinstance(request.json, dict)]
    for body in (body.get("data", body) for body in bodies):
        if body.get("content") or body.get("components"):
            parts = [body, *walk_components(body.get("components") or [])]
            assert not any("@everyone" in (part.get("content") or "") for part in parts)
            assert body["allowed_mentions"] in ({"parse": []}, {"parse": [], "users": [mallory.id]})


async def test_under_pressure_play_goes_before_talk_and_stale_talk_is_dropped(monkeypatch):
    rate_limiter = RateLimiter(per_second=0.001)
    assert all([await rate_limiter.acquire() for _ in range(BURST)])
    talk, play = (
        asyncio.create_task(rate_limiter.acquire(priority))
        for priority in (Priority.TALK, Priority.PLAY)
    )
    await settle()
    assert rate_limiter.congested and not play.done()
    rate_limiter._release(rate_limiter._timer.when())
    assert await play and not talk.done()
    talk.cancel()

    monkeypatch.setattr("bot.delivery.rate_limiter.TALK_PATIENCE", 0)
    assert not await rate_limiter.acquire(Priority.TALK)
