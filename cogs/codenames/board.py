"""The public board: one message with the state of play above 25 word buttons."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from discord import ButtonStyle, ui

from bot.controls import screen
from bot.game_cog import Call
from bot.room import Room
from bot.text import count, name, plain, team_name
from cogs.codenames import wording
from games.codenames.setup import SPYMASTER, TEAMS, Card, other
from games.codenames.view import CodenamesView, Stage
from games.seats import Bot, Person, Seat

HISTORY_TURNS = 8
SHOWN_PICKS = 4
# On a button of the team's own colour, a coloured emoji would vanish.
_FACES = {
    Card.RED: (ButtonStyle.danger, "■ ", None),
    Card.BLUE: (ButtonStyle.primary, "● ", None),
    Card.BYSTANDER: (ButtonStyle.secondary, "", wording.MARKS[Card.BYSTANDER]),
    Card.ASSASSIN: (ButtonStyle.secondary, "", wording.MARKS[Card.ASSASSIN]),
}


def render(room: Room, view: CodenamesView) -> ui.LayoutView:
    """All text is above the words, so that they never move between a point and a guess."""
    buttons = [_word_button(room, view, index) for index in range(len(view.words))]
    rows = [ui.ActionRow[Any](*buttons[start : start + 5]) for start in range(0, len(buttons), 5)]
    if view.outcome:
        legend = "### The key\n-# ■ red · ● blue · 😐 bystander · 💀 assassin · faded: guessed"
        return screen(legend, *rows)
    text = "\n".join([*_history(view), *_status(room, view)])
    return screen(text, *rows, colour=wording.COLOURS[Card(view.team)], below=_controls(room, view))


def call(view: CodenamesView) -> Call:
    if view.outcome:
        return Call("over")
    turn = (len(view.turns), view.team, view.stage, view.overdue)
    if view.stage is Stage.GUESS:
        due = _operatives(view)
        text = f"your turn to guess: **{plain(view.turns[-1].label)}**"
    elif view.stage is Stage.CLUE:
        due = [view.seating[Seat(view.team, SPYMASTER)]]
        text = "your turn to give a clue. Press **Clue**; **Key** shows the key."
    else:
        due = [view.seating[Seat(other(view.team), SPYMASTER)]]
        text = "the other team's clue is doubtful. Press **Review** to allow or reject it."
    people = [who.id for who in due if isinstance(who, Person)]
    return Call(turn, people, f"⏰ still {text}" if view.overdue else text)


def _word_button(room: Room, view: CodenamesView, index: int) -> ui.Button[Any]:
    word = view.words[index]
    control = room.control("tap", index)
    card = (view.key if view.outcome and view.key else view.covered).get(word)
    if card is None:
        pointed = word in view.pointing.values()
        return control.button(
            word.upper(), ButtonStyle.success if pointed else ButtonStyle.secondary
        )
    style, shape, emoji = _FACES[card]
    return control.button(shape + word.upper(), style, emoji=emoji, disabled=word in view.covered)


def _history(view: CodenamesView) -> Iterator[str]:
    past = view.turns[:-1] if view.stage is Stage.GUESS else view.turns
    if earlier := past[:-HISTORY_TURNS]:
        clues = (f"{wording.MARKS[Card(turn.team)]} {plain(turn.label)}" for turn in earlier)
        yield f"-# {' '.join(clues)}"
    for turn in past[-HISTORY_TURNS:]:
        yield f"-# {wording.turn_line(view, turn)}"


def _status(room: Room, view: CodenamesView) -> Iterator[str]:
    team, spymaster = team_name(view.team), view.seating[Seat(view.team, SPYMASTER)]
    clock = _clock(room, view)
    if view.stage is Stage.GUESS:
        turn = view.turns[-1]
        yield f"## {team}: {plain(turn.label)}"
        left = turn.guesses_left
        allowance = "no limit" if left is None else f"{count(left, 'guess', 'guesses')} left"
        deciders = [who for who in _operatives(view) if isinstance(who, Bot) == view.bots_decide]
        yield f"**{', '.join(map(name, deciders))}** to guess, {allowance}.{clock}"
    elif view.stage is Stage.CLUE:
        yield f"## {team}'s turn"
        yield f"**{name(spymaster)}** is thinking of a clue.{clock}"
    else:
        yield f"## {team}'s turn"
        judge = view.seating[Seat(other(view.team), SPYMASTER)]
        yield f"**{name(judge)}** is checking the clue.{clock}"
    yield "Agents left: " + " · ".join(
        f"{team_name(side)} **{view.agents_left[side]}**" for side in TEAMS
    )
    yield from _opinions(view)
    hints = ["Tap a word to point, and again to guess."] if view.stage is Stage.GUESS else []
    if room.chatter.thread_id:
        hints.append(f"<#{room.chatter.thread_id}>")
    if hints:
        yield f"-# {' '.join(hints)}"


def _clock(room: Room, view: CodenamesView) -> str:
    if view.overdue:
        return " ⏰\u00a0Time's up."
    deadline = room.match.deadline
    return "" if deadline is None else f" ⏳\u00a0<t:{round(deadline)}:R>"


def _opinions(view: CodenamesView) -> Iterator[str]:
    holders = defaultdict(list)
    for seat, say in view.advice().items():
        picks = view.picks(say)[:SHOWN_PICKS]
        if picks or view.turns[-1].guesses:
            holders[f"would guess {wording.words(picks)}" if picks else "would pass"].append(seat)
    for seat, word in view.pointing.items():
        holders[f"👉 **{wording.word(word)}**"].append(seat)
    for opinion, seats in holders.items():
        yield f"{', '.join(name(view.seating[seat]) for seat in seats)} {opinion}"


def _controls(room: Room, view: CodenamesView) -> list[ui.ActionRow[Any]]:
    control, guessing = room.control, view.stage is Stage.GUESS
    if view.stage is Stage.REVIEW:
        clue = control("review").button("Review", emoji="⚖️")
    else:
        clue = control("clue").button("Clue", emoji="💡", disabled=guessing)
    can_pass = guessing and bool(view.turns[-1].guesses)
    rows = [
        ui.ActionRow[Any](
            clue,
            control("pass").button("Pass", emoji="⏭️", disabled=not can_pass),
            control("key").button("Key", emoji="🔑"),
            control("seats").button("Seats", emoji="🪑"),
        )
    ]
    has_bots = any(isinstance(who, Bot) for who in _operatives(view))
    if guessing and has_bots and not view.bots_decide:
        rows.append(
            ui.ActionRow(
                control("say").button("Say", emoji="💬"),
                control("hand_over").button("Let the bots guess", emoji="🤖"),
            )
        )
    return rows


def _operatives(view: CodenamesView) -> list[Person | Bot]:
    return [view.seating[seat] for seat in view.operatives]
