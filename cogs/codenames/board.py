"""The public board: one message with the state of play, 25 word buttons and the controls.

It has no container, whose margins would cost a phone two lines of words. A message holds 40
components, which leaves room for five controls.
"""

from collections.abc import Callable

from discord import ButtonStyle

from bot.controls import Control
from bot.delivery.pings import TurnPing
from bot.layout import TEXT_LIMIT, Component, Screen, action_row, separator, text
from bot.session.match_notes import board_notes
from bot.text import plain
from cogs.codenames import status, wording
from cogs.codenames.presenter import Presenter
from cogs.codenames.types import CodenamesContext
from cogs.codenames.word_layout import lay_out
from games.codenames.setup import SPYMASTER, CardKind
from games.codenames.view import CodenamesView, GridStage
from games.seats import Person, bots_in, people_in
from translations import tr

ControlFor = Callable[[str], Control]

_STYLES: dict[CardKind | None, ButtonStyle] = {
    CardKind.RED: ButtonStyle.danger,
    CardKind.BLUE: ButtonStyle.primary,
    CardKind.AGENT: ButtonStyle.success,
}
# On a button of the card's own colour, a coloured emoji would vanish.
_SHAPES = {CardKind.RED: "■", CardKind.BLUE: "●", CardKind.AGENT: "◆"}


def render(context: CodenamesContext, presenter: Presenter) -> Screen:
    view = presenter.view
    rows = _word_rows(presenter, lambda index: context.control("tap", index))
    if view.outcome:
        legend = tr("■ red · ● blue · 😐 bystander · 💀 assassin · ✓ guessed")
        title = f"{tr('The key')}\n-# {legend}" if view.key else tr("The final board")
        return Screen([text(f"### {title}"), *rows])
    lines = [*status.of_match(context, presenter), *board_notes(context.match)]
    return Screen([_fitted(lines), *rows, separator(), _controls(context, view)])


def render_daily(
    title: str, view: CodenamesView, control: ControlFor, tap: Callable[[int], Control]
) -> Screen:
    """A private board for one operative. `control` makes the control for a verb."""
    presenter = Presenter(view)
    # Pass is there before it can be used, so that a first point adds no row under the words.
    moves = [
        control("pass").button(tr("Pass", context="button"), disabled=not status.may_pass(view))
    ]
    if view.pointing:
        moves.append(control("unpoint").button(tr("Unpoint", context="button")))
    lines = [title, *status.of_daily(presenter)]
    return Screen([_fitted(lines), *_word_rows(presenter, tap), separator(), action_row(*moves)])


def ping(view: CodenamesView) -> TurnPing:
    if view.outcome:
        return TurnPing("over")
    if view.stage is GridStage.GUESS:
        call = tr(
            "your turn to guess: **{clue}**",
            context="follows a mention",
            clue=plain(view.turns[-1].label),
        )
    else:
        call = {
            GridStage.CLUE: tr(
                "your turn to give a clue. Press **Clue**; **Key** shows the key.",
                context="follows a mention",
            ),
            GridStage.REVIEW: tr(
                "may the other team give its clue? Press **Review** to decide.",
                context="follows a mention",
            ),
            GridStage.SUDDEN_DEATH: tr(
                "your turn to guess, in sudden death.", context="follows a mention"
            ),
        }[view.stage]
    if view.stage is GridStage.CLUE and view.taken_back:
        call = tr("press **Clue** to give your corrected clue.", context="follows a mention")
    elif view.stage is GridStage.CLUE and view.rejections:
        call = tr(
            "the other spymaster rejected your clue. Press **Clue** to give another.",
            context="follows a mention",
        )
    people = [who.id for who in status.due(view) if isinstance(who, Person)]
    turn = (len(view.turns), view.team, view.stage, view.overdue)
    return TurnPing(turn, people, f"⏰ {call}" if view.overdue else call)


def _fitted(lines: list[str]) -> Component:
    while len("\n".join(lines)) > TEXT_LIMIT:  # Only a pack of long phrases gets here.
        del lines[0]
    return text("\n".join(lines))


def _word_rows(presenter: Presenter, tap: Callable[[int], Control]) -> list[Component]:
    words = presenter.view.words
    draw = _revealed_button if presenter.view.outcome else _word_button
    buttons = {word: draw(presenter, word, tap(index)) for index, word in enumerate(words)}
    return [action_row(*map(buttons.__getitem__, row)) for row in lay_out(words).rows]


def _word_button(presenter: Presenter, word: str, control: Control) -> Component:
    """The label never changes, so no word moves. The text above says what a colour does."""
    view, style = presenter.view, ButtonStyle.secondary
    if word in view.covered:
        style = _STYLES.get(view.covered[word], style)
    elif word in view.pointing.values():
        style = presenter.pointed_style
    return control.button(word.upper(), style, disabled=not presenter.is_open(word))


def _revealed_button(presenter: Presenter, word: str, control: Control) -> Component:
    view = presenter.view
    card = (view.key or view.covered).get(word)
    label = f"{_SHAPES[card]} {word.upper()}" if card in _SHAPES else word.upper()
    emoji = wording.MARKS[card] if card and card not in _SHAPES else None
    style = _STYLES.get(card, ButtonStyle.secondary)
    label = f"{label} ✓" if word in view.covered else label
    return control.button(label, style, emoji=emoji, disabled=True)


def _controls(context: CodenamesContext, view: CodenamesView) -> Component:
    """Only what someone can use now. They have no emoji, so that four fit a phone's line."""
    control, for_bots = context.control, _bot_controls(context.control, view)
    main = _next_move(control, view)
    has_key = any(seat.role == SPYMASTER for seat in people_in(view.seating))
    # With the bots' two controls the row is full, so Key makes way for Unpoint.
    if has_key and not (for_bots and view.pointing):
        main.append(control("key").button(tr("Key", context="button")))
    main.append(context.menu_button())
    if view.pointing:
        main.append(control("unpoint").button(tr("Unpoint", context="button")))
    return action_row(*main, *for_bots)


def _next_move(control: ControlFor, view: CodenamesView) -> list[Component]:
    if view.may_take_back:
        return [control("fix_clue").button(tr("Fix clue", context="button"))]
    if not any(isinstance(who, Person) for who in status.due(view)):
        return []
    if view.stage is GridStage.CLUE:
        return [control("clue").button(tr("Clue", context="button"), ButtonStyle.primary)]
    if view.stage is GridStage.REVIEW:
        return [control("review").button(tr("Review", context="button"), ButtonStyle.primary)]
    return [control("pass").button(tr("Pass", context="button"))] if status.may_pass(view) else []


def _bot_controls(control: ControlFor, view: CodenamesView) -> list[Component]:
    has_bots = not bots_in(view.seating).keys().isdisjoint(view.operatives)
    if view.stage is not GridStage.GUESS or not has_bots or view.bots_decide:
        return []
    verb, label = (
        ("say", tr("Talk to the bots", context="button"))
        if view.advice()
        else ("ask", tr("Ask the bots", context="button"))
    )
    return [
        control(verb).button(label),
        control("hand_over").button(tr("Let the bots guess", context="button")),
    ]
