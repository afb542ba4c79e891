"""A program's choice in Red/Blue."""

from games.redblue.patterns import Colour
from games.redblue.rules import MAX_REASON_LENGTH, MAX_REASON_WORDS, Choose
from games.redblue.view import RedBlueView
from players.llm.replies import tidy
from players.programs.protocol import Program
from players.redblue.model import ColourChoice


class _Answer(ColourChoice):
    reason: str = ""


async def ask_program(program: Program, view: RedBlueView) -> Choose:
    assert view.seat is not None
    question = {
        "ask": "redblue",
        "player": view.seat.number + 1,
        "rounds": [[*played.pair, played.answer] for played in view.rounds],
        "length": view.length,
        "seed": view.seed,
    }
    return await program.ask(question, _Answer, _choice)


def _choice(answer: _Answer) -> Choose:
    words = tidy(answer.reason, MAX_REASON_LENGTH).split()[:MAX_REASON_WORDS]
    return Choose(colour=Colour(answer.colour), reason=" ".join(words))
