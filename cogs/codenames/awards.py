"""The awards that Codenames and Duet add to a game night."""

from collections.abc import Iterator

from bot.session.awards import FASTEST_GUESS, Award, Best, Feat, Timeline
from games.codenames.events import ClueAnnounced, ClueTakenBack, Guessed, Passed, TimeRanOut
from games.codenames.setup import CardKind
from translations import Text

BEST_CLUE = Award(
    "best_clue", "💡", Text("Best clue"), Text("{first} found {rest}"), Best.HIGHEST, 2
)
AGENTS = Award(
    "agents",
    "🔎",
    Text("Top operative"),
    Text("{count} agent found", "{count} agents found"),
    Best.TOTAL,
    3,
)
ASSASSINS = Award(
    "assassins",
    "💀",
    Text("Most assassins"),
    Text("{count} assassin met", "{count} assassins met"),
    Best.TOTAL,
    1,
)
AWARDS = (BEST_CLUE, FASTEST_GUESS, ASSASSINS, AGENTS)


def feats(timeline: Timeline) -> Iterator[Feat]:
    shown_at, is_correction = 0.0, False
    for index, (at, event) in enumerate(timeline):
        match event:
            case ClueTakenBack() | TimeRanOut(turn_lost=True):
                is_correction = isinstance(event, ClueTakenBack)
            case ClueAnnounced(by=spymaster, word=clue):
                # The guessers have been thinking since the clue's first spelling.
                shown_at, is_correction = shown_at if is_correction else at, False
                if hits := list(_hits(timeline[index + 1 :])):
                    words = [word.upper() for word in (clue, *(hit.word for _, hit in hits))]
                    yield Feat(spymaster, BEST_CLUE, len(hits), words)
                    guessed_at, first = hits[0]
                    yield Feat(first.by, FASTEST_GUESS, guessed_at - shown_at, [first.word.upper()])
            case Guessed(by=by, card=CardKind.ASSASSIN):
                yield Feat(by, ASSASSINS)
            case Guessed(by=by, team=team, card=card) if card.is_hit_for(team):
                yield Feat(by, AGENTS)


def _hits(after_clue: Timeline) -> Iterator[tuple[float, Guessed]]:
    """The right guesses that follow a clue, up to the end of its turn."""
    guessing = None
    for at, event in after_clue:
        match event:
            case Guessed(team=team, card=card) if card.is_hit_for(team) and guessing in (
                None,
                team,
            ):
                guessing = team
                yield at, event
            case Guessed() | ClueAnnounced() | Passed() | TimeRanOut(turn_lost=True):
                return
