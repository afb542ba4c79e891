"""What the lobby's buttons, menus and forms do."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from pydantic import ValidationError

from bot.controls import EXPIRED, answers, choice_field, on_menu, pick, stored_id
from bot.server import MIX
from bot.session import lobby, removing, seat_presses
from bot.session.match_session import MatchSession
from bot.session.press import Handler, Press
from games.core import Refused
from games.seats import LOCAL, Seating, bots_in
from matches import seating
from translations import Text, tr

MAX_BOTS_PER_SLOT = 5


async def _join(press: Press) -> None:
    async with press.answering():
        await seat_presses.sit(press)


async def _accept(press: Press) -> None:
    async with press.answering():
        await _rearrange(press.session, lambda seats: seating.accept(seats, press.person))


async def _leave(press: Press) -> None:
    async with press.answering():
        await seat_presses.stand(press)


async def _bots(press: Press) -> None:
    session = _lobby_of(press)
    verb, _, target = press.choice.partition(" ")
    if verb == "excuse":
        await removing.remove(press, stored_id(target))
    elif verb == "readmit":
        await removing.readmit(press, stored_id(target))
    elif verb == "remove":
        async with _taking_part(press):
            await _rearrange(session, lambda seats: _without(seats, press.choice))
    elif len(models := lobby.offered_models(session)) > 1:
        field = choice_field(
            "model",
            tr("Which AI plays this bot?", context="form"),
            models,
            session.match.options.model,
        )
        title = tr("Add a bot", context="form")
        await press.interaction.response.send_modal(
            session.control("add_bot", target).modal(title, field)
        )
    else:
        await _add_bot(Press(press.interaction, session, argument=target))


async def _add_bot(press: Press) -> None:
    session = _lobby_of(press)
    slot, model = pick(session.match.slots, press.argument), press.fields.get("model", LOCAL)
    if model not in lobby.offered_models(session):
        raise Refused(Text("That AI is not available."))

    def with_bot(seats: Seating) -> Seating:
        if sum(map(slot.holds, bots_in(seats))) >= MAX_BOTS_PER_SLOT:
            raise Refused(
                Text(
                    "A team can have {number} bots in that role at most.", number=MAX_BOTS_PER_SLOT
                )
            )
        return seating.add(seats, session.new_bot(seats, slot.team, model), slot)

    async with _taking_part(press):
        await _rearrange(session, with_bot)


async def _shuffle(press: Press) -> None:
    session = _lobby_of(press)
    async with _taking_part(press):
        await _rearrange(
            session, lambda seats: seating.shuffle(seats, session.match.slots, session.rng)
        )


async def _open_settings(press: Press) -> None:
    session = _lobby_of(press)
    form = pick(lobby.settings_forms(session, session.discord_game), press.argument or "0")
    fields = [
        choice_field(
            *setting[:3], *lobby.chosen_values(session, setting), least=1 if setting.mixes else None
        )
        for setting in form
    ]
    title = tr("{game} settings", context="form", game=session.match.game.title)
    modal = session.control("configure").modal(title, *fields)
    await press.interaction.response.send_modal(modal)


async def _configure(press: Press) -> None:
    session = _lobby_of(press)
    game, given = session.discord_game, answers(press.interaction)
    offered = {setting.key: setting for setting in lobby.offered_settings(session, game)}
    changes = {}
    for key, values in given.items():
        if key not in offered or not {*values} <= offered[key].choices.keys():
            raise Refused(EXPIRED)
        choices, before = offered[key].choices, lobby.chosen_values(session, offered[key])
        # A mix can hold more packs than a menu, and those that it left out stay chosen.
        unseen = choices.keys() & {*before} - {*on_menu(choices, before)}
        if values:
            changes[key] = MIX.join(sorted({*values, *unseen}))
    if "pack" in changes:
        session.server.language_of(game.pack_kind, changes["pack"])
    async with _taking_part(press):
        try:
            await session.match.configure(**changes)
        except ValidationError:
            raise Refused(Text("Those settings don't go together.")) from None
    await session.discord_game.prepare(session)


async def _start(press: Press) -> None:
    session = _lobby_of(press)
    async with _taking_part(press):
        await session.unseat_departed()
        if obstacle := lobby.start_obstacle(session, session.discord_game):
            raise Refused(obstacle)
        await session.discord_game.start(session)


@asynccontextmanager
async def _taking_part(press: Press) -> AsyncIterator[None]:
    """Answer a change to the lobby. Making one accepts an invitation to a rematch."""
    async with press.answering():
        await press.session.accept_invitation(press.person)
        yield


def _lobby_of(press: Press) -> MatchSession:
    _require_lobby(press.session)
    press.session.require_player(press.interaction)
    return press.session


def _require_lobby(session: MatchSession) -> None:
    if session.match.started:
        raise Refused(Text("The match has already started."))


async def _rearrange(session: MatchSession, change: seating.Change) -> None:
    def before_the_start(seats: Seating) -> Seating:
        _require_lobby(session)
        return change(seats)

    await session.reseat(before_the_start)


def _without(seats: Seating, removal: str) -> Seating:
    for seat, who in seats.items():
        if lobby.removal_key(who) == removal:
            return seating.remove(seats, seat)
    raise Refused(Text("They have already left."))


HANDLERS: dict[str, Handler] = {
    "join": _join,
    "im_in": _accept,
    "leave": _leave,
    "bots": _bots,
    "add_bot": _add_bot,
    "shuffle": _shuffle,
    "settings": _open_settings,
    "configure": _configure,
    "start": _start,
}
