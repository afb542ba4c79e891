"""What a model is told in Codenames."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from games.codenames.setup import CardKind, other
from games.codenames.view import CodenamesView, GridStage, TeamRemark, Turn
from games.duet.view import DuetSideView
from prompts import Prompt, render

Task = Literal["rate", "open", "revise", "reply", "listen", "answer"]
MAX_TALK = 24
"""How many of the newest remarks an operative is shown."""


def spymaster_prompt(
    view: CodenamesView, *, candidates: int, reasoning: bool, objections: Mapping[str, str]
) -> Prompt:
    """This prompt holds the key, so the only player text in it is clues and board words."""
    return render(
        f"{_folder(view)}/spymaster",
        **_position(view),
        own=view.hidden(CardKind(view.team)),
        opposing=view.hidden(CardKind(other(view.team))),
        bystanders=view.hidden(CardKind.BYSTANDER),
        assassins=view.hidden(CardKind.ASSASSIN),
        candidates=candidates,
        reasoning=reasoning,
        objections=objections,
    )


def operative_prompt(
    view: CodenamesView,
    task: Task,
    *,
    talk: Sequence[TeamRemark] = (),
    ratings: Mapping[str, float] | None = None,
    ruled_out: Sequence[str] = (),
    disputed: Sequence[str] = (),
    name: str = "",
    voice: str = "",
) -> Prompt:
    rated = ((word, score) for word, score in (ratings or {}).items() if word in view.uncovered)
    return render(
        f"{_folder(view)}/operative",
        **_position(view),
        turn=view.turns[-1],
        task=task,
        talk=_worth_showing(talk),
        ratings=", ".join(f"{word.upper()} {round(score)}" for word, score in rated),
        ruled_out=ruled_out,
        disputed=disputed,
        name=name,
        voice=voice,
    )


def _worth_showing(talk: Sequence[TeamRemark]) -> list[TeamRemark]:
    """A silent opinion is shown only if it is the speaker's latest."""
    latest = {remark.seat: remark for remark in talk}
    return [each for each in talk if each.say.message or each is latest[each.seat]][-MAX_TALK:]


def _folder(view: CodenamesView) -> str:
    return "duet" if isinstance(view, DuetSideView) else "codenames"


def _position(view: CodenamesView) -> dict[str, Any]:
    opponents = other(view.team)
    labels = {view.team: "yours", opponents: "theirs"}

    def outcomes(turn: Turn) -> str:
        cards = ((word, view.covered[word].value) for word in turn.guesses)
        return ", ".join(f"{word.upper()} ({labels.get(card, card)})" for word, card in cards)

    past = view.turns[:-1] if view.stage is GridStage.GUESS else view.turns
    return {"view": view, "opponents": opponents, "past": past, "outcomes": outcomes}
