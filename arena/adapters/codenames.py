"""Codenames in the arena."""

from collections.abc import Collection, Iterator
from random import Random
from typing import Any

from arena.adapters.base import ExpectedCalls, FinishedGame, GameAdapter
from arena.plan import Team
from arena.results import ASSASSIN, CARDS, GameTranscript, Side, TranscriptLine
from games.codenames.actions import GiveClue
from games.codenames.events import ClueAnnounced, Guessed, Passed, Said
from games.codenames.moves import SOLO_LOSS_SCORE
from games.codenames.rules import CODENAMES
from games.codenames.setup import (
    OPERATIVE,
    SPYMASTER,
    TEAMS,
    CodenamesOptions,
    CodenamesSetup,
    deal,
)
from games.codenames.view import CodenamesView
from games.seats import Seat
from players.playbook import Playbook

USUAL_TURNS = {"teams": 4, "solo": 6.5}


class CodenamesAdapter(GameAdapter[CodenamesView, CodenamesOptions]):
    """How the arena plays and scores Codenames."""

    game = CODENAMES

    def deal(self, options: CodenamesOptions, rng: Random) -> CodenamesSetup:
        return deal(options, rng)

    def seats(self, team: Team, position: int) -> list[Seat]:
        operatives = (Seat(TEAMS[position], OPERATIVE, n) for n in range(len(team.models) - 1))
        return [Seat(TEAMS[position], SPYMASTER), *operatives]

    def ending(self, finished: FinishedGame[CodenamesView]) -> str:
        return ASSASSIN if finished.outcome.reason == "assassin" else CARDS

    def score(self, finished: FinishedGame[CodenamesView], side: Side) -> Side:
        won = side.colour in finished.outcome.winners
        if forfeit := finished.forfeit:
            won = forfeit.seat.team != side.colour
        figures = {"won": won, **clue_figures(finished, [side.colour])}
        if finished.view.options.mode == "solo":
            figures["score"] = figures["turns"] if won else SOLO_LOSS_SCORE
        return side.model_copy(update=figures)

    def transcript(self, finished: FinishedGame[CodenamesView]) -> GameTranscript:
        assert finished.view.key is not None
        return GameTranscript(lines=tuple(turn_lines(finished)), key=dict(finished.view.key))

    def calls(self, team: Team, options: CodenamesOptions) -> Iterator[ExpectedCalls]:
        (spymaster, *operatives), playbook = team.models, team.playbook
        turns = USUAL_TURNS[options.mode]
        yield spymaster_calls(spymaster, playbook, turns)
        discussions = turns * (2 if playbook.discuss_every_guess else 1)
        rounds = min(playbook.rounds, 0.4 if playbook.only_on_disagreement else 1.5)
        for model in operatives:
            yield ExpectedCalls(model, discussions, 450, 260)
            yield ExpectedCalls(model, discussions * rounds * bool(operatives[1:]), 650, 70)


def spymaster_calls(model: str, playbook: Playbook, clues: float) -> ExpectedCalls:
    written = 25 * playbook.candidates + 150 * playbook.written_reasoning
    return ExpectedCalls(model, 1.1 * clues, 500, written)


def clue_figures(finished: FinishedGame[Any], colours: Collection[str]) -> dict[str, float]:
    """The figures of the clues that these sides gave, in Codenames or Duet."""
    view: CodenamesView = finished.view
    own = {index: turn for index, turn in enumerate(view.turns) if turn.team in colours}
    illegal = sum(view.intents[index].illegal_tries for index in own)
    if (forfeit := finished.forfeit) and forfeit.seat.team in colours:
        illegal += forfeit.failure.tally.get("illegal_tries", 0)
    hits = sum(
        view.card_of(turn, word).is_hit_for(turn.team)
        for turn in own.values()
        for word in turn.guesses
    )
    return {
        "turns": len(own),
        "clue_numbers": float(sum(turn.number or 0 for turn in own.values())),
        "hits": float(hits),
        "illegal_clues": illegal,
    }


def turn_lines(finished: FinishedGame[Any]) -> Iterator[TranscriptLine]:
    view: CodenamesView = finished.view
    turns = iter(enumerate(view.turns))
    for _, event in finished.events:
        match event:
            case ClueAnnounced(team=team, by=by):
                index, turn = next(turns)
                yield TranscriptLine(by.name, turn.label, "heading", team)
                if intent := _intent(view.intents[index]):
                    yield TranscriptLine("", intent, "aside", team)
            case Said(team=team, by=by, message=message):
                yield TranscriptLine(by.name, message, "talk", team)
            case Guessed(team=team, word=word, card=card):
                text = f"{word.upper()}: {card.noun}"
                yield TranscriptLine("", text, "good" if card.is_hit_for(team) else "bad", team)
            case Passed(team=team):
                yield TranscriptLine("", "Pass", "move", team)


def _intent(clue: GiveClue) -> str:
    parts = (
        f"Meant for {', '.join(clue.targets).upper()}." if clue.targets else "",
        f"Illegal clues before it: {clue.illegal_tries}." if clue.illegal_tries else "",
        clue.reasoning,
    )
    return " ".join(filter(None, parts))
