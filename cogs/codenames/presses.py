"""What the board's buttons and modals do."""

from bot.controls import Handler, Press, pick, reply_privately, screen, text_field
from bot.text import plain
from cogs.codenames import key, wording
from games.codenames.actions import (
    MAX_NUMBER,
    MAX_REMARK,
    GiveClue,
    Guess,
    HandOver,
    Pass,
    Point,
    Review,
    parse_number,
    remark,
)
from games.codenames.referee import MAX_CLUE_LENGTH
from games.codenames.setup import OPERATIVE, SPYMASTER
from games.codenames.view import CodenamesView, Stage
from games.core import Refused


def own_view(press: Press) -> CodenamesView:
    view: CodenamesView = press.session.match.view(press.seat)
    return view


async def give_clue(press: Press, word: str, number: str) -> None:
    _require_role(own_view(press), SPYMASTER, "Only a spymaster gives clues.")
    clue = GiveClue(word=word, number=parse_number(number))
    await press.session.play(press, clue, "Your clue is in. Watch the board.")


async def guess(press: Press, word: str) -> None:
    await press.session.play(press, Guess(word=word), f"You guessed **{wording.word(word)}**.")


async def show_key(press: Press) -> None:
    view = own_view(press)
    _require_role(view, SPYMASTER, "Only the spymasters may see the key.")
    await press.session.secrets.show(press.interaction, view)


async def _tap(press: Press) -> None:
    view = own_view(press)
    if view.seat and view.seat.role == SPYMASTER and view.options.mode != "duet":
        raise Refused("Spymasters don't guess.")
    if view.seat in view.operatives and view.stage in (Stage.CLUE, Stage.REVIEW):
        raise Refused("Wait for your spymaster's clue.")
    word = pick(view.words, press.argument)
    is_pointed_at = view.seat and view.pointing.get(view.seat) == word
    if is_pointed_at or press.session.server.settings.single_tap:
        await guess(press, word)
    else:
        await press.session.play(press, Point(word=word), f"You point at **{wording.word(word)}**.")


async def _ask_for_clue(press: Press) -> None:
    view = own_view(press)
    _require_role(view, SPYMASTER, "Only a spymaster gives clues.")
    if view.seat not in press.session.match.due or view.stage is not Stage.CLUE:
        raise Refused("It's not your turn.")
    await press.interaction.response.send_modal(
        press.session.control("give_clue").modal(
            "Give a clue",
            text_field("word", "Clue", MAX_CLUE_LENGTH, "One word, and not one on the board"),
            text_field("number", "Number", 9, f"0 to {MAX_NUMBER}, or unlimited"),
        )
    )


async def _clue_submitted(press: Press) -> None:
    fields = press.fields
    await give_clue(press, fields.get("word", ""), fields.get("number", ""))


async def _open_review(press: Press) -> None:
    view = own_view(press)
    if view.stage is not Stage.REVIEW or view.seat not in press.session.match.due:
        raise Refused("Only the opposing spymaster rules on a doubtful clue.")
    await reply_privately(press.interaction, key.render_review(press.session, view))


async def _rule(press: Press) -> None:
    allow = press.argument == "allow"
    await press.session.match.submit(press.person, Review(allow=allow), press.phase)
    verdict = "You allowed the clue." if allow else "You rejected the clue."
    await press.interaction.response.edit_message(view=screen(verdict))


async def _pass(press: Press) -> None:
    await press.session.play(press, Pass(), "You passed.")


async def _hand_over(press: Press) -> None:
    await press.session.play(press, HandOver(), "The bots have the turn.")


async def _ask_for_remark(press: Press) -> None:
    view = own_view(press)
    _require_role(view, OPERATIVE, "Only operatives talk over a clue.")
    if view.seat not in press.session.match.due:
        raise Refused("It's not your turn.")
    field = text_field("message", "Your message", MAX_REMARK, "Everyone can read it.")
    await press.interaction.response.send_modal(
        press.session.control("remark").modal("Talk to your bots", field)
    )


async def _remark_submitted(press: Press) -> None:
    text = press.fields.get("message", "")
    # No phase: a teammate's guess while this was being typed does not make it stale.
    unphased = Press(press.interaction, press.session)
    await press.session.play(unphased, remark(text, echo=True), f"You said: {plain(text)}")


def _require_role(view: CodenamesView, role: str, refusal: str) -> None:
    if view.seat is None or view.seat.role != role:
        raise Refused(refusal)


HANDLERS: dict[str, Handler] = {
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
