"""Works out which appeal someone means, when all they have said is "appeal" or a card's word."""

from dataclasses import replace

from games.seats import Person, seat_of
from games.taboo.actions import Appeal
from games.taboo.appeals import grounds
from games.taboo.setup import PARTY
from games.taboo.view import TabooView, earnings


def best_appeals(view: TabooView, person: Person) -> dict[str, Appeal]:
    """By the word of each card that can be appealed, the appeal that does most for this person."""
    ranked = sorted(grounds(view), key=lambda appeal: gain(view, person, appeal), reverse=True)
    best: dict[str, Appeal] = {}
    for appeal in ranked:
        best.setdefault(view.plays[appeal.card].card.target, appeal)
    return best


def gain(view: TabooView, person: Person, appeal: Appeal) -> tuple[int, int]:
    """The points that their side would gain by it, and those that the others would lose."""
    play, seat = view.plays[appeal.card], seat_of(view.seating, person.id)
    guesser = None if appeal.remark is None else play.remarks[appeal.remark].by
    change = earnings([replace(play, result=appeal.result, by=guesser)], view.options)
    change.subtract(earnings([play], view.options))
    own = change.pop(seat.team if seat and seat.team != PARTY else person.id, 0)
    return own, -change.total()


def likely_cards(view: TabooView, person: Person) -> list[str]:
    """The cards that would win them points, or else cost others points, or else any."""
    gains = {card: gain(view, person, it) for card, it in best_appeals(view, person).items()}
    winning = [card for card, (own, _) in gains.items() if own > 0]
    return winning or [card for card, both in gains.items() if both > (0, 0)] or list(gains)
