"""How cards, scores and events are put into words."""

from bot.delivery.talk import TalkLine
from bot.layout import COLOUR
from bot.text import name, plain, team_name
from games.core import Event
from games.seats import Bot, Person
from games.taboo.actions import Clue, Guess, Result
from games.taboo.events import AppealDecided, CardEnded, ClueGiven, GuessMissed, TurnMissed
from games.taboo.setup import BLUE, RED, TEAMS, Mode
from games.taboo.view import Play, TabooView, side
from games.wordforms import squash

CLOSE = "🤏 **Close!**"
MARKS = {
    Result.GUESSED: "✅",
    Result.BUZZED: "🚨",
    Result.SKIPPED: "⏭️",
    Result.TIMED_OUT: "⏰",
    Result.VOID: "➖",
}


def colour(team: str) -> int:
    return {RED: 0xD9363E, BLUE: 0x2F6FDE}.get(team, COLOUR)


def target(play: Play) -> str:
    return plain(play.card.target.upper())


def verdict(play: Play) -> str:
    """A card and what became of it."""
    how = play.result.value
    if play.by:
        how += f" by {name(play.by)}"
    return f"{MARKS[play.result]} **{target(play)}** {how}"


def standings(view: TabooView) -> list[tuple[str, int]]:
    """Each side's name and score: the teams in their order, or a party's best first."""
    scores = view.scores
    if view.options.mode is Mode.TEAMS:
        return [(team_name(team), scores[team]) for team in TEAMS]
    players = [(name(who), scores[side(seat)]) for seat, who in sorted(view.seating.items())]
    return sorted(players, key=lambda player: -player[1])


def score_line(view: TabooView) -> str:
    return " · ".join(f"{who}\u00a0**{points}**" for who, points in standings(view))


def narrate(event: Event) -> TalkLine | None:
    match event:
        case ClueGiven(by=by, clue=clue) if clue.echo:
            return _said(by, f"💡 {plain(clue.text)}")
        case GuessMissed(by=by, guess=guess) if guess.echo:
            return _said(by, _guess(guess))
        case GuessMissed(by=by, guess=guess) if guess.close and isinstance(by, Person):
            return TalkLine(f"{CLOSE} {name(by)} said: {plain(guess.text)}")
        case CardEnded(play=play, move=move):
            return TalkLine(_card_ending(play, move))
        case TurnMissed(cluer=cluer):
            return TalkLine(f"-# {name(cluer)} didn't start, so the turn moves on.")
        case AppealDecided(play=play, by=by, upheld=upheld, reason=reason):
            verb = "upholds" if upheld else "rejects"
            ruling = f"{name(by)} {verb} the appeal" if by else "The appeal is upheld"
            return TalkLine(f"⚖️ {ruling}: {verdict(play)}" + _small(plain(reason)))
    return None


def _said(by: Person | Bot, text: str) -> TalkLine:
    return TalkLine(text, by) if isinstance(by, Bot) else TalkLine(f"**{name(by)}:** {text}")


def _guess(guess: Guess) -> str:
    said = guess.manner.replace("{}", f"**{plain(guess.text)}**")
    return said + (f"\n{CLOSE}" if guess.close else "") + _small(plain(guess.why))


def _card_ending(play: Play, move: Clue | Guess | None) -> str:
    mark, card = MARKS[play.result], f"**{target(play)}**"
    match play.result:
        case Result.GUESSED if play.by and isinstance(move, Guess):
            is_exact = move.spoken or squash(play.card.target) in squash(move.text)
            note = move.why or ("" if is_exact else f"“{move.text}”: {play.reason}")
            return f"{mark} {card}! {name(play.by)} got it." + _small(plain(note))
        case Result.BUZZED if play.by:
            return f"{mark} **Buzz**, by {name(play.by)}! The card was {card}."
        case Result.BUZZED:
            said = f"{name(play.cluer)} said: {plain(move.text)}" if move and move.echo else ""
            return f"{mark} **Buzz!** {plain(play.reason)} The card was {card}." + _small(said)
        case Result.SKIPPED:
            return f"{mark} {name(play.cluer)} skipped {card}."
        case Result.TIMED_OUT:
            return f"{mark} **Time!** The card was {card}."
    return f"{mark} {card} is withdrawn. {plain(play.reason)}"


def _small(text: str) -> str:
    return f"\n-# {text}" if text else ""
