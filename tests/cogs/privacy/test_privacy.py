"""Export, erasing, opting out and deletion, checked against the database's own bytes."""

import asyncio
import json

import pytest

from bot.shards import Shards
from cogs.privacy import service
from games.seats import ERASED_NAME, HIDDEN_NAME, people_in
from simulators.history import DAY, History
from simulators.night import buttons, text
from simulators.taboo_night import TabooNight
from storage.daily import DailyStore, TryKey
from storage.retention import KEPT_FOR, tables_with
from storage.usage import Usage

CLUE = "zeppelin"


async def play_a_match(night):
    """Returns the spymaster who typed `CLUE`."""
    await night.start_with_four_people()
    spymaster = night.spymaster
    await night.clue(word=CLUE)
    await night.guess(night.hidden(night.view.team)[0])
    await night.guess(night.hidden("assassin")[0])
    return spymaster


async def press(night, who, *labels):
    panel = await who.slash(night.channel, "privacy")
    assert panel.ephemeral
    for label in labels:
        reply = await who.click(panel.response, label=label)
    return panel, reply


async def erase(night, who):
    panel, _ = await press(night, who, "Erase…", "Erase my data")
    return text(panel)


def on_disk(night):
    files = night.bot.settings.data_dir.glob("gamenight.db*")
    return b"".join(file.read_bytes() for file in files).lower()


def traces(night, who, *words):
    marks = [str(who.id).encode(), who.id.to_bytes(8), f'"{who.name}"'.lower().encode()]
    return [mark for mark in (*marks, *map(str.encode, words)) if mark in on_disk(night)]


async def wait(night, seconds):
    """Days pass, and the hourly clearing out comes round."""
    now = night.bot.clock.now
    night.bot.clock.now = lambda: now() + seconds
    await night.bot.get_cog("PrivacyCog").service.delete_expired()


async def tables_holding(night, guild_id):
    run, tables = night.bot.database.run, await tables_with(night.bot.database, "guild_id")
    return [t for t in tables if await run(f"SELECT 1 FROM {t} WHERE guild_id = ?", guild_id)]


async def test_every_table_is_reached_when_a_server_or_person_goes(database):
    tables = {n for (n,) in await database.run("SELECT name FROM sqlite_schema WHERE type='table'")}
    reached = set(await tables_with(database, "guild_id"))
    for table in tables:
        keys = await database.run("SELECT * FROM pragma_foreign_key_list(?)", table)
        if any(key["table"] in reached and key["on_delete"] == "CASCADE" for key in keys):
            reached.add(table)
    assert tables - reached == {"opt_outs", "synced_commands", "sqlite_sequence"}
    for table in tables:
        for (column,) in await database.run("SELECT name FROM pragma_table_info(?)", table):
            # Erasing finds a person under `person_id`, and under no other name.
            is_a_person = column.endswith("_by") or column.startswith(("user", "author", "owner"))
            assert not is_a_person and (column != "host_id" or table == "matches"), (table, column)


@pytest.mark.parametrize("bot_settings", [{"models": ("groq/one", "groq/two", "xai/three")}])
async def test_the_panel_names_the_providers(night):
    assert "(groq, xai)" in text(await night.alice.slash(night.channel, "privacy"))


async def test_opting_out_and_back_in(night):
    history = History.of(night)
    await history.beat([night.alice], [night.bob])
    panel, _ = await press(night, night.alice, "Hide me")
    assert await history.order() == [night.bob.id] and "hidden" in text(panel)
    await night.alice.click(panel.response, label="Show me")
    assert await history.order() == [night.alice.id, night.bob.id]


async def test_an_export_holds_ones_own_data_and_no_secret(night):
    who = await play_a_match(night)
    await DailyStore(night.bot.database).save(TryKey(1, 1, who.id), "", "the key", None, False)
    _, reply = await press(night, who, "Download")
    raw = await reply.response.attachments[0].read()
    data = json.loads(raw)
    assert reply.response.ephemeral
    assert [move["word"] for move in data["matches"][0]["your_moves"]] == [CLUE]
    assert data["results"][0]["tallies"] == {"clues": 1, "words_found": 1}
    assert data["standings"] and data["daily_tries"] and b"the key" not in raw
    others = [person for person in people_in(night.match.seating).values() if person.id != who.id]
    assert not any(str(p.id).encode() in raw or p.name.encode() in raw for p in others)


async def test_erasing_asks_first(night):
    who = await play_a_match(night)
    panel, _ = await press(night, who, "Erase…", "Cancel")
    assert "Your data" in text(panel) and len(traces(night, who, CLUE)) == 4


async def test_erasing_leaves_no_trace_and_other_people_whole(night):
    who = await play_a_match(night)
    await press(night, who, "Hide me")
    await DailyStore(night.bot.database).save(TryKey(1, 1, who.id), "", "log", 7, True)
    others = "SELECT * FROM {} WHERE person_id >= 0 AND person_id != ?"

    async def other_people():
        run = night.bot.database.run
        return [
            [*map(tuple, await run(others.format(t), who.id))] for t in ("results", "standings")
        ]

    before = await other_people()
    assert await erase(night, who) == "Your data is erased."
    assert traces(night, who, CLUE) == [] and await other_people() == before
    listing = await night.eve.slash(night.channel, "matches")
    assert ERASED_NAME in text(listing)
    recap = await night.choose(night.eve, listing.response, "recap", str(night.session.id))
    assert "ERASED" in text(recap.response) and "wins!" in text(recap.response)


async def test_a_rematch_does_not_seat_the_erased(night):
    await play_a_match(night)
    await erase(night, night.alice)
    assert traces(night, night.alice) == []
    await night.bob.click(night.channel.history()[-1], label="Rematch")
    night.find_session()
    assert sorted(who.name for who in night.match.seating.values()) == ["Bob", "Cara", "Dan"]


@pytest.mark.parametrize("restart", [False, True])
async def test_someone_in_an_open_match_is_erased_when_it_ends(night, restart):
    await night.start_with_four_people()
    who = night.spymaster
    await night.clue(word=CLUE)
    assert "as soon as it ends" in await erase(night, who)
    if restart:
        await night.restart()
    await night.guess(night.hidden("assassin")[0])
    assert traces(night, who, CLUE) == []
    assert len(await History.of(night).order()) == 3


async def test_someone_who_only_sat_in_a_lobby_is_erased(night):
    await play_a_match(night)
    await night.open()
    await night.eve.click(night.lobby, label="Blue spymaster")
    await night.eve.click(night.lobby, label="Leave")
    await night.alice.slash(night.channel, "codenames stop")
    assert traces(night, night.eve)
    await erase(night, night.eve)
    assert traces(night, night.eve) == []


async def test_a_log_that_cannot_be_rewritten_is_deleted(night, monkeypatch):
    who = await play_a_match(night)
    monkeypatch.setattr(service, "without_person", lambda *_: int("unreadable"))
    await erase(night, who)
    assert traces(night, who, CLUE) == [] and len(await History.of(night).order()) == 3


async def test_typed_text_goes_with_the_recap_and_results_stay(night):
    who = await play_a_match(night)
    ending = night.channel.last_message
    await wait(night, KEPT_FOR - DAY)
    assert CLUE.encode() in on_disk(night)
    await wait(night, DAY)
    assert CLUE.encode() not in on_disk(night)
    assert "Rank 3 of 4" in text(await who.slash(night.channel, "stats", player=who))
    assert "Rematch" in buttons(ending)
    assert "no longer works" in text(await who.click(ending, label="Rematch"))


async def test_a_server_is_deleted_thirty_days_after_removal(night):
    await play_a_match(night)
    await night.open()
    staying = night.env.create_guild("Staying")
    await History(night.bot.database, staying.id, night.bot.clock.now()).beat([1], [2])
    night.env.backend.remove_guild(night.guild.id)
    await night.env.settle()
    await wait(night, KEPT_FOR - DAY)
    assert {"results", "standings", "seen_words"} <= {*await tables_holding(night, night.guild.id)}
    await wait(night, DAY)
    assert await tables_holding(night, night.guild.id) == [] and traces(night, night.bob) == []
    assert "standings" in await tables_holding(night, staying.id)


async def test_removals_and_returns_while_offline_count(night):
    gone, run = 404, night.bot.database.run
    for guild_id in (gone, night.guild.id):
        await History(night.bot.database, guild_id, night.bot.clock.now()).beat([1], [2])
    await run("INSERT INTO removals VALUES (?, 0)", night.guild.id)
    await night.restart()
    assert [guild_id for guild_id, _ in await run("SELECT * FROM removals")] == [gone]
    await wait(night, KEPT_FOR)
    assert await tables_holding(night, gone) == []
    assert "results" in await tables_holding(night, night.guild.id)


async def test_another_shards_server_is_not_taken_for_removed(night):
    elsewhere, run = 1 << 22, night.bot.database.run
    await History(night.bot.database, elsewhere, night.bot.clock.now()).beat([1], [2])
    night.bot.settings = night.bot.settings.model_copy(update={"shards": Shards(range(1), 2)})
    await night.bot.get_cog("PrivacyCog").service.catch_up_on_removals()
    assert await run("SELECT * FROM removals") == []
    await run("INSERT INTO removals VALUES (?, 0)", elsewhere)
    await wait(night, KEPT_FOR)
    assert "results" in await tables_holding(night, elsewhere)


async def test_two_people_erased_at_once_are_both_gone(night):
    await play_a_match(night)
    erase_one = night.bot.get_cog("PrivacyCog").service.erase
    await asyncio.gather(erase_one(night.alice.id), erase_one(night.bob.id))
    assert traces(night, night.alice) == traces(night, night.bob) == []
    assert traces(night, night.cara)


async def test_being_invited_back_calls_off_the_deletion(night):
    await night.bot.database.run("INSERT INTO removals VALUES (?, 0)", 123456789012345678)
    night.env.create_guild("Back again", id=123456789012345678)
    await night.env.settle()
    assert await night.bot.database.run("SELECT * FROM removals") == []


@pytest.mark.parametrize("roster", [None])
async def test_a_word_typed_into_taboo_card_is_exported_and_erased(night):
    taboo = TabooNight(night)
    made = await night.alice.slash(night.channel, "taboo card", word="Harpsichord")
    await night.alice.click(made.followups[0] if made.followups else made.response, label="Play it")
    night.find_session()
    await taboo.begin()
    await taboo.clue()
    await taboo.guess(night.bob, "harpsichord")
    await taboo.run_out()
    _, reply = await press(night, night.alice, "Download")
    (match,) = json.loads(await reply.response.attachments[0].read())["matches"]
    assert match["your_cards"] == ["harpsichord"]
    await erase(night, night.bob)
    assert traces(night, night.bob, "harpsichord") == [b"harpsichord"]
    await erase(night, night.alice)
    assert traces(night, night.alice, "harpsichord") == []


async def test_a_recap_does_not_name_someone_who_is_hidden(night):
    await play_a_match(night)
    outcome, seating = night.match.outcome, night.match.seating
    names = [who.name for seat, who in seating.items() if seat.team in outcome.winners]
    hidden = getattr(night, names[0].lower())

    async def recap():
        listing = await night.eve.slash(night.channel, "matches")
        reply = await night.choose(night.eve, listing.response, "recap", str(night.session.id))
        return reply.response

    panel, _ = await press(night, hidden, "Hide me")
    page = await recap()
    assert names[0] not in text(page) and "Rematch" not in buttons(page)
    assert HIDDEN_NAME in text(page) and names[1] in text(page)
    await hidden.click(panel.response, label="Show me")
    assert names[0] in text(await recap())


async def test_model_calls_are_deleted_after_thirty_days(night):
    usage, now, cap = Usage(night.bot.database), night.bot.clock.now(), (9, 9, 9)
    for at in (now, now + DAY):
        await usage.reserve((0, 0, None, "model"), at, (1, 1, 0), cap, cap)
    await wait(night, KEPT_FOR)
    assert [at for (at,) in await night.bot.database.run("SELECT at FROM model_calls")] == [
        now + DAY
    ]
