"""Kills the bot with SIGKILL at random moments in play, and checks what is left each time.

python -m benchmarks.kills [--kills 200]
"""

import argparse
import asyncio
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from games.codenames.actions import GuessWord
from games.codenames.rules import CODENAMES
from games.redblue.rules import REDBLUE, Choose
from games.taboo.rules import TABOO
from matches.credit import scorecard
from matches.entries import Played, parse_entry
from matches.state import MatchState
from simulators.loopback_discord.people import Group, Tally
from simulators.loopback_discord.process import FULL_SPEED, run_bot, until
from simulators.loopback_discord.server import loopback_discord

TABLES = ("codenames", "redblue", "codenames", "taboo") * 2
GAMES = {game.name: game for game in (CODENAMES, REDBLUE, TABOO)}


def logged_moves(database: sqlite3.Connection) -> Counter[tuple[int, int, int]]:
    """Replays every match, and counts guesses and choices by match, phase and person."""
    moves: Counter[tuple[int, int, int]] = Counter()
    for match_id, name in database.execute("SELECT id, game FROM matches").fetchall():
        state = MatchState.replay(GAMES[name])
        lines = "SELECT at, entry FROM entries WHERE match_id = ? ORDER BY sequence"
        for at, stored in database.execute(lines, (match_id,)):
            entry = parse_entry(state.game, stored)
            if isinstance(entry, Played) and isinstance(entry.action, GuessWord | Choose):
                assert state.game_state is not None
                moves[
                    match_id, state.game_state.phase, getattr(state.seating[entry.seat], "id", 0)
                ] += 1
            state, _ = state.after(entry, at)
        cards = database.execute("SELECT count(*) FROM scorecards WHERE match_id = ?", (match_id,))
        assert cards.fetchone()[0] == bool(scorecard(state)), match_id
    return moves


async def main(kills: int, folder: Path) -> None:
    rng, tally = Random(0), Tally()
    async with loopback_discord(channels=len(TABLES), limits=False) as discord:
        pairs = zip(discord.guild_of, TABLES, strict=True)
        groups = [Group(discord, channel, game, tally, pace=0.02) for channel, game in pairs]
        for _ in range(kills):
            async with run_bot(discord, folder, **FULL_SPEED) as process:
                playing = [asyncio.create_task(group.play_for_ever()) for group in groups]
                await asyncio.sleep(rng.uniform(0.05, 1.2))
                process.kill()
                await process.wait()
                await asyncio.sleep(0.05)
                for task in playing:
                    task.cancel()
        async with run_bot(discord, folder, **FULL_SPEED):
            before, finished = tally.finished.total(), [Tally() for _ in groups]
            for group, own in zip(groups, finished, strict=True):
                group.tally = own
            playing = [asyncio.create_task(group.play_for_ever()) for group in groups]
            # Taboo's turns take real minutes, so of its tables we ask only for an answer.
            await until(
                lambda: all(
                    g.tally.waits if g.game == "taboo" else g.tally.finished for g in groups
                ),
                180,
            )
            for task in playing:
                task.cancel()
    with closing(sqlite3.connect(folder / "gamenight.db")) as database:
        (integrity,) = database.execute("PRAGMA integrity_check").fetchone()
        logged = logged_moves(database)
    print(f"{kills} kills; {before} matches finished across them; database {integrity}")
    print(f"{len(tally.moves)} acknowledged guesses and choices")
    print(f"lost: {sum(not logged[move] for move in tally.moves)}")
    twice = len(tally.moves) - len(set(tally.moves)) + sum(logged[m] > 1 for m in tally.moves)
    print(f"counted twice: {twice}")
    print(f"errors logged: {(folder / 'log').read_text().count('ERROR')}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    with TemporaryDirectory() as scratch:
        asyncio.run(main(parser.parse_args().kills, Path(scratch)))
