"""Every released database opens whole. Add a dump for each new format, and never edit one."""

import sqlite3
from contextlib import aclosing, closing
from pathlib import Path

import pytest

from cogs.codenames.daily_try import DailyTry
from games.codenames.setup import CodenamesSetup
from matches.state import MatchState
from storage.daily import DailyStore, TryKey
from storage.database import Database
from storage.match_log import MatchLog
from storage.server_settings import load_settings
from tests.game_samples import SAMPLES

DUMPS = sorted(Path(__file__).with_name("fixtures").glob("format_*.sql"))
GAMES = {sample.game.name: sample.game for sample in SAMPLES}


def row_counts(path):
    with closing(sqlite3.connect(path)) as connection:
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        count = "SELECT count(*) FROM {}".format
        return {name: connection.execute(count(name)).fetchone() for (name,) in tables}


async def test_the_current_format_has_a_dump(database):
    ((version,),) = await database.run("PRAGMA user_version")
    assert f"format_{version}.sql" in [dump.name for dump in DUMPS]


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
async def test_a_stored_format_opens_and_its_matches_replay(dump, tmp_path):
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    before = row_counts(path)
    async with aclosing(await Database.open(path)) as database:
        log, daily = MatchLog(database), DailyStore(database)
        for match_id, game, ended in await database.run("SELECT id, game, ended_at FROM matches"):
            state = MatchState.replay(GAMES[game], await log.lines(match_id))
            assert state.game_state and bool(state.outcome) == bool(ended)
        ((*key, score),) = await database.run(
            "SELECT guild_id, day, person_id, score FROM daily_tries"
        )
        attempt = await DailyTry.open(daily, TryKey(*key), make_player=None)
        assert attempt.view.outcome.scores == {"red": score}
        assert (
            CodenamesSetup.model_validate_json(await daily.board(*key[:2])).key == attempt.view.key
        )
        assert (await load_settings(database, key[0])).single_tap
    assert before.items() <= row_counts(path).items()
