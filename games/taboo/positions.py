"""Views of bare positions, for asking a player about a card that no match has dealt."""

from collections.abc import Sequence
from dataclasses import replace

from games.seats import Bot, Seat
from games.taboo.cards import Card
from games.taboo.rules import TABOO
from games.taboo.setup import PARTY, PLAYER, Setup, TabooOptions
from games.taboo.view import Remark, Stage, TabooView

_CLUER, _GUESSER = Seat(PARTY, PLAYER, 0), Seat(PARTY, PLAYER, 1)


def position(
    card: Card | None, clues: Sequence[str], wrong: Sequence[str], language: str, bot: Bot
) -> TabooView:
    """The cluer's view of a card, or without one a guesser's."""
    setup = Setup(language=language, cards=(card or Card(target="", taboo=()),))
    state = TABOO.begin(setup, TabooOptions(), dict.fromkeys((_CLUER, _GUESSER), bot))
    said = [*(Remark(bot, c, True) for c in clues), *(Remark(bot, g, False) for g in wrong)]
    state = replace(state, stage=Stage.CLUING, remarks=tuple(said))
    return TABOO.view(state, _CLUER if card else _GUESSER)
