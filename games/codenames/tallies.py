"""Codenames' leaderboards, and what a match adds to each player's card."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from games.codenames.events import ClueAnnounced, ClueTakenBack, Guessed
from games.codenames.moves import SOLO_LOSS_SCORE
from games.codenames.setup import OPERATIVE, SPYMASTER, CardKind
from games.core import Event
from games.scoring import Highlight, Leaderboard, Measure, RankingMethod, Stat, Tally, Unit
from games.seats import Bot, Person
from translations import Text

MEASURES = (
    Measure(Text("Words per clue"), "words_found", per="clues"),
    Measure(Text("Guess accuracy"), "right_guesses", per="guesses", percent=True),
    Measure(Text("Assassins"), "assassins"),
)
TEAMS_BOARD = Leaderboard(
    "codenames", Text("Codenames"), roles=(SPYMASTER, OPERATIVE), measures=MEASURES
)
SOLO_BOARD = TEAMS_BOARD._replace(
    key="solo",
    title=Text("Codenames solo"),
    ranking=RankingMethod.LOW_SCORE,
    unit=Unit.TURNS,
    forfeit=SOLO_LOSS_SCORE,
)
THROWN_AT = 2
"""How many more wrong guesses than right ones look like an attempt to lose."""


def throwers(events: Sequence[Event]) -> list[Person | Bot]:
    """Whoever guessed, or gave the clue for, the word that lost the match or mostly wrong ones."""
    harm: Counter[Person | Bot] = Counter()
    for event in events:
        match event:
            case ClueAnnounced(by=spymaster):
                pass
            case Guessed(by=by, team=team, card=card) if event is events[-1]:
                harm[by] = harm[spymaster] = 0 if card.is_hit_for(team) else THROWN_AT
            case Guessed(by=by, team=team, card=card):
                harm.update(dict.fromkeys((by, spymaster), -1 if card.is_hit_for(team) else 1))
    return [who for who in harm if harm[who] >= THROWN_AT]


def standing(events: Sequence[Event]) -> list[Event]:
    """The events, without the clues that were taken back."""
    kept: list[Event] = []
    last_clue = 0
    for event in events:
        if isinstance(event, ClueAnnounced):
            last_clue = len(kept)
        if isinstance(event, ClueTakenBack):
            del kept[last_clue]
        else:
            kept.append(event)
    return kept


def stats(events: Sequence[Event]) -> Iterator[Stat]:
    events = standing(events)
    for index, event in enumerate(events):
        match event:
            case ClueAnnounced(by=by, word=clue):
                turn = takewhile(lambda e: not isinstance(e, ClueAnnounced), events[index + 1 :])
                found = [
                    e.word for e in turn if isinstance(e, Guessed) and e.card.is_hit_for(e.team)
                ]
                yield Tally(by, "clues")
                yield Tally(by, "words_found", len(found))
                if found:
                    yield Highlight(by, len(found), f"{clue} → {', '.join(found)}".upper())
            case Guessed(by=by, team=team, card=card):
                yield Tally(by, "guesses")
                yield Tally(by, "right_guesses", int(card.is_hit_for(team)))
                yield Tally(by, "assassins", int(card is CardKind.ASSASSIN))
