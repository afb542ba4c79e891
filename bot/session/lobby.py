"""The lobby screen that every game shares."""

from collections.abc import Iterator
from itertools import groupby

from discord import ButtonStyle
from discord.utils import as_chunks

from bot.controls import Explained, panel
from bot.layout import COLOUR, Component, Screen, action_row, screen, section
from bot.server import MIX
from bot.session.context import MatchContext
from bot.session.discord_game import AnyDiscordGame, Setting
from bot.session.roster_text import model_name, roster
from bot.text import plain, team_mark
from games.core import ABANDONED, Level, Refused
from games.seat_names import slot_name
from games.seats import LOCAL, Bot, Person, bots_in
from matches import seating
from players.local import LANGUAGES
from translations import Text, tr

LEVELS: dict[str, Text] = {
    Level.EASY: Text("Easy", context="bot skill"),
    Level.NORMAL: Text("Normal", context="bot skill"),
    Level.HARD: Text("Hard", context="bot skill"),
}
CASUAL = Setting(
    "casual",
    Text("Ranked or casual", context="form"),
    {
        "False": Explained(
            Text("Ranked", context="menu"), Text("The result counts", context="menu")
        ),
        "True": Explained(
            Text("Casual", context="menu"), Text("Off the leaderboard", context="menu")
        ),
    },
)
NAMED_PACKS = 3
FORM_FIELDS = 5
"""Discord's limit for one form."""


def render(context: MatchContext, game: AnyDiscordGame) -> Screen:
    match = context.match
    title = f"## {match.game.title}"
    if match.outcome and not match.started:
        why = (
            tr("This lobby expired.")
            if match.outcome == ABANDONED
            else tr("This lobby was closed.")
        )
        advice = tr("Open another with `/{command} start`.", command=game.command)
        return screen(f"{title}\n{why} {advice}")
    if match.options.casual:
        title += "\n" + tr("**Casual match:** it stays off the leaderboard.")
    teams = roster(match.seating, match.slots)
    offered = offered_settings(context, game)
    chosen = (
        _summary(context, each) for each in offered if each != CASUAL and _is_shown(context, each)
    )
    summary = "-# " + " · ".join([*game.house_rules(context), *chosen])
    if match.started:
        return screen(f"{title}\n{teams}", summary, colour=COLOUR)
    if len(match.slots) > 1:
        note = tr("Pick a seat, then press **Start**. Bots fill the open seats.")
    else:
        note = tr("Join in, then press **Start**. Bots fill the open seats.")
    if obstacle := start_obstacle(context, game):
        note = f"⚠️ {plain(obstacle)}"
    elif game.overhears and context.slow_mode:
        note += "\n🐌 " + tr(
            "Slow mode is on here, so play with the buttons, which it doesn't slow."
        )
    control = context.control
    actions = [
        control("start").button(tr("Start", context="button"), ButtonStyle.success),
        *(
            [control("shuffle").button(tr("Shuffle", context="button"))]
            if len(match.slots) > 1
            else []
        ),
        *_settings_buttons(context, game),
        control("leave").button(tr("Leave", context="button")),
    ]
    return screen(
        f"{title}\n{note}\n{teams}",
        *([_invitation(context)] if seating.invited(match.seating) else []),
        summary,
        *_join_rows(context),
        control("bots").menu(
            tr("Add a bot, remove a player…", context="menu"), _bot_choices(context)
        ),
        colour=COLOUR,
        below=[action_row(*row) for row in as_chunks(actions, 5)],
    )


def join_button(context: MatchContext, verb: str, index: int) -> Component:
    control, slots = context.control(verb, index), context.match.slots
    if len(slots) == 1:
        return control.button(tr("Join", context="button"), emoji="🪑")
    return control.button(slot_name(slots[index]), emoji=team_mark(slots[index].team))


def rematch_row(context: MatchContext, label: str | Text = "") -> Component:
    label = label or tr("Rematch", context="button")
    button = panel("rematch", context.id).button(label, ButtonStyle.success, emoji="🔁")
    return action_row(button)


def offered_models(context: MatchContext) -> dict[str, str]:
    models, barred = (LOCAL, *context.settings.models), context.server.settings.barred_models
    return {model: model_name(model) for model in models if model not in barred}


def offered_settings(context: MatchContext, game: AnyDiscordGame) -> list[Setting]:
    kind, models = game.pack_kind, offered_models(context)
    wants_model = len(models) > 1 or context.match.options.model != LOCAL
    words = Text("Words", context="form")
    return [
        *([Setting("pack", words, context.server.pack_titles(kind), mixes=True)] if kind else []),
        CASUAL,
        *game.settings,
        Setting("level", Text("Bot skill", context="form"), LEVELS),
        *(
            [Setting("model", Text("AI for the bots", context="form"), models)]
            if wants_model
            else []
        ),
    ]


def settings_forms(context: MatchContext, game: AnyDiscordGame) -> list[list[Setting]]:
    """The settings in order, over as many forms as they need."""
    return list(as_chunks(offered_settings(context, game), FORM_FIELDS))


def chosen_values(context: MatchContext, setting: Setting) -> list[str]:
    value = str(getattr(context.match.options, setting.key))
    return value.split(MIX) if setting.mixes else [value]


def start_obstacle(context: MatchContext, game: AnyDiscordGame) -> str | None:
    """Why this lobby cannot start as it is."""
    match = context.match
    models = {bot.model for bot in bots_in(match.seating).values()}
    if any(slot.is_short(seating.without_invited(match.seating)) for slot in match.slots):
        models.add(match.options.model)
    if barred := models & {*context.server.settings.barred_models}:
        return tr(
            "This server does not allow {model}. Choose another AI in Settings.",
            model=model_name(min(barred)),
        )
    try:
        is_unplayable = needs_people(context, game)
    except Refused as refusal:
        return str(refusal)
    if is_unplayable and LOCAL in models:
        return tr(
            "The built-in AI can't play this language. Every seat needs a person or another AI."
        )
    return game.obstacle(context)


def needs_people(context: MatchContext, game: AnyDiscordGame) -> bool:
    """Whether the match is in a language that the built-in AI cannot play."""
    return game.language(context) not in (None, *LANGUAGES)


def removal_key(who: Person | Bot) -> str:
    """The menu value that removes a player."""
    return f"remove {who.name}" if isinstance(who, Bot) else f"excuse {who.id}"


def _join_rows(context: MatchContext) -> Iterator[Component]:
    slots = context.match.slots
    for _, indexes in groupby(range(len(slots)), key=lambda index: slots[index].team):
        yield action_row(*(join_button(context, "join", index) for index in indexes))


def _settings_buttons(context: MatchContext, game: AnyDiscordGame) -> Iterator[Component]:
    yield context.control("settings").button(tr("Settings", context="button"))
    for index in range(1, len(settings_forms(context, game))):
        label = (
            tr("More settings", context="button")
            if index == 1
            else tr("Settings, page {number}", context="button", number=index + 1)
        )
        yield context.control("settings", index).button(label)


def _is_shown(context: MatchContext, setting: Setting) -> bool:
    options = context.match.options
    usual = type(options).model_fields[setting.key].default
    return setting.shown_if_usual or getattr(options, setting.key) != usual


def _invitation(context: MatchContext) -> Component:
    button = context.control("im_in").button(tr("I'm in", context="button"), ButtonStyle.primary)
    names = ", ".join(plain(who.name) for who in seating.invited(context.match.seating).values())
    return section(
        tr("**Start** leaves out {names}. Still here? Press **I'm in**.", names=names),
        accessory=button,
    )


def _bot_choices(context: MatchContext) -> dict[str, str]:
    slots = enumerate(context.match.slots)
    adding = {
        f"add {index}": tr("Add a bot: {seat}", context="menu", seat=slot_name(slot))
        for index, slot in slots
    }
    seated = sorted(context.match.seating.items(), key=lambda item: (item[1].kind, item[0]))
    removing = {
        removal_key(who): tr(
            "Remove {name} ({seat})", context="menu", name=who.name, seat=slot_name(at)
        )
        for at, who in seated
    }
    readmitting = {
        f"readmit {who.id}": tr("Let {name} back in", context="menu", name=who.name)
        for who in context.match.barred
    }
    return adding | removing | readmitting


def _summary(context: MatchContext, setting: Setting) -> str:
    titles = [
        str(setting.choices.get(value, Text("no longer available")))
        for value in chosen_values(context, setting)
    ]
    if len(titles) > NAMED_PACKS + 1:
        titles[NAMED_PACKS:] = [
            tr("{number} more", context="packs", number=len(titles) - NAMED_PACKS)
        ]
    return tr("{label}: {value}", label=setting.label, value=plain(" + ".join(titles)))
