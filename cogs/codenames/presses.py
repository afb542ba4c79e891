"""What the board's buttons and modals do."""

from dataclasses import replace

from bot.controls import pick, reply_privately, text_field
from bot.layout import screen
from bot.text import plain
from cogs.codenames import key, wording
from cogs.codenames.types import CodenamesHandler, CodenamesPress
from games.codenames.actions import (
    MAX_NUMBER,
    MAX_REMARK,
    GiveClue,
    GuessWord,
    HandOver,
    Pass,
    Point,
    Review,
    parse_number,
    remark,
)
from games.codenames.referee import MAX_CLUE_LENGTH
from games.codenames.setup import OPERATIVE, SPYMASTER
from games.codenames.view import CodenamesView, GridStage
from games.core import Refused
from games.seats import Seat


async def give_clue(press: CodenamesPress, word: str, number: str) -> None:
    _require_role(press.view, SPYMASTER, "Only a spymaster gives clues.")
    clue = GiveClue(word=word, number=parse_number(number))
    await press.play(clue, "Your clue is in. Watch the board.")


async def guess(press: CodenamesPress, word: str) -> None:
    await press.play(GuessWord(word=word), f"You guessed **{wording.word(word)}**.")


async def show_key(press: CodenamesPress) -> None:
    seat = _require_role(press.view, SPYMASTER, "Only the spymasters may see the key.")
    await press.session.secrets.show(press.interaction, seat)


async def _tap(press: CodenamesPress) -> None:
    view = press.view
    if not view.may_ever_guess:
        raise Refused("Spymasters don't guess.")
    if view.seat in view.operatives and view.stage in (GridStage.CLUE, GridStage.REVIEW):
        raise Refused("Wait for your spymaster's clue.")
    word = pick(view.words, press.argument)
    is_pointed_at = view.seat and view.pointing.get(view.seat) == word
    if is_pointed_at or press.session.server.settings.single_tap:
        await guess(press, word)
    else:
        await press.play(Point(word=word), f"You point at **{wording.word(word)}**.")


async def _ask_for_clue(press: CodenamesPress) -> None:
    view = press.view
    _require_role(view, SPYMASTER, "Only a spymaster gives clues.")
    if view.seat not in press.session.match.due or view.stage is not GridStage.CLUE:
        raise Refused("It's not your turn.")
    await press.interaction.response.send_modal(
        press.session.control("give_clue").modal(
            "Give a clue",
            text_field("word", "Clue", MAX_CLUE_LENGTH, "One word, and not one on the board"),
            text_field("number", "Number", 9, f"0 to {MAX_NUMBER}, or unlimited"),
        )
    )


async def _clue_submitted(press: CodenamesPress) -> None:
    fields = press.fields
    await give_clue(press, fields.get("word", ""), fields.get("number", ""))


async def _open_review(press: CodenamesPress) -> None:
    view = press.view
    if view.stage is not GridStage.REVIEW or view.seat not in press.session.match.due:
        raise Refused("Only the opposing spymaster rules on a doubtful clue.")
    await reply_privately(press.interaction, key.render_review(press.session, view))


async def _rule(press: CodenamesPress) -> None:
    allow = press.argument == "allow"
    await press.session.match.submit(press.person, Review(allow=allow), press.phase)
    verdict = "You allowed the clue." if allow else "You rejected the clue."
    await press.interaction.response.edit_message(view=screen(verdict))


async def _pass(press: CodenamesPress) -> None:
    await press.play(Pass(), "You passed.")


async def _hand_over(press: CodenamesPress) -> None:
    await press.play(HandOver(), "The bots have the turn.")


async def _ask_for_remark(press: CodenamesPress) -> None:
    view = press.view
    _require_role(view, OPERATIVE, "Only operatives talk over a clue.")
    if view.seat not in press.session.match.due:
        raise Refused("It's not your turn.")
    field = text_field("message", "Your message", MAX_REMARK, "Everyone can read it.")
    await press.interaction.response.send_modal(
        press.session.control("remark").modal("Talk to your bots", field)
    )


async def _remark_submitted(press: CodenamesPress) -> None:
    text = press.fields.get("message", "")
    # No phase is given, since a teammate's guess during the typing does not make this stale.
    await replace(press, phase=None).play(remark(text, echo=True), f"You said: {plain(text)}")


def _require_role(view: CodenamesView, role: str, refusal: str) -> Seat:
    if view.seat is None or view.seat.role != role:
        raise Refused(refusal)
    return view.seat


HANDLERS: dict[str, CodenamesHandler] = {
    "tap": _tap,
    "clue": _ask_for_clue,
    "give_clue": _clue_submitted,
    "review": _open_review,
    "rule": _rule,
    "pass": _pass,
    "hand_over": _hand_over,
    "key": show_key,
    "say": _ask_for_remark,
    "remark": _remark_submitted,
}
