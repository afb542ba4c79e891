from statistics import fmean

import pytest

from benchmarks.redblue import play, seated, shares
from benchmarks.redblue_partners import PARTNERS
from games.core import Level
from games.redblue.patterns import PATTERNS
from games.redblue.rules import MAX_REASON_WORDS
from games.redblue.setup import RedBlueOptions
from games.redblue.thoughts import REMARKS
from players.redblue.builtin.beliefs import believe
from players.redblue.builtin.partner_kinds import PRIORS
from players.redblue.builtin.strategy import choose
from players.redblue.builtin.value_tables import FAMILY

SEEDS = range(500, 506)
CLASSIC = RedBlueOptions(pattern="classic")


@pytest.mark.parametrize("name", PATTERNS)
def test_two_players_find_any_pattern_and_keep_to_it(name):
    game = play([choose, choose], RedBlueOptions(pattern=name), seed=500)
    assert game.longest_run >= 15
    assert len(game.reasons) == 60


def test_a_seed_gives_one_game_and_seeds_give_different_ones():
    games = [play([choose, choose], CLASSIC, seed).rounds for seed in (*SEEDS, *SEEDS)]
    assert games[: len(SEEDS)] == games[len(SEEDS) :] and len(set(games)) > 1


@pytest.mark.parametrize(
    ("partner", "pattern", "least", "remark"),
    [
        ("stubborn alternator", "swap", 75, "Following"),
        ("copycat of colours", "swap", 75, "Leading"),
        ("win-stay-lose-shift on colours", "classic", 40, "Steering"),
    ],
)
def test_it_leads_or_follows_as_its_partner_needs(partner, pattern, least, remark):
    options, mover = RedBlueOptions(pattern=pattern), seated(PARTNERS[partner])
    assert fmean(shares(mover, options, SEEDS)) >= least
    reasons = [
        reason.text for seed in SEEDS for reason in play([choose, mover], options, seed).reasons
    ]
    assert any(remark in reason for reason in reasons)


@pytest.mark.parametrize("name", PATTERNS)
def test_the_true_pattern_is_never_ruled_out(name):
    wanderer = seated(PARTNERS["learner with 10% slips"])
    rounds = play([wanderer, wanderer], RedBlueOptions(pattern=name), seed=501).rounds
    weights = believe(rounds, seat=1, memory=30, foresight=3).weights
    assert weights.sum() == pytest.approx(1)
    assert weights[:, FAMILY.index(PATTERNS[name])].sum() > 0.2


def test_easy_plays_worse_than_normal():
    easy, normal = (
        fmean(shares(choose, RedBlueOptions(level=level), range(500, 512)))
        for level in (Level.EASY, Level.NORMAL)
    )
    assert easy + 10 < normal


def test_the_longest_reason_fits_and_the_priors_add_up():
    gist = max(len(str(pattern.gist).split()) for pattern in FAMILY)
    remark = max(len(str(remark).split()) for remark in REMARKS.values())
    framing = 4  # Trying "…" (16 rules fit).
    assert gist + remark + framing <= MAX_REASON_WORDS
    assert sum(PRIORS) == pytest.approx(1)
