"""Every game's matches reach the leaderboard, a card and a recap, and can lose a player."""

import pytest

from games.scoring import RankingMethod
from matches.credit import scorecard
from matches.redaction import without_person
from matches.state import MatchState
from simulators.night import text
from tests.test_every_game import every_game, random_play


def a_match_with_tallies(sample):
    """Its log, and someone who is credited in it."""
    for seed in range(100):
        steps = list(random_play(sample, seed))
        card = scorecard(steps[-1][2])
        for result in card.results if card else ():
            if result.entrant.person_id and any(result.tallies.values()):
                return [line for _, line, _, _ in steps if line], result.entrant.person_id
    pytest.fail(f"{sample.game.title} tallies nothing.")


@every_game
async def test_a_match_is_ranked_tallied_recapped_and_erased(night, sample):
    game, alice, log = sample.game, night.alice, night.bot.match_log
    lines, person_id = a_match_with_tallies(sample)
    *earlier, last = lines = without_person(game, lines, person_id, alias=alice.id)
    card = scorecard(MatchState.replay(game, lines))
    row = await log.create(game.name, game.rules_version, night.guild.id, night.channel.id, 0)
    for line in earlier:
        await log.append(row.id, line)
    await log.conclude(row.id, last, card, night.bot.clock.now())
    await log.close(row.id)

    board = text(await alice.slash(night.channel, "stats"))
    assert f"{card.board.title} leaderboard" in board and "🥇 Alice" in board
    own = text(await alice.slash(night.channel, "stats", player=alice)).replace("\u00a0", " ")
    assert card.board.ranking is RankingMethod.SKILL or len({r.side for r in card.results}) == 1
    assert any(str(measure.label) in own for measure in card.board.measures)

    assert await night.bot.get_cog("PrivacyCog").service.erase(alice.id)
    assert str(alice.id) not in "".join(line.entry for line in await log.lines(row.id))
    listing = await night.bob.slash(night.channel, "matches")
    recap = await night.choose(night.bob, listing.response, "recap", str(row.id))
    assert text(recap).startswith("#")
