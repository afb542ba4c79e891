"""The text above a board's words.

What is past comes first, where a phone may scroll it away. From a clue to the turn's end the
number of lines stays the same, so that the words stay put between a point and a guess.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.text import name, plain, team_name, time_left
from cogs.codenames import wording
from cogs.codenames.presenter import Presenter
from cogs.codenames.types import CodenamesContext
from games.codenames.setup import SPYMASTER, other
from games.codenames.view import CodenamesView, GridStage
from games.seats import Bot, Person, Seat
from translations import Text, tr

TURNS_ON_OWN_LINES = 4
SHOWN_PICKS = 4
SHOWN_NAMES = 3
_HOW_TO_GUESS = Text("Tap a word to point, again to guess.")


def of_match(context: CodenamesContext, presenter: Presenter) -> Iterator[str]:
    view = presenter.view
    if context.thread_id:
        yield f"-# <#{context.thread_id}>"
    yield from _history(view)
    yield from (f"-# {note}" for note in presenter.notes())
    yield presenter.score()
    yield from _whose_turn(context, view)
    if view.stage is GridStage.GUESS:
        yield _progress(view)
    yield from _bots_picks(view)
    if view.stage in (GridStage.GUESS, GridStage.SUDDEN_DEATH) and _people_due(view):
        how = (
            Text("Tap a word to guess it.") if context.server.settings.single_tap else _HOW_TO_GUESS
        )
        yield f"-# {_points(view) or how}"


def of_daily(presenter: Presenter) -> Iterator[str]:
    view = presenter.view
    yield "-# " + tr("You have one try. Fewest turns wins.")
    yield from _history(view)
    yield presenter.score()
    yield f"## {plain(view.turns[-1].label)}"
    yield _progress(view)
    yield f"-# {_points(view) or _HOW_TO_GUESS}"


def due(view: CodenamesView) -> list[Person | Bot]:
    side = {GridStage.CLUE: view.team, GridStage.REVIEW: other(view.team)}.get(view.stage)
    return [view.seating[seat] for seat in ([Seat(side, SPYMASTER)] if side else view.operatives)]


def may_pass(view: CodenamesView) -> bool:
    return view.stage is GridStage.GUESS and bool(view.turns[-1].guesses)


def names(players: Sequence[Person | Bot]) -> str:
    """The first few names, and how many more there are."""
    shown = ", ".join(map(name, players[:SHOWN_NAMES]))
    return f"{shown} +{len(players) - SHOWN_NAMES}" if len(players) > SHOWN_NAMES else shown


def _people_due(view: CodenamesView) -> list[Person | Bot]:
    return [who for who in due(view) if isinstance(who, Person)]


def _history(view: CodenamesView) -> Iterator[str]:
    """Every guess with what it was, which the word's button shows only by its colour."""
    past = view.turns[:-1] if view.stage is GridStage.GUESS else view.turns
    lines = [wording.turn_line(view, turn) for turn in past]
    if earlier := lines[:-TURNS_ON_OWN_LINES]:
        yield f"-# {' '.join(earlier)}"
    yield from (f"-# {line}" for line in lines[-TURNS_ON_OWN_LINES:])


def _whose_turn(context: CodenamesContext, view: CodenamesView) -> Iterator[str]:
    team, players = team_name(view.team), due(view)
    if view.stage is GridStage.GUESS:
        players = [who for who in players if isinstance(who, Bot) == view.bots_decide] or players
    who, heading = f"**{names(players)}**", tr("{team}'s turn", team=team)
    match view.stage:
        case GridStage.GUESS:
            heading = tr("{team}: {clue}", team=team, clue=plain(view.turns[-1].label))
            doing = tr("{names} to guess.", "{names} to guess.", names=who, count=len(players))
        case GridStage.SUDDEN_DEATH:
            heading = tr("Sudden death")
            doing = tr(
                "{names} to guess. No more clues, and any miss loses.",
                "{names} to guess. No more clues, and any miss loses.",
                names=who,
                count=len(players),
            )
        case GridStage.REVIEW:
            doing = tr("{name} is checking the clue.", name=who)
        case _ if view.taken_back:
            doing = tr("{name} is fixing the clue.", name=who)
        case _:
            doing = tr("{name} is thinking of a clue.", name=who)
    yield f"## {heading}"
    yield f"{doing}{_clock(context, view)}"


def _clock(context: CodenamesContext, view: CodenamesView) -> str:
    if view.overdue:
        return " ⏰\u00a0" + tr("Time's up.")
    return "" if context.match.deadline is None else f" {time_left(context.seconds_left)}"


def _progress(view: CodenamesView) -> str:
    """The guesses left, and those made. All were right, or the turn would be over."""
    left = view.guesses_left
    allowance = (
        tr("Guesses left: no limit")
        if left is None
        else tr("Guesses left: **{number}**", number=left)
    )
    found = (f"{wording.word(word)}\u00a0✓" for word in view.turns[-1].guesses)
    return "-# " + " · ".join([allowance, *found])


def _bots_picks(view: CodenamesView) -> Iterator[str]:
    advisers = [who for who in due(view) if isinstance(who, Bot) and not view.bots_decide]
    if view.stage is GridStage.GUESS and advisers and not view.advice():
        yield "-# " + tr("No picks yet from {names}", names=names(advisers))
    holders = defaultdict(list)
    for seat, say in view.advice().items():
        holders[tuple(view.picks(say)[:SHOWN_PICKS])].append(view.seating[seat])
    for picks, bots in holders.items():
        if picks:
            yield "-# " + tr(
                "{names} would guess {words}",
                "{names} would guess {words}",
                names=names(bots),
                words=wording.words(picks),
                count=len(bots),
            )
        elif may_pass(view):
            yield "-# " + tr(
                "{names} would pass", "{names} would pass", names=names(bots), count=len(bots)
            )


def _points(view: CodenamesView) -> str:
    pointers = defaultdict(list)
    for seat, word in view.pointing.items():
        pointers[word].append(view.seating[seat])
    points = [f"{names(who)} 👉 **{wording.word(word)}**" for word, who in pointers.items()]
    # The reminder takes the place of a second word, since both would need a second line.
    return " · ".join(points if len(points) != 1 else [*points, tr("tap again to guess")])
