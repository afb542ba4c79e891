"""The public board: the clock, the score, and the clues or the turn's cards."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.delivery.pings import TurnPing
from bot.layout import Component, Screen, action_row, screen, separator
from bot.session.match_notes import board_notes
from bot.text import count, name, pages, plain, team_mark, team_name, time_left
from cogs.taboo import wording
from cogs.taboo.types import TabooContext
from games.seats import Person, bots_in, people_in
from games.taboo.actions import Appeal, Result
from games.taboo.appeals import grounds, jury, plea
from games.taboo.setup import PARTY, other
from games.taboo.view import Play, Stage, TabooView

TEXT_LIMIT = 1500
"""For each list on the board, so that a long one leaves room for the rest."""
EVIDENCE_LIMIT = 200
Part = Component | str


def render(context: TabooContext, view: TabooView) -> Screen:
    if view.outcome:
        return screen(f"-# This match is over after {count(len(view.plays), 'card')}.")
    draw = {Stage.READY: _ready, Stage.CLUING: _cluing, Stage.REVIEW: _review}[view.stage]
    if view.stage is Stage.CLUING and view.is_quick:
        draw = _quick_turn
    *parts, buttons = draw(context, view)
    assert not isinstance(buttons, str)
    seats = context.menu_button()
    rounds = "" if view.practice else f"\n-# Round {view.round} of {view.options.rounds}"
    return screen(
        *parts,
        *board_notes(context.match),
        separator(),
        wording.score_line(view) + rounds,
        colour=wording.colour(view.cluer.team),
        below=[action_row(*buttons["components"], seats)],
    )


def ping(view: TabooView) -> TurnPing:
    """The turn's ping. It changes with each card, so that a buried board is posted again."""
    if view.outcome:
        return TurnPing("over")
    if view.stage is Stage.READY and isinstance(view.cluer_was, Person):
        return TurnPing(
            view.phase, [view.cluer_was.id], "you give the clues. Press **Start my turn**."
        )
    return TurnPing(view.phase)


def appeal_key(appeal: Appeal) -> str:
    return f"{appeal.card} {appeal.result.name} {appeal.remark}"


def _ready(context: TabooContext, view: TabooView) -> Iterator[Part]:
    is_person = isinstance(view.cluer_was, Person)
    timing = "It starts" if view.cluer in bots_in(view.seating) else "Start"
    timing = f"{timing} {_within(context)}." if context.match.deadline else ""
    yield (
        f"## {_mark(view)}{name(view.cluer_was)} is up next\n{_roles(view)}\n"
        f"-# {view.options.seconds} seconds on the clock. {timing}"
    )
    begin = context.control("begin").button("Start my turn", ButtonStyle.success, emoji="▶️")
    yield action_row(*[begin] * is_person)


def _cluing(context: TabooContext, view: TabooView) -> Iterator[Part]:
    newest_first = (f"💡 {plain(clue)}" for clue in dict.fromkeys(reversed(view.clues)))
    clues = next(pages(newest_first, TEXT_LIMIT), "*Waiting for the first clue…*").split("\n")
    yield (
        f"## {_mark(view)}{name(view.cluer_was)} is giving clues\n"
        f"{time_left(context.seconds_left)} · Card {len(view.turn_plays) + 1}"
    )
    yield "\n".join(reversed(clues))
    how = "Type in this channel" if context.reads_chat else "Mention me"
    joining = " Anyone can press Guess to join." if view.cluer.team == PARTY else f" {_roles(view)}"
    if context.slow_mode:
        yield f"🐌 Slow mode is on here, so **use the buttons**: it doesn't slow them.{joining}"
    else:
        yield f"-# {how}, or use the buttons.{joining}"
    control, people = context.control, people_in(view.seating)
    buttons = [control("guess").button("Guess", ButtonStyle.primary, emoji="💬")]
    if view.cluer in people:
        buttons.append(control("clue").button("Clue", emoji="💡"))
    else:
        buttons.append(control("next_clue").button("Next clue", emoji="⏩"))
    if people.keys() - {*view.guessers}:
        buttons.append(control("card").button("Card", emoji="🃏"))
    if view.cluer in people and any(seat.team != view.cluer.team for seat in people):
        buttons.append(control("buzz").button("Buzz", ButtonStyle.danger, emoji="🚨"))
    yield action_row(*buttons)


def _quick_turn(context: TabooContext, view: TabooView) -> Iterator[Part]:
    yield (
        f"## {_mark(view)}{name(view.cluer_was)} is giving clues\n"
        f"⏩ This team is all bots, so its {view.options.seconds} seconds are sped up."
    )
    yield action_row()


def _review(context: TabooContext, view: TabooView) -> Iterator[Part]:
    plays = view.turn_plays.values()
    guessed = sum(play.result is Result.GUESSED for play in plays)
    cards = (f"{wording.verdict(play)}\n-# {plain(_detail(view, play))}" for play in plays)
    shown, *more = pages(cards, TEXT_LIMIT)
    haul = count(guessed, "card") if guessed else "no cards"
    yield f"## {_mark(view)}{name(view.cluer_was)} got {haul} across"
    yield shown + ("\n…and more, as told above." if more else "")
    control = context.control
    if hearing := view.hearing:
        jurors = " or ".join(name(view.seating[s]) for s in jury(view.seating, hearing)[:5])
        silence = "is allowed" if hearing.appeal.wins_by_default else "is dropped"
        evidence = " / ".join(view.plays[hearing.appeal.card].clues)[-EVIDENCE_LIMIT:]
        yield separator()
        yield (
            f"### ⚖️ {name(hearing.by)} appeals\n{plain(plea(view, hearing.appeal))}.\n"
            f"💡 {plain(evidence)}\n"
            f"-# For {jurors or 'nobody'} to decide. "
            f"Otherwise it {silence} {_within(context)}."
        )
        yield action_row(
            control("decide", "uphold").button("Allow", ButtonStyle.success),
            control("decide", "reject").button("Reject", ButtonStyle.danger),
        )
        return
    yield f"-# The turn scores {_within(context)}, or once all have pressed Continue."
    if pleas := {appeal_key(appeal): plea(view, appeal) for appeal in grounds(view)}:
        yield control("appeal").menu("Disagree? Appeal a card…", pleas)
    people = people_in(view.seating).keys()
    tally = f" ({len(view.accepted & people)}/{len(people)})" if len(people) > 1 else ""
    yield action_row(control("accept").button(f"Continue{tally}", ButtonStyle.success))


def _within(context: TabooContext) -> str:
    """Unlike a time that is left, this stays true while the board is not redrawn."""
    return f"within {context.seconds_left}\u00a0s"


def _detail(view: TabooView, play: Play) -> str:
    if view.is_quick and play.clues:  # They were not posted as they came.
        return " / ".join(play.clues)[:EVIDENCE_LIMIT]
    is_explained = play.result is Result.BUZZED and play.reason
    return play.reason if is_explained else ", ".join(play.card.taboo)


def _mark(view: TabooView) -> str:
    return "" if view.cluer.team == PARTY else f"{team_mark(view.cluer.team)} "


def _roles(view: TabooView) -> str:
    team = view.cluer.team
    if team == PARTY:
        return "Everyone else races to guess."
    guessers = ", ".join(name(view.seating[seat]) for seat in view.guessers)
    buzzing = " and can buzz" if isinstance(view.cluer_was, Person) else ""
    return f"Guessing: {guessers}. {team_name(other(team))} sees the card{buzzing}."
