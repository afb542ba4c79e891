"""How cards, turns and events are put into words."""

from bot.chatter import Line
from bot.text import name, plain, team_mark, team_name
from games.codenames.events import ClueGiven, ClueRejected, Guessed, Passed, Said, TimeRanOut
from games.codenames.setup import Card
from games.codenames.view import CodenamesView, Turn
from games.core import Event
from games.seats import Bot

COLOURS = {Card.RED: 0xD9363E, Card.BLUE: 0x2F6FDE}
MARKS = {
    Card.RED: team_mark(Card.RED),
    Card.BLUE: team_mark(Card.BLUE),
    Card.BYSTANDER: "😐",
    Card.ASSASSIN: "💀",
}


def word(text: str) -> str:
    return plain(text.upper())


def words(texts: tuple[str, ...] | list[str]) -> str:
    return ", ".join(map(word, texts))


def turn_line(view: CodenamesView, turn: Turn) -> str:
    """A clue and how its guesses went."""
    guesses = [
        f"{word(guess)} {'✓' if view.covered[guess] == turn.team else MARKS[view.covered[guess]]}"
        for guess in turn.guesses
    ]
    return f"{team_mark(turn.team)} **{plain(turn.label)}**: {', '.join(guesses) or 'no guess'}"


def narrate(event: Event) -> Line | None:
    match event:
        case Said(by=Bot() as bot, message=message):
            return Line(plain(message), bot)
        case Said(by=person, message=message):
            return Line(f"**{name(person)}:** {plain(message)}")
        case ClueGiven(team=team, by=by, word=clue, number=number):
            label = plain(Turn(team, clue, number).label)
            return Line(f"### {team_mark(team)} {label}\n-# Clue by {name(by)}", thread_only=True)
        case Guessed(team=team, by=by, word=guess, card=card):
            verdict = "✓" if card == team else "✗"
            text = f"{verdict} {name(by)} guessed **{word(guess)}**: {MARKS[card]} {card.noun}"
            return Line(text, thread_only=True)
        case Passed(by=by):
            return Line(f"{name(by)} passed.", thread_only=True)
        case ClueRejected(team=team):
            return Line(f"{team_name(team)}'s clue was rejected.", thread_only=True)
        case TimeRanOut(team=team, turn_lost=True):
            return Line(f"⏰ {team_name(team)} ran out of time.")
    return None
