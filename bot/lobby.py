"""The lobby that every game shares."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from discord import ButtonStyle, ui
from pydantic import ValidationError

from bot.controls import EXPIRED, Handler, Press, answers, choice_field, panel, pick, screen
from bot.roster_text import model_name, place_name, roster
from bot.server import MIX
from bot.text import plain, team_mark
from games.core import ABANDONED, Level, Refused
from games.seats import LOCAL, Bot, Person, Place, Seat, Seating, bots_in, seat_of
from matches import seating
from players.local import LANGUAGES

if TYPE_CHECKING:
    from bot.room import Room

MAX_BOTS_PER_PLACE = 5
LEVELS: dict[str, str] = {level: level.title() for level in Level}
COLOUR = 0xF2B134


class Setting(NamedTuple):
    """One field of a game's options, as the lobby offers it."""

    key: str
    label: str
    choices: dict[str, str]
    mixes: bool = False
    """Several can be chosen at once."""


def render(room: "Room") -> ui.LayoutView:
    match = room.match
    title = f"## {match.game.title}"
    if match.outcome and not match.started:
        why = "expired" if match.outcome == ABANDONED else "was closed"
        return screen(f"{title}\nThis lobby {why}. Open another with `/{room.cog.command} start`.")
    teams = roster(match.seating, match.places)
    chosen = (_summary(room, setting) for setting in _settings(room))
    summary = "-# " + " · ".join([*room.cog.house_rules(room), *chosen])
    if match.started:
        return screen(f"{title}\n{teams}", summary, colour=COLOUR)
    sit_down = "Pick a seat" if len(match.places) > 1 else "Join in"
    note = f"{sit_down}, then press **Start**. Bots fill the open seats."
    if obstacle := _obstacle(room):
        note = f"⚠️ {plain(obstacle)}"
    control = room.control
    actions = [
        control("start").button("Start", ButtonStyle.success),
        *([control("shuffle").button("Shuffle")] if len(match.places) > 1 else []),
        control("settings").button("Settings"),
        control("leave").button("Leave"),
    ]
    return screen(
        f"{title}\n{note}\n{teams}",
        *([_invitation(room)] if seating.invited(match.seating) else []),
        summary,
        *join_buttons(room, "join"),
        control("bots").menu("Add a bot, or remove…", _bot_choices(room)),
        colour=COLOUR,
        below=[ui.ActionRow(*actions)],
    )


def join_buttons(room: "Room", verb: str) -> list[ui.ActionRow[Any]]:
    def button(index: int, place: Place) -> ui.Button[Any]:
        return room.control(verb, index).button(place_name(place), emoji=team_mark(place.team))

    if len(room.match.places) == 1:
        return [ui.ActionRow(room.control(verb, 0).button("Join", emoji="🪑"))]
    teams = groupby(enumerate(room.match.places), key=lambda item: item[1].team)
    return [ui.ActionRow(*(button(*item) for item in places)) for _, places in teams]


def rematch_row(room: "Room", label: str = "Rematch") -> ui.ActionRow[Any]:
    button = panel("rematch", room.id).button(label, ButtonStyle.success, emoji="🔁")
    return ui.ActionRow(button)


async def sit(press: Press) -> None:
    place = pick(press.room.match.places, press.argument)
    await press.room.reseat(lambda seats: seating.join(seats, press.person, place))


async def accept(room: "Room", person: Person) -> bool:
    """Take up the person's invitation to a rematch, if they have one."""
    seats = room.match.seating
    if is_invited := seat_of(seats, person.id) in seating.invited(seats):
        await room.reseat(lambda seats: seating.accept(seats, person))
    return is_invited


async def stand(press: Press) -> None:
    await press.room.reseat(lambda seats: seating.remove(seats, own_seat(seats, press)))


def own_seat(seats: Seating, press: Press) -> Seat:
    if seat := seat_of(seats, press.person.id):
        return seat
    raise Refused("You don't have a seat.")


async def _join(press: Press) -> None:
    async with press.room.answering(press.interaction):
        await sit(press)


async def _accept(press: Press) -> None:
    async with press.room.answering(press.interaction):
        await _rearrange(press.room, lambda seats: seating.accept(seats, press.person))


async def _leave(press: Press) -> None:
    async with press.room.answering(press.interaction):
        await stand(press)


async def _bots(press: Press) -> None:
    room = _lobby_of(press)
    verb, _, target = press.choice.partition(" ")
    if verb == "excuse" and not room.is_in_charge(press.interaction):
        raise Refused("Only the host or a moderator can remove a person.")
    if verb in ("remove", "excuse"):
        async with _taking_part(press):
            await _rearrange(room, lambda seats: _without(seats, press.choice))
    elif len(models := _models(room)) > 1:
        field = choice_field("model", "Who plays this seat?", models, room.match.options.model)
        title = f"Add a {place_name(pick(room.match.places, target)).lower()}"
        await press.interaction.response.send_modal(
            room.control("add_bot", target).modal(title, field)
        )
    else:
        await _add_bot(Press(press.interaction, room, argument=target))


async def _add_bot(press: Press) -> None:
    room = _lobby_of(press)
    place, model = pick(room.match.places, press.argument), press.fields.get("model", LOCAL)
    if model not in _models(room):
        raise Refused("That model is not on offer.")

    def with_bot(seats: Seating) -> Seating:
        if sum(map(place.holds, bots_in(seats))) >= MAX_BOTS_PER_PLACE:
            raise Refused(f"A team can have {MAX_BOTS_PER_PLACE} bot {place.role}s at most.")
        return seating.add(seats, room.new_bot(seats, place.team, model), place)

    async with _taking_part(press):
        await _rearrange(room, with_bot)


async def _shuffle(press: Press) -> None:
    room = _lobby_of(press)
    async with _taking_part(press):
        await _rearrange(
            room, lambda seats: seating.shuffle(seats, room.match.places, room.bot.rng)
        )


async def _open_settings(press: Press) -> None:
    room = _lobby_of(press)
    fields = [
        choice_field(*setting[:3], *_chosen(room, setting), least=1 if setting.mixes else None)
        for setting in _settings(room)
    ]
    modal = room.control("configure").modal(f"{room.match.game.title} settings", *fields)
    await press.interaction.response.send_modal(modal)


async def _configure(press: Press) -> None:
    room = _lobby_of(press)
    offered = {setting.key: setting.choices for setting in _settings(room)}
    given = {key: values for key, values in answers(press.interaction).items() if values}
    if any(value not in offered.get(key, ()) for key, values in given.items() for value in values):
        raise Refused(EXPIRED)
    changes = {key: MIX.join(sorted(values)) for key, values in given.items()}
    if room.cog.pack_kind and "pack" in changes:
        room.server.language_of(room.cog.pack_kind, changes["pack"])
    async with _taking_part(press):
        try:
            await room.match.configure(**changes)
        except ValidationError:
            raise Refused("Those settings don't go together.") from None
    await room.cog.prepare(room)


async def _start(press: Press) -> None:
    room = _lobby_of(press)
    async with _taking_part(press):
        if obstacle := _obstacle(room):
            raise Refused(obstacle)
        await room.cog.start(room)


@asynccontextmanager
async def _taking_part(press: Press) -> AsyncIterator[None]:
    """Answer a change to the lobby. An invitee who makes one is in."""
    async with press.room.answering(press.interaction):
        await accept(press.room, press.person)
        yield


def _invitation(room: "Room") -> ui.Section[Any]:
    button = room.control("im_in").button("I'm in", ButtonStyle.primary)
    return ui.Section(
        "Invited? Say you're in, or **Start** goes ahead without you.", accessory=button
    )


def _lobby_of(press: Press) -> "Room":
    _require_lobby(press.room)
    press.room.require_player(press.interaction)
    return press.room


def _require_lobby(room: "Room") -> None:
    if room.match.started:
        raise Refused("The match has already started.")


async def _rearrange(room: "Room", change: seating.Change) -> None:
    def before_the_start(seats: Seating) -> Seating:
        _require_lobby(room)
        return change(seats)

    await room.reseat(before_the_start)


def _without(seats: Seating, removal: str) -> Seating:
    for seat, who in seats.items():
        if _removal(who) == removal:
            return seating.remove(seats, seat)
    raise Refused("They have already left.")


def _removal(who: Person | Bot) -> str:
    """People can be removed too, since a rematch keeps seats for some who have gone home."""
    return f"remove {who.name}" if isinstance(who, Bot) else f"excuse {who.id}"


def _bot_choices(room: "Room") -> dict[str, str]:
    places = enumerate(room.match.places)
    adding = {f"add {index}": f"Add a bot: {place_name(place)}" for index, place in places}
    seated = sorted(room.match.seating.items(), key=lambda item: (item[1].kind, item[0]))
    return adding | {_removal(who): f"Remove {who.name} ({place_name(at)})" for at, who in seated}


def _models(room: "Room") -> dict[str, str]:
    models, barred = (LOCAL, *room.bot.settings.models), room.server.settings.barred_models
    return {model: model_name(model) for model in models if model not in barred}


def _settings(room: "Room") -> list[Setting]:
    kind, models = room.cog.pack_kind, _models(room)
    wants_model = len(models) > 1 or room.match.options.model != LOCAL
    return [
        *([Setting("pack", "Words", room.server.pack_titles(kind), mixes=True)] if kind else []),
        *room.cog.settings,
        Setting("level", "Bot level", LEVELS),
        *([Setting("model", "Open seats", models)] if wants_model else []),
    ]


def _chosen(room: "Room", setting: Setting) -> list[str]:
    value = str(getattr(room.match.options, setting.key))
    return value.split(MIX) if setting.mixes else [value]


def _obstacle(room: "Room") -> str | None:
    """Why this lobby cannot start as it is."""
    match = room.match
    models = {bot.model for bot in bots_in(match.seating).values()}
    if any(place.is_short(seating.without_invited(match.seating)) for place in match.places):
        models.add(match.options.model)
    if barred := models & {*room.server.settings.barred_models}:
        return f"This server does not allow {model_name(min(barred))}. Choose another model."
    try:
        unplayable = room.cog.pack_kind and room.language not in LANGUAGES
    except Refused as refusal:
        return str(refusal)
    if unplayable and LOCAL in models:
        return "The built-in AI can't play this language. Seat people or language models."
    return room.cog.obstacle(room)


def _summary(room: "Room", setting: Setting) -> str:
    titles = [setting.choices.get(value, "not on offer") for value in _chosen(room, setting)]
    # A choice's explanation is left off. A pack's name is whole, colon or not.
    shown = " + ".join(titles) if setting.mixes else titles[0].partition(": ")[0]
    return f"{setting.label}: {plain(shown)}"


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
