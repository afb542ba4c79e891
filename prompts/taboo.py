"""What a model is told in Taboo. Each prompt is about one card, and holds nothing of the others."""

from collections.abc import Mapping

from games.taboo.reactions import talk_in
from games.taboo.view import TabooView
from prompts import Prompt, render

MAX_REMARKS = 40
"""The newest clues, and the newest guesses, that a model is shown."""


def cluer_prompt(view: TabooView, objections: Mapping[str, str]) -> Prompt:
    return render(
        "taboo/cluer",
        **_so_far(view),
        card=view.card,
        heard=view.heard[-MAX_REMARKS:],
        objections=objections,
    )


def guesser_prompt(view: TabooView, count: int, voice: str) -> Prompt:
    voice = voice if view.options.reasons else ""
    talk = talk_in(view)
    heard = _so_far(view) | {"clues": talk.clues[-MAX_REMARKS:]}
    return render("taboo/guesser", **heard, talk=talk, count=count, voice=voice)


def appeal_prompt(view: TabooView) -> Prompt:
    assert view.hearing is not None
    appeal = view.hearing.appeal
    play = view.plays[appeal.card]
    guess = "" if appeal.remark is None else play.remarks[appeal.remark].text
    remarks = play.remarks[-MAX_REMARKS:]
    return render("taboo/appeal", play=play, remarks=remarks, wanted=appeal.result, guess=guess)


def card_prompt(target: str, language: str) -> Prompt:
    return render("taboo/card", target=target, language=language)


def _so_far(view: TabooView) -> dict[str, object]:
    return {
        "language": view.language,
        "clues": view.clues[-MAX_REMARKS:],
        "wrong": view.wrong_guesses[-MAX_REMARKS:],
    }
