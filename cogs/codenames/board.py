"""The public board: one message with the state of play above 25 word buttons."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from discord import ButtonStyle

from bot.controls import Control
from bot.delivery.pings import TurnPing
from bot.layout import TEXT_LIMIT, Component, Screen, action_row, screen
from bot.session.match_notes import board_notes
from bot.text import count, name, plain, team_mark, team_name, time_left
from cogs.codenames import wording
from cogs.codenames.presenter import Presenter
from cogs.codenames.types import CodenamesContext
from games.codenames.setup import SPYMASTER, CardKind, other
from games.codenames.view import CodenamesView, GridStage
from games.seats import Bot, Person, Seat, bots_in

HISTORY_TURNS = 8
SHOWN_PICKS = 4
HOW_TO_GUESS = "Tap a word to point, and again to guess."
# On a button of the card's own colour, a coloured emoji would vanish.
_FACES = {
    CardKind.RED: (ButtonStyle.danger, "■ ", None),
    CardKind.BLUE: (ButtonStyle.primary, "● ", None),
    CardKind.AGENT: (ButtonStyle.success, "◆ ", None),
    CardKind.BYSTANDER: (ButtonStyle.secondary, "", wording.MARKS[CardKind.BYSTANDER]),
    CardKind.ASSASSIN: (ButtonStyle.secondary, "", wording.MARKS[CardKind.ASSASSIN]),
}


def render(context: CodenamesContext, presenter: Presenter) -> Screen:
    """All text is above the words, so that they never move between a point and a guess."""
    view = presenter.view
    rows = word_rows(presenter, lambda index: context.control("tap", index))
    if view.outcome:
        legend = "### The key\n-# ■ red · ● blue · 😐 bystander · 💀 assassin · faded: guessed"
        return screen(legend if view.key else "### The final board", *rows)
    lines = [*history(view), *_status(context, view), presenter.score(), *_opinions(view)]
    lines += [*_hints(context, presenter), *board_notes(context.match)]
    while len("\n".join(lines)) > TEXT_LIMIT:  # Only a pack of long phrases gets here.
        del lines[0]
    colour = wording.colour(view.team)
    return screen("\n".join(lines), *rows, colour=colour, below=_controls(context, view))


def ping(view: CodenamesView) -> TurnPing:
    if view.outcome:
        return TurnPing("over")
    if view.stage is GridStage.GUESS:
        text = f"your turn to guess: **{plain(view.turns[-1].label)}**"
    else:
        text = {
            GridStage.CLUE: "your turn to give a clue. Press **Clue**; **Key** shows the key.",
            GridStage.REVIEW: "the other team's clue is doubtful. Press **Review** to rule on it.",
            GridStage.SUDDEN_DEATH: "your turn to guess, in sudden death.",
        }[view.stage]
    if view.stage is GridStage.CLUE and view.rejections:
        text = "the other spymaster rejected your clue. Press **Clue** to give another."
    people = [who.id for who in _due(view) if isinstance(who, Person)]
    turn = (len(view.turns), view.team, view.stage, view.overdue)
    return TurnPing(turn, people, f"⏰ still {text}" if view.overdue else text)


def word_rows(presenter: Presenter, control: Callable[[int], Control]) -> list[Component]:
    words = enumerate(presenter.view.words)
    buttons = [_word_button(presenter, word, control(index)) for index, word in words]
    return [action_row(*buttons[start : start + 5]) for start in range(0, len(buttons), 5)]


def history(view: CodenamesView) -> Iterator[str]:
    past = view.turns[:-1] if view.stage is GridStage.GUESS else view.turns
    if earlier := past[:-HISTORY_TURNS]:
        yield "-# " + " ".join(f"{team_mark(turn.team)} {plain(turn.label)}" for turn in earlier)
    for turn in past[-HISTORY_TURNS:]:
        yield f"-# {wording.turn_line(view, turn)}"


def allowance(view: CodenamesView) -> str:
    left = view.guesses_left
    return "no limit" if left is None else f"{count(left, 'guess', 'guesses')} left"


def _word_button(presenter: Presenter, word: str, control: Control) -> Component:
    view = presenter.view
    card = (view.key if view.outcome and view.key else view.covered).get(word)
    if card:
        style, shape, emoji = _FACES[card]
        label = shape + word.upper()
        return control.button(label, style, emoji=emoji, disabled=word in view.covered)
    style = presenter.pointed_style if word in view.pointing.values() else ButtonStyle.secondary
    return control.button(word.upper(), style, emoji=presenter.mark(word))


def _status(context: CodenamesContext, view: CodenamesView) -> Iterator[str]:
    team, due = team_name(view.team), _due(view)
    if view.stage is GridStage.GUESS:
        heading, doing = f"{team}: {plain(view.turns[-1].label)}", f"to guess, {allowance(view)}"
        due = [who for who in due if isinstance(who, Bot) == view.bots_decide] or due
    else:
        heading, doing = {
            GridStage.CLUE: (f"{team}'s turn", "is thinking of a clue"),
            GridStage.REVIEW: (f"{team}'s turn", "is checking the clue"),
            GridStage.SUDDEN_DEATH: ("Sudden death", "to guess. No more clues, and any miss loses"),
        }[view.stage]
    yield f"## {heading}"
    yield f"**{', '.join(map(name, due))}** {doing}.{_clock(context, view)}"


def _clock(context: CodenamesContext, view: CodenamesView) -> str:
    if view.overdue:
        return " ⏰\u00a0Time's up."
    return "" if context.match.deadline is None else f" {time_left(context.seconds_left)}"


def _opinions(view: CodenamesView) -> Iterator[str]:
    holders = defaultdict(list)
    for seat, say in view.advice().items():
        picks = view.picks(say)[:SHOWN_PICKS]
        if picks or _may_pass(view):
            holders[f"would guess {wording.words(picks)}" if picks else "would pass"].append(seat)
    for seat, word in view.pointing.items():
        holders[f"👉 **{wording.word(word)}**"].append(seat)
    for opinion, seats in holders.items():
        yield f"{', '.join(name(view.seating[seat]) for seat in seats)} {opinion}"


def _hints(context: CodenamesContext, presenter: Presenter) -> Iterator[str]:
    how = "Tap a word to guess it." if context.server.settings.single_tap else HOW_TO_GUESS
    hints = [how] if presenter.view.stage in (GridStage.GUESS, GridStage.SUDDEN_DEATH) else []
    hints += presenter.hints()
    if context.thread_id:
        hints.append(f"<#{context.thread_id}>")
    if hints:
        yield f"-# {' '.join(hints)}"


def _controls(context: CodenamesContext, view: CodenamesView) -> list[Component]:
    control = context.control
    if view.stage is GridStage.REVIEW:
        clue = control("review").button("Review", emoji="⚖️")
    else:
        clue = control("clue").button("Clue", emoji="💡", disabled=view.stage is not GridStage.CLUE)
    rows = [
        action_row(
            clue,
            control("pass").button("Pass", emoji="⏭️", disabled=not _may_pass(view)),
            control("key").button("Key", emoji="🔑"),
            context.menu_button(),
        )
    ]
    has_bots = not bots_in(view.seating).keys().isdisjoint(view.operatives)
    if view.stage is GridStage.GUESS and has_bots and not view.bots_decide:
        rows.append(
            action_row(
                control("say").button("Talk to the bots"),
                control("hand_over").button("Let the bots guess", emoji="🤖"),
            )
        )
    return rows


def _may_pass(view: CodenamesView) -> bool:
    return view.stage is GridStage.GUESS and bool(view.turns[-1].guesses)


def _due(view: CodenamesView) -> list[Person | Bot]:
    side = {GridStage.CLUE: view.team, GridStage.REVIEW: other(view.team)}.get(view.stage)
    return [view.seating[seat] for seat in ([Seat(side, SPYMASTER)] if side else view.operatives)]
