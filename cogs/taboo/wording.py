"""How cards, scores and events are put into words."""

from bot.delivery.talk import TalkLine
from bot.layout import COLOUR
from bot.text import name, plain, team_name
from games.core import Event
from games.seats import Bot, Person
from games.taboo.actions import Clue, Guess, Result
from games.taboo.events import AppealDecided, CardEnded, ClueGiven, GuessMissed, TurnMissed
from games.taboo.reasons import Reason
from games.taboo.setup import BLUE, RED, TEAMS, Mode
from games.taboo.view import Play, TabooView, side
from games.wordforms import squash
from translations import Text, tr

MARKS = {
    Result.GUESSED: "✅",
    Result.BUZZED: "🚨",
    Result.SKIPPED: "⏭️",
    Result.TIMED_OUT: "⏰",
    Result.VOID: "➖",
}
_VERDICTS = {
    Result.GUESSED: Text("{card} guessed", context="a card's result"),
    Result.BUZZED: Text("{card} buzzed", context="a card's result"),
    Result.SKIPPED: Text("{card} skipped", context="a card's result"),
    Result.TIMED_OUT: Text("{card} timed out", context="a card's result"),
    Result.VOID: Text("{card} not scored", context="a card's result"),
}
_VERDICTS_BY = {
    Result.GUESSED: Text("{card} guessed by {name}", context="a card's result"),
    Result.BUZZED: Text("{card} buzzed by {name}", context="a card's result"),
}


def colour(team: str) -> int:
    return {RED: 0xD9363E, BLUE: 0x2F6FDE}.get(team, COLOUR)


def target(play: Play) -> str:
    return plain(play.card.target.upper())


def verdict(play: Play) -> str:
    """A card and what became of it."""
    mark, card = MARKS[play.result], f"**{target(play)}**"
    if play.by:
        return f"{mark} {_VERDICTS_BY[play.result].format(card=card, name=name(play.by))}"
    return f"{mark} {_VERDICTS[play.result].format(card=card)}"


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
            return TalkLine(f"{_close()} {_quoted(by, guess)}")
        case CardEnded(play=play, move=move):
            return TalkLine(f"{MARKS[play.result]} {_card_ending(play, move)}")
        case TurnMissed(cluer=cluer):
            note = tr("{name} didn't start, so the turn moves on.", name=name(cluer))
            return TalkLine(f"-# {note}")
        case AppealDecided(reason=reason):
            return TalkLine(f"⚖️ {_decision(event)}" + _small(_plain_reason(reason)))
    return None


def _said(by: Person | Bot, text: str) -> TalkLine:
    return TalkLine(text, by) if isinstance(by, Bot) else TalkLine(f"**{name(by)}:** {text}")


def _guess(guess: Guess) -> str:
    said = guess.manner.replace("{}", f"**{plain(guess.text)}**")
    return said + (f"\n{_close()}" if guess.close else "") + _small(plain(guess.why))


def _close() -> str:
    return f"🤏 **{tr('Close!', context='a guess is nearly right')}**"


def _quoted(by: Person | Bot, move: Clue | Guess) -> str:
    return tr("{name} said: {words}", name=name(by), words=plain(move.text))


def _decision(decided: AppealDecided) -> str:
    result = verdict(decided.play)
    if decided.by is None:
        return tr("The appeal is upheld: {result}", result=result)
    if decided.upheld:
        return tr("{name} upholds the appeal: {result}", name=name(decided.by), result=result)
    return tr("{name} rejects the appeal: {result}", name=name(decided.by), result=result)


def _card_ending(play: Play, move: Clue | Guess | None) -> str:
    card, reason = f"**{target(play)}**", _plain_reason(play.reason)
    reveal = tr("The card was {card}.", card=card)
    match play.result:
        case Result.GUESSED if play.by and isinstance(move, Guess):
            is_exact = move.spoken or squash(play.card.target) in squash(move.text)
            note = move.why or ("" if is_exact else f"“{move.text}”: {play.reason}")
            return tr("{card}! {name} got it.", card=card, name=name(play.by)) + _small(plain(note))
        case Result.BUZZED if play.by:
            return tr("**Buzz**, by {name}!", name=name(play.by)) + f" {reveal}"
        case Result.BUZZED:
            said = _quoted(play.cluer, move) if move and move.echo else ""
            return tr("**Buzz!**") + f" {reason} {reveal}" + _small(said)
        case Result.SKIPPED:
            return tr("{name} skipped {card}.", name=name(play.cluer), card=card)
        case Result.TIMED_OUT:
            return tr("**Time!**") + f" {reveal}"
    return tr("{card} is withdrawn.", card=card) + f" {reason}"


def _plain_reason(reason: Reason | None) -> str:
    return plain(str(reason or ""))


def _small(text: str) -> str:
    return f"\n-# {text}" if text else ""
