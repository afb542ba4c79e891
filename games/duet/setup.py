"""Duet's options and its two-sided key."""

from collections.abc import Set
from random import Random
from typing import Literal

from pydantic import Field

from games.codenames.setup import MOON, SUN, CardKind, CodenamesOptions, CodenamesSetup, draw_words
from games.packs import Pack, load_pack

SIDES = (SUN, MOON)
AGENTS, AGENTS_A_SIDE, USUAL_TURNS = 15, 9, 9
_KINDS = (CardKind.AGENT, CardKind.BYSTANDER, CardKind.ASSASSIN)
_OVERLAP = ((3, 5, 1), (5, 7, 1), (1, 1, 1))
"""How many words are of each kind for the sun (rows) and for the moon (columns)."""


class DuetOptions(CodenamesOptions):
    """What a host chooses for a Duet match."""

    mode: Literal["duet"] = "duet"  # type: ignore[assignment]
    """Duet has no modes. Stored matches hold this value, which Codenames itself refuses."""
    turns: int = Field(default=USUAL_TURNS, ge=USUAL_TURNS, le=11)


class DuetSetup(CodenamesSetup):
    """A dealt Duet board with its two keys. `key` is Sun's, and `moon_key` is Moon's."""

    moon_key: dict[str, CardKind]

    def key_of(self, side: str) -> dict[str, CardKind]:
        return self.key if side == SUN else self.moon_key


def deal(
    options: CodenamesOptions, rng: Random, seen: Set[str] = frozenset(), pack: Pack | None = None
) -> DuetSetup:
    pack = pack or load_pack(options.pack)
    pairs = [
        (sun, moon)
        for sun, row in zip(_KINDS, _OVERLAP, strict=True)
        for moon, count in zip(_KINDS, row, strict=True)
        for _ in range(count)
    ]
    rng.shuffle(pairs)
    cards = dict(zip(draw_words(pack, rng, seen), pairs, strict=True))
    return DuetSetup(
        language=pack.language,
        first=rng.choice(SIDES),
        key={word: sun for word, (sun, _) in cards.items()},
        moon_key={word: moon for word, (_, moon) in cards.items()},
    )
