"""Views of bare positions, for asking a player about a card that no match has dealt."""

from collections.abc import Sequence
from dataclasses import replace

from games.seats import Bot, Person, Seat
from games.taboo.cards import Card
from games.taboo.reactions import in_order
from games.taboo.rules import TABOO
from games.taboo.setup import PARTY, PLAYER, TabooOptions, TabooSetup
from games.taboo.view import Remark, Stage, TabooView

_CLUER, _GUESSER = Seat(PARTY, PLAYER, 0), Seat(PARTY, PLAYER, 1)


def position(
    card: Card | None, clues: Sequence[str], wrong: Sequence[str], language: str, bot: Bot
) -> TabooView:
    """The cluer's view of a card, or without one a guesser's view of a person's clues."""
    setup = TabooSetup(language=language, cards=(card or Card(target="", taboo=()),))
    cluer = bot if card else Person(id=0, name="Cluer")
    state = TABOO.begin(setup, TabooOptions(), {_CLUER: cluer, _GUESSER: bot})
    said = [
        Remark(cluer if is_clue else bot, text, is_clue) for text, is_clue in in_order(clues, wrong)
    ]
    state = replace(state, stage=Stage.CLUING, remarks=tuple(said))
    return TABOO.view(state, _CLUER if card else _GUESSER)
