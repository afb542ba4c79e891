"""The one message of a game: both rows of choices, the answers, the score and two buttons."""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.delivery.pings import TurnPing
from bot.delivery.talk import TalkLine
from bot.layout import Component, Screen, action_row, screen, separator
from bot.text import labelled, name, plain, team_mark
from cogs.redblue.types import RedBlueContext
from games.core import Event
from games.redblue.patterns import Answer, Colour
from games.redblue.setup import SEATS, EarlyEnd
from games.redblue.view import CRACKED_AFTER, RedBlueView, Revealed, Round
from games.seats import Person, people_in
from translations import Text, tr

COLOUR = 0x8E5BD9
PER_LINE = 10
"""With its heading, a row of this many emoji fits a phone."""
NUMBERS = ("1️⃣", "2️⃣")
_ANSWERS = {Answer.WAITING: "⏳", Answer.CORRECT: "✅", Answer.WRONG: "❌"}
_ANSWER_TITLES = {
    Answer.WAITING: Text("Waiting", context="a Red/Blue round's answer"),
    Answer.CORRECT: Text("Correct", context="a Red/Blue round's answer"),
    Answer.WRONG: Text("Wrong pattern", context="a Red/Blue round's answer"),
}
_TO_COME = "▫️"


def render(context: RedBlueContext, view: RedBlueView) -> Screen:
    if view.outcome:
        title = tr("Red/Blue: {count} point", "Red/Blue: {count} points", count=view.score)
        return screen(f"### {title}\n{rows(view.rounds)}")
    title = tr("Round {round} of {rounds}", round=len(view.rounds) + 1, rounds=view.length)
    return screen(
        f"## {title}\n{_last_answer(view)}\n{_target(view)}",
        separator(),
        rows(view.rounds, min(view.length, (len(view.rounds) // PER_LINE + 1) * PER_LINE)),
        separator(),
        "\n".join(_status(context, view)),
        colour=COLOUR,
        below=[] if view.exhibition else [_controls(context, view)],
    )


def rows(rounds: Sequence[Round], length: int = 0) -> str:
    """The two rows of choices over the answers, with blanks up to round `length`."""
    columns = [(*map(team_mark, pair), _ANSWERS[answer]) for pair, answer in rounds]
    columns += [(_TO_COME,) * 3] * (length - len(rounds))
    lines = []
    for start in range(0, len(columns), PER_LINE):
        block = columns[start : start + PER_LINE]
        if len(columns) > PER_LINE:
            lines.append("-# " + tr("From round {round}", round=start + 1))
        for heading, *marks in zip((*NUMBERS, "🎯"), *block, strict=True):
            lines.append(f"{heading} {''.join(marks)}")
    return "\n".join(lines)


def ping(view: RedBlueView) -> TurnPing:
    """Ping only someone who is keeping their partner waiting, and not for every round."""
    if view.outcome or not view.overdue:
        return TurnPing(view.phase)
    late = [who.id for seat, who in people_in(view.seating).items() if seat not in view.ready]
    return TurnPing(
        view.phase, late, tr("your partner has chosen. Red or blue?", context="follows a mention")
    )


def narrate(event: Event) -> TalkLine | None:
    """One message a round for those who watch two bots."""
    if not (isinstance(event, Revealed) and event.reasons):
        return None
    pair, answer = event.round
    lines = [
        labelled(
            tr("Round {round}", round=event.number), f"{_ANSWERS[answer]} {_ANSWER_TITLES[answer]}"
        )
    ]
    lines += [
        f"{team_mark(pair[reason.seat.number])} {name(reason.by)}: {plain(reason.text)}"
        for reason in event.reasons
    ]
    return TalkLine("\n".join(lines), thread_only=True)


def _last_answer(view: RedBlueView) -> str:
    if not view.rounds:
        return tr("Find the hidden pattern.")
    answer = view.rounds[-1].answer
    score = tr("Score: **{points}**", points=view.score)
    return f"{_ANSWERS[answer]} **{_ANSWER_TITLES[answer]}** · {score}"


def _target(view: RedBlueView) -> str:
    if not view.is_settled:
        parts = [tr("🏁 To win: **{points}**", points=view.to_win)]
    else:
        parts = [tr("🏁 Won") if view.score >= view.to_win else tr("🏁 Too late to win")]
    within_reach = min(view.score + view.rounds_left, view.length - 1)
    if view.record == within_reach:
        parts.append(tr("Record to match: **{points}**", points=view.record))
    elif view.record and view.record < within_reach:
        parts.append(tr("Record to beat: **{points}**", points=view.record))
    return " · ".join(parts)


def _hint(view: RedBlueView) -> str:
    if view.finishing:
        asker = name(view.seating[min(view.finishing)])
        return tr("{name} would like to finish. Press Finish to agree.", name=asker)
    is_close = view.run >= CRACKED_AFTER // 2 and view.run + view.rounds_left > CRACKED_AFTER
    if view.early_end is not EarlyEnd.NEVER and is_close:
        return tr(
            "{run} in a row. Reach {goal} to score all the rest.", run=view.run, goal=CRACKED_AFTER
        )
    if view.may_finish:
        return tr("Play on for a higher score, or finish with this one.")
    return tr("Hidden until both have chosen.")


def _status(context: RedBlueContext, view: RedBlueView) -> Iterator[str]:
    for seat, number in zip(SEATS, NUMBERS, strict=True):
        who = view.seating[seat]
        if seat in view.ready:
            doing = tr("**{name}** has chosen 🔒", name=name(who))
        elif isinstance(who, Person):
            doing = tr("**{name}** to choose", name=name(who))
        else:
            doing = tr("**{name}** is thinking", name=name(who))
        yield f"{number} {doing}"
    if not view.exhibition:
        yield f"-# {_hint(view)}"
    elif context.thread_id:
        yield "-# " + tr("Their reasons: {thread}", thread=f"<#{context.thread_id}>")


def _controls(context: RedBlueContext, view: RedBlueView) -> Component:
    finish = (
        [context.control("finish").button(tr("Finish", context="button"))]
        if view.may_finish
        else []
    )
    return action_row(
        context.control("choose", Colour.RED).button(
            tr("■ Red", context="button"), ButtonStyle.danger
        ),
        context.control("choose", Colour.BLUE).button(
            tr("● Blue", context="button"), ButtonStyle.primary
        ),
        context.menu_button(),
        *finish,
    )
