"""The public board: the clock, the score, and the clues or the turn's cards."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.delivery.pings import TurnPing
from bot.layout import Component, Screen, action_row, screen, separator
from bot.session.match_notes import board_notes
from bot.text import name, pages, plain, team_mark, team_name, time_left
from cogs.taboo import wording
from cogs.taboo.types import TabooContext
from games.seats import Person, bots_in, people_in
from games.taboo.actions import Appeal, Result
from games.taboo.appeals import grounds, jury, plea
from games.taboo.setup import PARTY, other
from games.taboo.view import PendingAppeal, Play, Stage, TabooView
from translations import listed, tr

TEXT_LIMIT = 1500
"""For each list on the board, so that a long one leaves room for the rest."""
EVIDENCE_LIMIT = 200
Part = Component | str


def render(context: TabooContext, view: TabooView) -> Screen:
    if view.outcome:
        note = tr(
            "This match is over after {count} card.",
            "This match is over after {count} cards.",
            count=len(view.plays),
        )
        return screen(f"-# {note}")
    draw = {Stage.READY: _ready, Stage.CLUING: _cluing, Stage.REVIEW: _review}[view.stage]
    if view.stage is Stage.CLUING and view.is_quick:
        draw = _quick_turn
    *parts, buttons = draw(context, view)
    assert not isinstance(buttons, str)
    seats = context.menu_button()
    rounds = tr("Round {number} of {total}", number=view.round, total=view.options.rounds)
    return screen(
        *parts,
        *board_notes(context.match),
        separator(),
        wording.score_line(view) + ("" if view.practice else f"\n-# {rounds}"),
        colour=wording.colour(view.cluer.team),
        below=[action_row(*buttons["components"], seats)],
    )


def ping(view: TabooView) -> TurnPing:
    """The turn's ping. It changes with each card, so that a buried board is posted again."""
    if view.outcome:
        return TurnPing("over")
    if view.stage is Stage.READY and isinstance(view.cluer_was, Person):
        return TurnPing(
            view.phase,
            [view.cluer_was.id],
            tr("you give the clues. Press **Start my turn**.", context="follows a mention"),
        )
    return TurnPing(view.phase)


def appeal_key(appeal: Appeal) -> str:
    return f"{appeal.card} {appeal.result.name} {appeal.remark}"


def _ready(context: TabooContext, view: TabooView) -> Iterator[Part]:
    is_person = isinstance(view.cluer_was, Person)
    timing = tr(
        "{count} second on the clock.", "{count} seconds on the clock.", count=view.options.seconds
    )
    if context.match.deadline and view.cluer in bots_in(view.seating):
        timing += " " + tr("It starts within {time}.", time=_time(context))
    elif context.match.deadline:
        timing += " " + tr("Start within {time}.", time=_time(context))
    heading = tr("{name} is up next", name=name(view.cluer_was))
    yield f"## {_mark(view)}{heading}\n{_roles(view)}\n-# {timing}"
    begin = context.control("begin").button(
        tr("Start my turn", context="button"), ButtonStyle.success, emoji="▶️"
    )
    yield action_row(*[begin] * is_person)


def _cluing(context: TabooContext, view: TabooView) -> Iterator[Part]:
    newest_first = (f"💡 {plain(clue)}" for clue in dict.fromkeys(reversed(view.clues)))
    waiting = tr("Waiting for the first clue…")
    clues = next(pages(newest_first, TEXT_LIMIT), f"*{waiting}*").split("\n")
    card = tr("Card {number}", number=len(view.turn_plays) + 1)
    yield f"{_cluing_heading(view)}\n{time_left(context.seconds_left)} · {card}"
    yield "\n".join(reversed(clues))
    if context.slow_mode:
        how = "🐌 " + tr("Slow mode is on here, so **use the buttons**: it doesn't slow them.")
    elif context.reads_chat:
        how = "-# " + tr("Type in this channel, or use the buttons.")
    else:
        how = "-# " + tr("Mention me, or use the buttons.")
    joining = tr("Anyone can press Guess to join.") if view.cluer.team == PARTY else _roles(view)
    yield f"{how} {joining}"
    control, people = context.control, people_in(view.seating)
    buttons = [
        control("guess").button(tr("Guess", context="button"), ButtonStyle.primary, emoji="💬")
    ]
    if view.cluer in people:
        buttons.append(control("clue").button(tr("Clue", context="button"), emoji="💡"))
    else:
        buttons.append(control("next_clue").button(tr("Next clue", context="button"), emoji="⏩"))
    if people.keys() - {*view.guessers}:
        buttons.append(control("card").button(tr("Card", context="button"), emoji="🃏"))
    if view.cluer in people and any(seat.team != view.cluer.team for seat in people):
        buttons.append(
            control("buzz").button(tr("Buzz", context="button"), ButtonStyle.danger, emoji="🚨")
        )
    yield action_row(*buttons)


def _quick_turn(context: TabooContext, view: TabooView) -> Iterator[Part]:
    note = tr(
        "This team is all bots, so its {count} second is sped up.",
        "This team is all bots, so its {count} seconds are sped up.",
        count=view.options.seconds,
    )
    yield f"{_cluing_heading(view)}\n⏩ {note}"
    yield action_row()


def _cluing_heading(view: TabooView) -> str:
    return f"## {_mark(view)}" + tr("{name} is giving clues", name=name(view.cluer_was))


def _review(context: TabooContext, view: TabooView) -> Iterator[Part]:
    plays = view.turn_plays.values()
    cards = (f"{wording.verdict(play)}\n-# {plain(_detail(view, play))}" for play in plays)
    shown, *more = pages(cards, TEXT_LIMIT)
    yield f"## {_mark(view)}{_haul(view)}"
    yield shown + ("\n" + tr("…and more, as told above.") if more else "")
    if view.hearing:
        yield from _hearing(context, view, view.hearing)
        return
    control = context.control
    yield "-# " + tr(
        "The turn scores within {time}, or once all have pressed Continue.", time=_time(context)
    )
    if pleas := {appeal_key(appeal): str(plea(view, appeal)) for appeal in grounds(view)}:
        yield control("appeal").menu(tr("Disagree? Appeal a card…", context="menu"), pleas)
    people = people_in(view.seating).keys()
    tally = f" ({len(view.accepted & people)}/{len(people)})" if len(people) > 1 else ""
    label = tr("Continue", context="button") + tally
    yield action_row(control("accept").button(label, ButtonStyle.success))


def _haul(view: TabooView) -> str:
    cluer = name(view.cluer_was)
    guessed = sum(play.result is Result.GUESSED for play in view.turn_plays.values())
    if not guessed:
        return tr("{name} got no cards across", name=cluer)
    return tr(
        "{name} got {count} card across",
        "{name} got {count} cards across",
        name=cluer,
        count=guessed,
    )


def _hearing(context: TabooContext, view: TabooView, hearing: PendingAppeal) -> Iterator[Part]:
    jurors = [name(view.seating[seat]) for seat in jury(view.seating, hearing)[:5]]
    who = (
        tr("For {names} to decide.", names=listed(jurors, "or"))
        if jurors
        else tr("For nobody to decide.")
    )
    if hearing.appeal.wins_by_default:
        silence = tr("Otherwise it is allowed within {time}.", time=_time(context))
    else:
        silence = tr("Otherwise it is dropped within {time}.", time=_time(context))
    heading = tr("{name} appeals", name=name(hearing.by))
    evidence = " / ".join(view.plays[hearing.appeal.card].clues)[-EVIDENCE_LIMIT:]
    yield separator()
    yield (
        f"### ⚖️ {heading}\n{plain(str(plea(view, hearing.appeal)))}.\n"
        f"💡 {plain(evidence)}\n-# {who} {silence}"
    )
    allow, reject = tr("Allow", context="button"), tr("Reject", context="button")
    yield action_row(
        context.control("decide", "uphold").button(allow, ButtonStyle.success),
        context.control("decide", "reject").button(reject, ButtonStyle.danger),
    )


def _time(context: TabooContext) -> str:
    """It follows "within", which stays true while the board is not redrawn."""
    return f"{context.seconds_left}\u00a0s"


def _detail(view: TabooView, play: Play) -> str:
    if view.is_quick and play.clues:  # They were not posted as they came.
        return " / ".join(play.clues)[:EVIDENCE_LIMIT]
    is_explained = play.result is Result.BUZZED and play.reason
    return str(play.reason) if is_explained else ", ".join(play.card.taboo)


def _mark(view: TabooView) -> str:
    return "" if view.cluer.team == PARTY else f"{team_mark(view.cluer.team)} "


def _roles(view: TabooView) -> str:
    team = view.cluer.team
    if team == PARTY:
        return tr("Everyone else races to guess.")
    guessers = ", ".join(name(view.seating[seat]) for seat in view.guessers)
    guessing, rivals = tr("Guessing: {names}.", names=guessers), team_name(other(team))
    if isinstance(view.cluer_was, Person):
        return f"{guessing} " + tr("{team} sees the card and can buzz.", team=rivals)
    return f"{guessing} " + tr("{team} sees the card.", team=rivals)
