"""The lobby that every game shares."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from discord import ButtonStyle, ui
from pydantic import ValidationError

from bot.controls import EXPIRED, Handler, Press, answers, choice_field, panel, pick, screen
from bot.server import MIX
from bot.session.roster_text import model_name, roster, slot_name
from bot.text import plain, team_mark
from games.core import ABANDONED, Level, Refused
from games.seats import LOCAL, Bot, Person, RoleSlot, Seat, Seating, bots_in, seat_of
from matches import seating
from players.local import LANGUAGES

if TYPE_CHECKING:
    from bot.session.match_session import MatchSession

MAX_BOTS_PER_SLOT = 5
LEVELS: dict[str, str] = {level: level.title() for level in Level}
COLOUR = 0xF2B134


class Setting(NamedTuple):
    """One field of a game's options, as the lobby offers it."""

    key: str
    label: str
    choices: dict[str, str]
    mixes: bool = False
    """Several can be chosen at once."""


def render(session: "MatchSession") -> ui.LayoutView:
    match = session.match
    title = f"## {match.game.title}"
    if match.outcome and not match.started:
        why = "expired" if match.outcome == ABANDONED else "was closed"
        return screen(
            f"{title}\nThis lobby {why}. Open another with `/{session.cog.command} start`."
        )
    teams = roster(match.seating, match.slots)
    chosen = (_summary(session, setting) for setting in _settings(session))
    summary = "-# " + " · ".join([*session.cog.house_rules(session), *chosen])
    if match.started:
        return screen(f"{title}\n{teams}", summary, colour=COLOUR)
    sit_down = "Pick a seat" if len(match.slots) > 1 else "Join in"
    note = f"{sit_down}, then press **Start**. Bots fill the open seats."
    if obstacle := _obstacle(session):
        note = f"⚠️ {plain(obstacle)}"
    control = session.control
    actions = [
        control("start").button("Start", ButtonStyle.success),
        *([control("shuffle").button("Shuffle")] if len(match.slots) > 1 else []),
        control("settings").button("Settings"),
        control("leave").button("Leave"),
    ]
    return screen(
        f"{title}\n{note}\n{teams}",
        *([_invitation(session)] if seating.invited(match.seating) else []),
        summary,
        *join_buttons(session, "join"),
        control("bots").menu("Add a bot, or remove…", _bot_choices(session)),
        colour=COLOUR,
        below=[ui.ActionRow(*actions)],
    )


def join_buttons(session: "MatchSession", verb: str) -> list[ui.ActionRow[Any]]:
    def button(index: int, slot: RoleSlot) -> ui.Button[Any]:
        return session.control(verb, index).button(slot_name(slot), emoji=team_mark(slot.team))

    if len(session.match.slots) == 1:
        return [ui.ActionRow(session.control(verb, 0).button("Join", emoji="🪑"))]
    teams = groupby(enumerate(session.match.slots), key=lambda item: item[1].team)
    return [ui.ActionRow(*(button(*item) for item in slots)) for _, slots in teams]


def rematch_row(session: "MatchSession", label: str = "Rematch") -> ui.ActionRow[Any]:
    button = panel("rematch", session.id).button(label, ButtonStyle.success, emoji="🔁")
    return ui.ActionRow(button)


async def sit(press: Press) -> None:
    slot = pick(press.session.match.slots, press.argument)
    await press.session.reseat(lambda seats: seating.join(seats, press.person, slot))


async def accept(session: "MatchSession", person: Person) -> bool:
    """Take up the person's invitation to a rematch, if they have one."""
    seats = session.match.seating
    if is_invited := seat_of(seats, person.id) in seating.invited(seats):
        await session.reseat(lambda seats: seating.accept(seats, person))
    return is_invited


async def stand(press: Press) -> None:
    await press.session.reseat(lambda seats: seating.remove(seats, own_seat(seats, press)))


def own_seat(seats: Seating, press: Press) -> Seat:
    if seat := seat_of(seats, press.person.id):
        return seat
    raise Refused("You don't have a seat.")


async def _join(press: Press) -> None:
    async with press.session.answering(press.interaction):
        await sit(press)


async def _accept(press: Press) -> None:
    async with press.session.answering(press.interaction):
        await _rearrange(press.session, lambda seats: seating.accept(seats, press.person))


async def _leave(press: Press) -> None:
    async with press.session.answering(press.interaction):
        await stand(press)


async def _bots(press: Press) -> None:
    session = _lobby_of(press)
    verb, _, target = press.choice.partition(" ")
    if verb == "excuse" and not session.is_in_charge(press.interaction):
        raise Refused("Only the host or a moderator can remove a person.")
    if verb in ("remove", "excuse"):
        async with _taking_part(press):
            await _rearrange(session, lambda seats: _without(seats, press.choice))
    elif len(models := _models(session)) > 1:
        field = choice_field("model", "Who plays this seat?", models, session.match.options.model)
        title = f"Add a {slot_name(pick(session.match.slots, target)).lower()}"
        await press.interaction.response.send_modal(
            session.control("add_bot", target).modal(title, field)
        )
    else:
        await _add_bot(Press(press.interaction, session, argument=target))


async def _add_bot(press: Press) -> None:
    session = _lobby_of(press)
    slot, model = pick(session.match.slots, press.argument), press.fields.get("model", LOCAL)
    if model not in _models(session):
        raise Refused("That model is not on offer.")

    def with_bot(seats: Seating) -> Seating:
        if sum(map(slot.holds, bots_in(seats))) >= MAX_BOTS_PER_SLOT:
            raise Refused(f"A team can have {MAX_BOTS_PER_SLOT} bot {slot.role}s at most.")
        return seating.add(seats, session.new_bot(seats, slot.team, model), slot)

    async with _taking_part(press):
        await _rearrange(session, with_bot)


async def _shuffle(press: Press) -> None:
    session = _lobby_of(press)
    async with _taking_part(press):
        await _rearrange(
            session, lambda seats: seating.shuffle(seats, session.match.slots, session.bot.rng)
        )


async def _open_settings(press: Press) -> None:
    session = _lobby_of(press)
    fields = [
        choice_field(*setting[:3], *_chosen(session, setting), least=1 if setting.mixes else None)
        for setting in _settings(session)
    ]
    modal = session.control("configure").modal(f"{session.match.game.title} settings", *fields)
    await press.interaction.response.send_modal(modal)


async def _configure(press: Press) -> None:
    session = _lobby_of(press)
    offered = {setting.key: setting.choices for setting in _settings(session)}
    given = {key: values for key, values in answers(press.interaction).items() if values}
    if any(value not in offered.get(key, ()) for key, values in given.items() for value in values):
        raise Refused(EXPIRED)
    changes = {key: MIX.join(sorted(values)) for key, values in given.items()}
    if session.cog.pack_kind and "pack" in changes:
        session.server.language_of(session.cog.pack_kind, changes["pack"])
    async with _taking_part(press):
        try:
            await session.match.configure(**changes)
        except ValidationError:
            raise Refused("Those settings don't go together.") from None
    await session.cog.prepare(session)


async def _start(press: Press) -> None:
    session = _lobby_of(press)
    async with _taking_part(press):
        if obstacle := _obstacle(session):
            raise Refused(obstacle)
        await session.cog.start(session)


@asynccontextmanager
async def _taking_part(press: Press) -> AsyncIterator[None]:
    """Answer a change to the lobby. An invitee who makes one is in."""
    async with press.session.answering(press.interaction):
        await accept(press.session, press.person)
        yield


def _invitation(session: "MatchSession") -> ui.Section[Any]:
    button = session.control("im_in").button("I'm in", ButtonStyle.primary)
    return ui.Section(
        "Invited? Say you're in, or **Start** goes ahead without you.", accessory=button
    )


def _lobby_of(press: Press) -> "MatchSession":
    _require_lobby(press.session)
    press.session.require_player(press.interaction)
    return press.session


def _require_lobby(session: "MatchSession") -> None:
    if session.match.started:
        raise Refused("The match has already started.")


async def _rearrange(session: "MatchSession", change: seating.Change) -> None:
    def before_the_start(seats: Seating) -> Seating:
        _require_lobby(session)
        return change(seats)

    await session.reseat(before_the_start)


def _without(seats: Seating, removal: str) -> Seating:
    for seat, who in seats.items():
        if _removal(who) == removal:
            return seating.remove(seats, seat)
    raise Refused("They have already left.")


def _removal(who: Person | Bot) -> str:
    """People can be removed too, since a rematch keeps seats for some who have gone home."""
    return f"remove {who.name}" if isinstance(who, Bot) else f"excuse {who.id}"


def _bot_choices(session: "MatchSession") -> dict[str, str]:
    slots = enumerate(session.match.slots)
    adding = {f"add {index}": f"Add a bot: {slot_name(slot)}" for index, slot in slots}
    seated = sorted(session.match.seating.items(), key=lambda item: (item[1].kind, item[0]))
    return adding | {_removal(who): f"Remove {who.name} ({slot_name(at)})" for at, who in seated}


def _models(session: "MatchSession") -> dict[str, str]:
    models, barred = (LOCAL, *session.bot.settings.models), session.server.settings.barred_models
    return {model: model_name(model) for model in models if model not in barred}


def _settings(session: "MatchSession") -> list[Setting]:
    kind, models = session.cog.pack_kind, _models(session)
    wants_model = len(models) > 1 or session.match.options.model != LOCAL
    return [
        *([Setting("pack", "Words", session.server.pack_titles(kind), mixes=True)] if kind else []),
        *session.cog.settings,
        Setting("level", "Bot level", LEVELS),
        *([Setting("model", "Open seats", models)] if wants_model else []),
    ]


def _chosen(session: "MatchSession", setting: Setting) -> list[str]:
    value = str(getattr(session.match.options, setting.key))
    return value.split(MIX) if setting.mixes else [value]


def _obstacle(session: "MatchSession") -> str | None:
    """Why this lobby cannot start as it is."""
    match = session.match
    models = {bot.model for bot in bots_in(match.seating).values()}
    if any(slot.is_short(seating.without_invited(match.seating)) for slot in match.slots):
        models.add(match.options.model)
    if barred := models & {*session.server.settings.barred_models}:
        return f"This server does not allow {model_name(min(barred))}. Choose another model."
    try:
        unplayable = session.cog.pack_kind and session.language not in LANGUAGES
    except Refused as refusal:
        return str(refusal)
    if unplayable and LOCAL in models:
        return "The built-in AI can't play this language. Seat people or language models."
    return session.cog.obstacle(session)


def _summary(session: "MatchSession", setting: Setting) -> str:
    titles = [setting.choices.get(value, "not on offer") for value in _chosen(session, setting)]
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
