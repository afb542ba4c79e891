"""How cards, turns and events are put into words."""

from bot.delivery.talk import TalkLine
from bot.text import labelled, name, plain, team_mark, team_name
from games.codenames.events import (
    ClueAnnounced,
    ClueRejected,
    ClueTakenBack,
    Guessed,
    Passed,
    Said,
    TimeRanOut,
)
from games.codenames.setup import BLUE, MOON, RED, SUN, CardKind
from games.codenames.view import CodenamesView, Turn
from games.core import Event
from games.seats import Bot
from translations import tr

_COLOURS = {RED: 0xD9363E, BLUE: 0x2F6FDE, SUN: 0xF2B134, MOON: 0x9B8AE6}
MARKS = {
    CardKind.RED: team_mark(CardKind.RED),
    CardKind.BLUE: team_mark(CardKind.BLUE),
    CardKind.AGENT: "🟩",
    CardKind.BYSTANDER: "😐",
    CardKind.ASSASSIN: "💀",
}


def colour(team: str | None) -> int | None:
    return _COLOURS.get(team or "")


def word(text: str) -> str:
    return plain(text.upper())


def words(texts: tuple[str, ...] | list[str]) -> str:
    return ", ".join(map(word, texts))


def turn_line(view: CodenamesView, turn: Turn) -> str:
    """A clue and how its guesses went."""
    cards = {guess: view.card_of(turn, guess) for guess in turn.guesses}
    guesses = [
        f"{word(guess)}\u00a0{'✓' if card.is_hit_for(turn.team) else MARKS[card]}"
        for guess, card in cards.items()
    ]
    made = ", ".join(guesses) or tr("no guess")
    return f"{team_mark(turn.team)} " + tr(
        "**{clue}**: {guesses}", clue=plain(turn.label), guesses=made
    )


def narrate(event: Event) -> TalkLine | None:
    match event:
        case Said(by=Bot() as bot, message=message):
            return TalkLine(plain(message), bot, small_talk=not event.in_conversation)
        case Said(by=person, message=message):
            return TalkLine(labelled(name(person), plain(message)))
        case ClueAnnounced(team=team, by=by, word=clue, number=number):
            label = plain(Turn(team, clue, number).label)
            credit = tr("Clue by {name}", name=name(by))
            return TalkLine(f"### {team_mark(team)} {label}\n-# {credit}", thread_only=True)
        case Guessed(team=team, by=by, word=guess, card=card):
            verdict = "✓" if card.is_hit_for(team) else "✗"
            text = tr(
                "{name} guessed **{word}**: {card}",
                name=name(by),
                word=word(guess),
                card=f"{MARKS[card]} {card.noun}",
            )
            return TalkLine(f"{verdict} {text}", thread_only=True)
        case Passed(by=by):
            return TalkLine(tr("{name} passed.", name=name(by)), thread_only=True)
        case ClueTakenBack(by=by):
            return TalkLine(
                tr("{name} took the clue back to fix it.", name=name(by)), thread_only=True
            )
        case ClueRejected(team=team):
            return TalkLine(
                tr("{team}'s clue was rejected.", team=team_name(team)), thread_only=True
            )
        case TimeRanOut(team=team, turn_lost=True):
            return TalkLine("⏰ " + tr("{team} ran out of time.", team=team_name(team)))
    return None
