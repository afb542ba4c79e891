"""Codenames in the arena."""

from collections.abc import Iterator
from random import Random

from cli.arena.plans.plan import Team
from cli.arena.playing.discipline import Calls, Discipline, Played
from cli.arena.results import ASSASSIN, CARDS, Line, Side, Transcript
from games.codenames.actions import GiveClue
from games.codenames.events import ClueGiven, Guessed, Passed, Said
from games.codenames.moves import SOLO_LOSS_SCORE
from games.codenames.rules import CODENAMES
from games.codenames.setup import OPERATIVE, SPYMASTER, TEAMS, CodenamesOptions, Setup, deal
from games.codenames.view import CodenamesView
from games.seats import Seat

USUAL_TURNS = {"teams": 4, "solo": 6.5}


class CodenamesDiscipline(Discipline):
    game = CODENAMES

    def deal(self, options: CodenamesOptions, rng: Random) -> Setup:
        return deal(options, rng)

    def seats(self, team: Team, position: int) -> list[Seat]:
        operatives = (Seat(TEAMS[position], OPERATIVE, n) for n in range(len(team.models) - 1))
        return [Seat(TEAMS[position], SPYMASTER), *operatives]

    def ending(self, played: Played) -> str:
        return ASSASSIN if played.view.outcome.reason == "assassin" else CARDS

    def score(self, played: Played, side: Side) -> Side:
        view: CodenamesView = played.view
        assert view.outcome is not None
        own = {index: turn for index, turn in enumerate(view.turns) if turn.team == side.colour}
        illegal = sum(view.intents[index].illegal_tries for index in own)
        won = side.colour in view.outcome.winners
        if forfeit := played.forfeit:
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

    def transcript(self, played: Played) -> Transcript:
        view: CodenamesView = played.view
        assert view.key is not None
        lines, turns = [], iter(enumerate(view.turns))
        for _, event in played.events:
            match event:
                case ClueGiven(team=team, by=by):
                    index, turn = next(turns)
                    lines.append(Line(by.name, turn.label, "heading", team))
                    lines.append(Line("", _intent(view.intents[index]), "aside", team))
                case Said(team=team, by=by, message=message):
                    lines.append(Line(by.name, message, "talk", team))
                case Guessed(team=team, word=word, card=card):
                    text = f"{word.upper()}: {card.noun}"
                    lines.append(Line("", text, "good" if card == team else "bad", team))
                case Passed(team=team):
                    lines.append(Line("", "Pass", "move", team))
        return Transcript(lines=tuple(lines), key=dict(view.key))

    def calls(self, team: Team, options: CodenamesOptions) -> Iterator[Calls]:
        (spymaster, *operatives), playbook = team.models, team.playbook
        turns = USUAL_TURNS[options.mode]
        written = 25 * playbook.candidates + 150 * playbook.written_reasoning
        yield Calls(spymaster, 1.1 * turns, 500, written)
        discussions = turns * (2 if playbook.discuss_every_guess else 1)
        rounds = min(playbook.rounds, 0.4 if playbook.only_on_disagreement else 1.5)
        for model in operatives:
            yield Calls(model, discussions, 450, 260)
            yield Calls(model, discussions * rounds * bool(operatives[1:]), 650, 70)


def _intent(clue: GiveClue) -> str:
    parts = (
        f"Meant for {', '.join(clue.targets).upper()}.",
        f"Illegal clues before it: {clue.illegal_tries}." if clue.illegal_tries else "",
        clue.reasoning,
    )
    return " ".join(filter(None, parts))
