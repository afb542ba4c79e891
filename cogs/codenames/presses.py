"""What the board's buttons and modals do."""

from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.controls import pick, text_field
from bot.layout import action_row, screen
from bot.text import plain
from cogs.codenames import key, status, wording
from cogs.codenames.types import CodenamesHandler, CodenamesPress
from games.codenames.actions import (
    ASK_THE_BOTS,
    MAX_NUMBER,
    MAX_REMARK,
    UNLIMITED,
    GiveClue,
    GuessWord,
    HandOver,
    Pass,
    Point,
    Review,
    StopPointing,
    TakeBackClue,
    parse_number,
    remark,
)
from games.codenames.findings import MAX_CLUE_LENGTH
from games.codenames.setup import OPERATIVE, SPYMASTER
from games.codenames.view import CodenamesView, GridStage
from games.core import Action, Refused
from games.seats import Seat
from translations import Text, tr

_IN_PRIVATE = "private"
_NUMBER_LENGTH = 20
"""Room for "unlimited" in any language."""


async def give_clue(press: CodenamesPress, word: str, number: str) -> None:
    _require_role(press.view, SPYMASTER, tr("Only a spymaster gives clues."))
    clue = GiveClue(word=word, number=parse_number(number))
    await press.play(clue, tr("Your clue is in. Watch the board."))


async def guess(press: CodenamesPress, word: str) -> None:
    await press.play(GuessWord(word=word), tr("You guessed **{word}**.", word=wording.word(word)))


async def show_key(press: CodenamesPress) -> None:
    seat = _require_role(press.view, SPYMASTER, tr("Only the spymasters may see the key."))
    await press.session.secrets.show(press.interaction, seat)


async def _tap(press: CodenamesPress) -> None:
    view = press.view
    if not view.may_ever_guess:
        raise Refused(Text("Spymasters don't guess."))
    if view.seat in view.operatives and view.stage in (GridStage.CLUE, GridStage.REVIEW):
        raise Refused(Text("Wait for your spymaster's clue."))
    word = pick(view.words, press.argument)
    now = press.session.clock.now()
    if view.is_second_tap(word, now) or press.session.server.settings.single_tap:
        await guess(press, word)
    elif view.seat and view.pointing.get(view.seat) == word:
        # The point is renewed, so one more tap on the board guesses as well.
        await press.session.match.submit(press.person, Point(word=word, at=now), press.phase)
        await _ask_about_old_point(press, word)
    else:
        await press.play(
            Point(word=word, at=now), tr("You point at **{word}**.", word=wording.word(word))
        )


async def _ask_about_old_point(press: CodenamesPress, word: str) -> None:
    control = press.session.control
    question = screen(
        tr("You have been pointing at **{word}** for a while. Guess it?", word=wording.word(word)),
        action_row(
            control("guess_it", press.argument).button(
                tr("Guess it", context="button"), ButtonStyle.primary
            ),
            control("unpoint", _IN_PRIVATE).button(tr("Unpoint", context="button")),
        ),
    )
    await press.show_panel(question, for_this_phase=True)


async def _guess_it(press: CodenamesPress) -> None:
    word = pick(press.view.words, press.argument)
    await _answer(
        press, GuessWord(word=word), tr("You guessed **{word}**.", word=wording.word(word))
    )


async def _unpoint(press: CodenamesPress) -> None:
    play = partial(_answer, press) if press.argument == _IN_PRIVATE else press.play
    await play(StopPointing(), tr("You stopped pointing."))


async def _answer(press: CodenamesPress, action: Action, confirmation: str) -> None:
    """Play the answer to a private question, and put the confirmation in the question's place."""
    async with press.closing_panel(confirmation):
        await press.session.match.submit(press.person, action, press.phase)


async def _ask_for_clue(press: CodenamesPress) -> None:
    view = press.view
    _require_role(view, SPYMASTER, tr("Only a spymaster gives clues."))
    if view.seat not in press.session.match.due or view.stage is not GridStage.CLUE:
        raise Refused(Text("It's not your turn."))
    title, word, number = tr("Give a clue", context="form"), "", ""
    if first := view.taken_back:
        title, word = tr("Fix your clue", context="form"), first.clue
        number = str(UNLIMITED if first.number is None else first.number)
    how_many = tr(
        "How many words it is for: 0 to {most}, or {unlimited}",
        context="menu",
        most=MAX_NUMBER,
        unlimited=UNLIMITED,
    )
    await press.interaction.response.send_modal(
        press.session.control("give_clue").modal(
            title,
            text_field(
                "word",
                tr("Clue", context="form"),
                MAX_CLUE_LENGTH,
                tr("One word, and not one on the board", context="menu"),
                word,
            ),
            text_field("number", tr("Number", context="form"), _NUMBER_LENGTH, how_many, number),
        )
    )


async def _fix_clue(press: CodenamesPress) -> None:
    """The clue is withdrawn before the form opens, so that nobody guesses during the typing."""
    await press.session.match.submit(press.person, TakeBackClue(), press.phase)
    await _ask_for_clue(press)


async def _clue_submitted(press: CodenamesPress) -> None:
    fields = press.fields
    await give_clue(press, fields.get("word", ""), fields.get("number", ""))


async def _open_review(press: CodenamesPress) -> None:
    view = press.view
    if view.stage is not GridStage.REVIEW or view.seat not in press.session.match.due:
        raise Refused(Text("Only the opposing spymaster rules on a doubtful clue."))
    await press.show_panel(key.render_review(press.session, view), for_this_phase=True)


async def _rule(press: CodenamesPress) -> None:
    allow = press.argument == "allow"
    verdict = tr("You allowed the clue.") if allow else tr("You rejected the clue.")
    await _answer(press, Review(allow=allow), verdict)


async def _pass(press: CodenamesPress) -> None:
    view = press.view
    others = [view.seating[seat] for seat in view.pointing if seat != view.seat]
    if not others or view.seat not in press.session.match.due or press.phase != view.phase:
        await press.play(Pass(), tr("You passed."))
        return
    question = screen(
        tr(
            "Still pointing at a word: **{names}**. End your team's turn anyway?",
            names=status.names(others),
        ),
        action_row(
            press.session.control("pass_anyway").button(
                tr("Pass anyway", context="button"), ButtonStyle.danger
            )
        ),
    )
    await press.show_panel(question, for_this_phase=True)


async def _pass_anyway(press: CodenamesPress) -> None:
    await _answer(press, Pass(), tr("You passed."))


async def _ask_the_bots(press: CodenamesPress) -> None:
    await press.play(ASK_THE_BOTS, tr("You asked the bots."))


async def _hand_over(press: CodenamesPress) -> None:
    await press.play(HandOver(), tr("The bots have the turn."))


async def _ask_for_remark(press: CodenamesPress) -> None:
    view = press.view
    _require_role(view, OPERATIVE, tr("Only those who guess can talk to the bots."))
    if view.seat not in press.session.match.due:
        raise Refused(Text("It's not your turn."))
    field = text_field(
        "message",
        tr("Your message", context="form"),
        MAX_REMARK,
        tr("Everyone can read it.", context="menu"),
    )
    await press.interaction.response.send_modal(
        press.session.control("remark").modal(tr("Talk to your bots", context="form"), field)
    )


async def _remark_submitted(press: CodenamesPress) -> None:
    text = press.fields.get("message", "")
    # No phase is given, since a teammate's guess during the typing does not make this stale.
    await replace(press, phase=None).play(
        remark(text, echo=True), tr("You said: {message}", message=plain(text))
    )


def _require_role(view: CodenamesView, role: str, refusal: str) -> Seat:
    if view.seat is None or view.seat.role != role:
        raise Refused(refusal)
    return view.seat


HANDLERS: dict[str, CodenamesHandler] = {
    "tap": _tap,
    "guess_it": _guess_it,
    "unpoint": _unpoint,
    "clue": _ask_for_clue,
    "give_clue": _clue_submitted,
    "fix_clue": _fix_clue,
    "review": _open_review,
    "rule": _rule,
    "pass": _pass,
    "pass_anyway": _pass_anyway,
    "hand_over": _hand_over,
    "key": show_key,
    "ask": _ask_the_bots,
    "say": _ask_for_remark,
    "remark": _remark_submitted,
}
