"""A step that needs other players' agreement, asked for in the channel with one button."""

from collections.abc import Awaitable, Callable, Sequence, Set
from typing import NamedTuple

from discord import ButtonStyle

from bot.controls import stored_id
from bot.layout import Screen, action_row, screen
from bot.session.press import Press
from bot.text import name
from games.core import Refused
from matches.agreement import Quorum, outstanding
from translations import Text, in_language, tr

OFFER_SECONDS = 120


class Offer(NamedTuple):
    """What is asked for, whose agreement it needs, and what follows from that."""

    verb: str
    subject: str
    """What the verb's handler needs in order to build this offer again."""
    question: Text
    label: Text
    quorums: Sequence[Quorum]
    carry_out: Callable[[Set[int]], Awaitable[Text]]
    """Is given those who agreed, and returns the words that replace the offer."""
    lapses_with_phase: bool = False


async def propose(press: Press, offer: Offer) -> None:
    """Ask in the channel. The person who asks has agreed."""
    view, lapsing = _render(press, offer, {press.person.id}), press.session.lapsing
    topic = (offer.verb, offer.subject)
    if lapsing.is_open(lapsing.latest.get(topic, 0)):
        raise Refused(Text("That has been asked already. The request is above."))
    phase = press.session.match.phase if offer.lapses_with_phase else None
    with in_language(press.session.server.language):
        lapsing.latest[topic] = await lapsing.send(
            press.interaction, view, private=False, phase=phase, seconds=OFFER_SECONDS
        )


def needs_others(press: Press, quorums: Sequence[Quorum]) -> bool:
    return bool(outstanding(quorums, {press.person.id}))


def require_open(press: Press) -> None:
    if not press.session.lapsing.is_open(press.message_id):
        raise Refused(Text("That request has lapsed. It can be made again."))


def subject_of(press: Press) -> str:
    """The subject of the offer that was pressed, which must still be open."""
    require_open(press)
    return press.argument.partition(" ")[2]


async def agree(press: Press, offer: Offer) -> None:
    match, ticks = press.session.match, stored_id(press.argument.partition(" ")[0])
    agreed = {id_ for at, id_ in enumerate(match.people) if ticks >> at & 1}
    voters = {who.id for quorum in offer.quorums for who in quorum.people}
    if press.person.id not in (voters or match.regulars()):
        raise Refused(Text("That is for the players named here to decide."))
    agreed.add(press.person.id)
    if outstanding(offer.quorums, agreed):
        await press.interaction.response.edit_message(view=_render(press, offer, agreed))
        return
    with press.session.lapsing.closing(press.message_id):
        result = await offer.carry_out(agreed)
    with in_language(press.session.server.language):
        view = screen(str(result))
    await press.interaction.response.edit_message(view=view)


def _render(press: Press, offer: Offer, agreed: Set[int]) -> Screen:
    """The button holds who has agreed, as one bit for each person who has had a seat."""
    session = press.session
    ticks = sum(1 << at for at, id_ in enumerate(session.match.people) if id_ in agreed)
    control = session.control(offer.verb, f"{ticks} {offer.subject}".strip())
    with in_language(session.server.language):
        waiting = map(_waiting_for, outstanding(offer.quorums, agreed))
        lines = [str(offer.question), *waiting, "-# " + tr("To say no, play on.")]
        button = control.button(str(offer.label), ButtonStyle.danger)
    return screen("\n".join(lines), action_row(button))


def _waiting_for(quorum: Quorum) -> str:
    names = ", ".join(map(name, quorum.people))
    if quorum.needed == len(quorum.people):
        return tr("Waiting for: {names}", names=names)
    return tr("Waiting for {number} of: {names}", number=quorum.needed, names=names)
