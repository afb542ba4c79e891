"""Which awards a night's feats have earned, and for whom."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import chain, zip_longest
from typing import NamedTuple

from bot.session.awards import Award, Best
from bot.session.discord_game import AnyDiscordGame
from storage.nights import NightFeat
from translations import listed

MOST_AWARDS = 6
MOST_HOLDERS = 2


class Earned(NamedTuple):
    """An award, who holds it, and what for, as plain text."""

    award: Award
    holders: Sequence[int]
    detail: str


def earned(
    games: Iterable[AnyDiscordGame], feats: Sequence[NightFeat], hidden: Set[int] = frozenset()
) -> list[Earned]:
    """The games take turns, so that each one that was played has its first awards shown.

    An award that only `hidden` people hold is left out, since it may quote their clue.
    """
    in_turn = chain.from_iterable(zip_longest(*(game.awards for game in games)))
    awards = dict.fromkeys(award for award in in_turn if award)
    won = (won for award in awards for won in _winner(award, feats))
    return [it for it in won if not hidden >= set(it.holders)][:MOST_AWARDS]


def _winner(award: Award, every_feat: Sequence[NightFeat]) -> Iterator[Earned]:
    feats = [feat for feat in every_feat if feat.award == award.key]
    if award.best is Best.TOTAL:
        totals = Counter[int]()
        for feat in feats:
            totals[feat.person_id] += int(feat.amount)
        feats = [NightFeat(id_, award.key, total, ()) for id_, total in totals.items()]
    sign = -1 if award.best is Best.LOWEST else 1
    best = max(feats, key=lambda feat: sign * feat.amount, default=None)
    if best is None or sign * best.amount < sign * award.bar:
        return
    # Of two different clues that did equally well, the earlier keeps the award.
    equals = (feat for feat in feats if (feat.amount, feat.words) == (best.amount, best.words))
    holders = list(dict.fromkeys(feat.person_id for feat in equals))
    if len(holders) <= MOST_HOLDERS:
        first, *rest = best.words or [""]
        detail = award.detail.format(
            count=max(1, round(best.amount)), first=first, rest=listed(rest)
        )
        yield Earned(award, holders, detail)
