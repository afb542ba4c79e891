"""Turns a Duet view into a solo Codenames view, which the Codenames strategies can play."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

from games.codenames.setup import BLUE, OPERATIVE, RED, SPYMASTER, CardKind, CodenamesOptions, other
from games.codenames.view import CodenamesView, GridStage, Turn
from games.duet.setup import AGENTS_A_SIDE
from games.duet.view import DuetSideView, DuetView
from games.seats import Seat


def as_spymaster(view: DuetView) -> CodenamesView:
    assert view.key is not None
    return _solo(
        view,
        SPYMASTER,
        view.covered,
        view.turns,
        agents=len(view.hidden(CardKind.AGENT)),
        key=_as_red(view.key),
    )


def as_operative(view: DuetView) -> CodenamesView:
    """The guesser's view, without the bot's own key, so that it cannot give that key away."""
    assert view.seat is not None
    partner = other(view.seat.team)
    covered = {**view.covered, **dict.fromkeys(view.misses[partner], CardKind.BYSTANDER)}
    turns = [turn for turn in view.turns if turn.team == partner] or [Turn(partner, "agent", None)]
    if view.stage is GridStage.SUDDEN_DEATH:
        turns[-1] = replace(turns[-1], number=turns[-1].number and len(turns[-1].guesses) + 1)
    found = sum(covered[word] is CardKind.AGENT for turn in turns for word in turn.guesses)
    # An upper bound: the partner's key shares some agents with ours.
    agents = min(AGENTS_A_SIDE - found, view.agents_left[CardKind.AGENT])
    return _solo(view, OPERATIVE, covered, turns, agents=agents, key=None)


def _solo(
    view: DuetView,
    role: str,
    covered: Mapping[str, CardKind],
    turns: Iterable[Turn],
    *,
    agents: int,
    key: Mapping[str, CardKind] | None,
) -> CodenamesView:
    assert view.seat is not None
    seat = Seat(RED, role)
    shared: dict[str, Any] = {f.name: getattr(view, f.name) for f in fields(CodenamesView)}
    return replace(
        DuetSideView(**shared, duet=replace(view, key=None, intents={})),
        seat=seat,
        seating={seat: view.seating[view.seat]},
        options=CodenamesOptions(level=view.options.level, pack=view.options.pack, mode="solo"),
        team=RED,
        stage=GridStage.CLUE if role == SPYMASTER else GridStage.GUESS,
        covered=_as_red(covered),
        agents_left={RED: agents, BLUE: 0},
        turns=tuple(
            replace(turn, team=RED, guesses=tuple(filter(covered.__contains__, turn.guesses)))
            for turn in turns
        ),
        key=key,
        pointing={},
        discussion=(),
        intents={},
    )


def _as_red(cards: Mapping[str, CardKind]) -> dict[str, CardKind]:
    return {word: CardKind.RED if card is CardKind.AGENT else card for word, card in cards.items()}
