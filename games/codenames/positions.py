"""Views of bare positions, for asking a player about a board that no match has dealt."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from games.codenames.rules import CODENAMES
from games.codenames.setup import (
    BLUE,
    OPERATIVE,
    RED,
    SPYMASTER,
    CardKind,
    CodenamesOptions,
    CodenamesSetup,
)
from games.codenames.view import CodenamesView, GridStage, Turn
from games.seats import Bot, Seat


def spymaster_position(
    key: Mapping[str, CardKind], used: Sequence[str], language: str, bot: Bot
) -> CodenamesView:
    """A view in which Red is to give a clue, having given those in `used`."""
    view = _opening(key, language, Seat(RED, SPYMASTER), bot)
    return replace(view, turns=tuple(Turn(RED, clue, 1) for clue in used))


def operative_position(
    words: Sequence[str], clue: str, number: int | None, language: str, bot: Bot
) -> CodenamesView:
    """A view in which Red is to guess, with the usual share of agents taken to be left."""
    view = _opening(dict.fromkeys(words, CardKind.BYSTANDER), language, Seat(RED, OPERATIVE), bot)
    usual = max(1, round(len(words) / 3))
    return replace(
        view,
        stage=GridStage.GUESS,
        turns=(Turn(RED, clue, number),),
        # With one opposing agent left, a player would guess as if it had nothing to lose.
        agents_left={RED: min(len(words), max(usual, number or 0)), BLUE: max(usual, 2)},
    )


def _opening(key: Mapping[str, CardKind], language: str, seat: Seat, bot: Bot) -> CodenamesView:
    setup = CodenamesSetup(language=language, first=RED, key=dict(key))
    return CODENAMES.view(CODENAMES.begin(setup, CodenamesOptions(), {seat: bot}), seat)
