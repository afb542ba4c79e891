"""Tells a command from a clue or a guess, while a card is in play."""

from bot.voice.commands import Command, command_heard, command_written
from bot.voice.listener import Speech
from cogs.taboo.voice_hearing import as_clue, as_guess
from games.core import Action
from games.seats import seat_of
from games.taboo.actions import Clue, Guess, NextClue, Skip
from games.taboo.chatter import is_skip
from games.taboo.view import TabooView

# Any one word could be a clue or a guess, so each of these is a whole phrase.
_CLUERS_COMMANDS = (Command.PAUSE_THE_GAME, Command.REPEAT)
_GUESSERS_COMMANDS = (*_CLUERS_COMMANDS, Command.NEXT_CLUE)


def meaning(speech: Speech, cluers_view: TabooView) -> Command | Action | None:
    """What some speech means.

    A clear command comes first, then whatever ends the card, then a likely command. It blocks.
    """
    view, said = cluers_view, speech.recognition
    assert view.card is not None
    is_cluer = seat_of(view.seating, speech.person.id) == view.cluer
    expected = _CLUERS_COMMANDS if is_cluer else _GUESSERS_COMMANDS
    command, move = command_written(said, expected), None
    if command is None:
        move = (as_clue if is_cluer else as_guess)(said, view.card, view.language)
        match move:
            case Skip():
                return move
            case Clue(buzzed=ruling) | Guess(accepted=ruling) if ruling:
                return move
            case Guess(text=text) if " " in text and is_skip(text, view.language):
                return None  # A guesser's "skip this one" is meant for the cluer.
        command = command_heard(said, expected) if len(said.words) > 1 else None
    return NextClue() if command is Command.NEXT_CLUE else command or move
