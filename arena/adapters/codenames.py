"""Codenames in the arena."""

from collections.abc import Iterator
from random import Random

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
        view = finished.view
        own = {index: turn for index, turn in enumerate(view.turns) if turn.team == side.colour}
        illegal = sum(view.intents[index].illegal_tries for index in own)
        won = side.colour in finished.outcome.winners
        if forfeit := finished.forfeit:
            won = forfeit.seat.team != side.colour
            illegal += 0 if won else forfeit.failure.tally.get("illegal_tries", 0)
        guessed = [view.covered[word] for turn in own.values() for word in turn.guesses]
        figures = {
            "won": won,
            "turns": len(own),
            "clue_numbers": float(sum(turn.number or 0 for turn in own.values())),
            "hits": float(sum(card == side.colour for card in guessed)),
            "illegal_clues": illegal,
        }
        if view.options.mode == "solo":
            figures["score"] = len(own) if won else SOLO_LOSS_SCORE
        return side.model_copy(update=figures)

    def transcript(self, finished: FinishedGame[CodenamesView]) -> GameTranscript:
        view = finished.view
        assert view.key is not None
        lines, turns = [], iter(enumerate(view.turns))
        for _, event in finished.events:
            match event:
                case ClueAnnounced(team=team, by=by):
                    index, turn = next(turns)
                    lines.append(TranscriptLine(by.name, turn.label, "heading", team))
                    lines.append(TranscriptLine("", _intent(view.intents[index]), "aside", team))
                case Said(team=team, by=by, message=message):
                    lines.append(TranscriptLine(by.name, message, "talk", team))
                case Guessed(team=team, word=word, card=card):
                    text = f"{word.upper()}: {card.noun}"
                    lines.append(TranscriptLine("", text, "good" if card == team else "bad", team))
                case Passed(team=team):
                    lines.append(TranscriptLine("", "Pass", "move", team))
        return GameTranscript(lines=tuple(lines), key=dict(view.key))

    def calls(self, team: Team, options: CodenamesOptions) -> Iterator[ExpectedCalls]:
        (spymaster, *operatives), playbook = team.models, team.playbook
        turns = USUAL_TURNS[options.mode]
        written = 25 * playbook.candidates + 150 * playbook.written_reasoning
        yield ExpectedCalls(spymaster, 1.1 * turns, 500, written)
        discussions = turns * (2 if playbook.discuss_every_guess else 1)
        rounds = min(playbook.rounds, 0.4 if playbook.only_on_disagreement else 1.5)
        for model in operatives:
            yield ExpectedCalls(model, discussions, 450, 260)
            yield ExpectedCalls(model, discussions * rounds * bool(operatives[1:]), 650, 70)


def _intent(clue: GiveClue) -> str:
    parts = (
        f"Meant for {', '.join(clue.targets).upper()}.",
        f"Illegal clues before it: {clue.illegal_tries}." if clue.illegal_tries else "",
        clue.reasoning,
    )
    return " ".join(filter(None, parts))
