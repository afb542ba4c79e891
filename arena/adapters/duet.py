"""Duet in the arena: a pair of players, who win or lose together."""

from collections.abc import Iterator
from random import Random

from arena.adapters.base import ExpectedCalls, FinishedGame, GameAdapter
from arena.adapters.codenames import clue_figures, spymaster_calls, turn_lines
from arena.plan import Team
from arena.results import GameTranscript, Side
from games.codenames.setup import MOON, SPYMASTER, SUN
from games.duet.rules import DUET
from games.duet.setup import SIDES, DuetOptions, DuetSetup, deal
from games.duet.view import DuetView
from games.seats import Seat

USUAL_CLUES_EACH = 4


class DuetAdapter(GameAdapter[DuetView, DuetOptions]):
    """How the arena plays and scores Duet."""

    game = DUET

    def deal(self, options: DuetOptions, rng: Random) -> DuetSetup:
        return deal(options, rng)

    def seats(self, team: Team, position: int) -> list[Seat]:
        return [Seat(side, SPYMASTER) for side in SIDES]

    def role(self, seat: Seat) -> str:
        return seat.team

    def score(self, finished: FinishedGame[DuetView], side: Side) -> Side:
        """A forfeit keeps the agents found until then."""
        outcome, found = finished.outcome, finished.view.found
        figures = {
            "won": bool(outcome.winners),
            "found": found,
            "score": int(outcome.scores.get(SUN, found)),
            **clue_figures(finished, SIDES),
        }
        return side.model_copy(update=figures)

    def transcript(self, finished: FinishedGame[DuetView]) -> GameTranscript:
        keys = finished.view.keys
        return GameTranscript(
            lines=tuple(turn_lines(finished)), key=dict(keys[SUN]), moon_key=dict(keys[MOON])
        )

    def calls(self, team: Team, options: DuetOptions) -> Iterator[ExpectedCalls]:
        for model in team.models:
            yield spymaster_calls(model, team.playbook, USUAL_CLUES_EACH)
            yield ExpectedCalls(model, USUAL_CLUES_EACH, 450, 260)
