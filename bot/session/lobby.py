"""The lobby screen that every game shares."""

from collections.abc import Iterator
from itertools import groupby

from discord import ButtonStyle
from discord.utils import as_chunks

from bot.controls import panel
from bot.layout import COLOUR, Component, Screen, action_row, screen, section
from bot.server import MIX
from bot.session.context import MatchContext
from bot.session.discord_game import AnyDiscordGame, Setting
from bot.session.roster_text import model_name, roster, slot_name
from bot.text import plain, team_mark
from games.core import ABANDONED, Level, Refused
from games.seats import LOCAL, Bot, Person, bots_in
from matches import seating
from players.local import LANGUAGES
from translations import tr

LEVELS: dict[str, str] = {level: level.title() for level in Level}
CASUAL = Setting(
    "casual",
    "Ranked or casual",
    {"False": "Ranked: the result counts", "True": "Casual: off the leaderboard"},
)
NAMED_PACKS = 3
FORM_FIELDS = 5
"""Discord's limit for one form."""


def render(context: MatchContext, game: AnyDiscordGame) -> Screen:
    match = context.match
    title = f"## {match.game.title}"
    if match.outcome and not match.started:
        why = "expired" if match.outcome == ABANDONED else "was closed"
        return screen(f"{title}\nThis lobby {why}. Open another with `/{game.command} start`.")
    if match.options.casual:
        title += "\n**Casual match:** it stays off the leaderboard."
    teams = roster(match.seating, match.slots)
    offered = offered_settings(context, game)
    chosen = (
        _summary(context, each) for each in offered if each != CASUAL and _is_shown(context, each)
    )
    summary = "-# " + " · ".join([*game.house_rules(context), *chosen])
    if match.started:
        return screen(f"{title}\n{teams}", summary, colour=COLOUR)
    sit_down = "Pick a seat" if len(match.slots) > 1 else "Join in"
    note = f"{sit_down}, then press **Start**. Bots fill the open seats."
    if obstacle := start_obstacle(context, game):
        note = f"⚠️ {plain(obstacle)}"
    elif game.overhears and context.slow_mode:
        note += "\n🐌 Slow mode is on here, so play with the buttons, which it doesn't slow."
    control = context.control
    actions = [
        control("start").button("Start", ButtonStyle.success),
        *([control("shuffle").button("Shuffle")] if len(match.slots) > 1 else []),
        *_settings_buttons(context, game),
        control("leave").button("Leave"),
    ]
    return screen(
        f"{title}\n{note}\n{teams}",
        *([_invitation(context)] if seating.invited(match.seating) else []),
        summary,
        *_join_rows(context),
        control("bots").menu("Add a bot, remove a player…", _bot_choices(context)),
        colour=COLOUR,
        below=[action_row(*row) for row in as_chunks(actions, 5)],
    )


def join_button(context: MatchContext, verb: str, index: int) -> Component:
    control, slots = context.control(verb, index), context.match.slots
    if len(slots) == 1:
        return control.button("Join", emoji="🪑")
    return control.button(slot_name(slots[index]), emoji=team_mark(slots[index].team))


def rematch_row(context: MatchContext, label: str = "Rematch") -> Component:
    button = panel("rematch", context.id).button(label, ButtonStyle.success, emoji="🔁")
    return action_row(button)


def offered_models(context: MatchContext) -> dict[str, str]:
    models, barred = (LOCAL, *context.settings.models), context.server.settings.barred_models
    return {model: model_name(model) for model in models if model not in barred}


def offered_settings(context: MatchContext, game: AnyDiscordGame) -> list[Setting]:
    kind, models = game.pack_kind, offered_models(context)
    wants_model = len(models) > 1 or context.match.options.model != LOCAL
    return [
        *([Setting("pack", "Words", context.server.pack_titles(kind), mixes=True)] if kind else []),
        CASUAL,
        *game.settings,
        Setting("level", "Bot skill", LEVELS),
        *([Setting("model", "AI for the bots", models)] if wants_model else []),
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
        return (
            f"This server does not allow {model_name(min(barred))}. Choose another AI in Settings."
        )
    try:
        is_unplayable = needs_people(context, game)
    except Refused as refusal:
        return str(refusal)
    if is_unplayable and LOCAL in models:
        return "The built-in AI can't play this language. Every seat needs a person or another AI."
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
    yield context.control("settings").button("Settings")
    for index in range(1, len(settings_forms(context, game))):
        label = "More settings" if index == 1 else f"Settings, page {index + 1}"
        yield context.control("settings", index).button(label)


def _is_shown(context: MatchContext, setting: Setting) -> bool:
    options = context.match.options
    usual = type(options).model_fields[setting.key].default
    return setting.shown_if_usual or getattr(options, setting.key) != usual


def _invitation(context: MatchContext) -> Component:
    button = context.control("im_in").button("I'm in", ButtonStyle.primary)
    names = ", ".join(plain(who.name) for who in seating.invited(context.match.seating).values())
    return section(
        tr("**Start** leaves out {names}. Still here? Press **I'm in**.", names=names),
        accessory=button,
    )


def _bot_choices(context: MatchContext) -> dict[str, str]:
    slots = enumerate(context.match.slots)
    adding = {f"add {index}": f"Add a bot: {slot_name(slot)}" for index, slot in slots}
    seated = sorted(context.match.seating.items(), key=lambda item: (item[1].kind, item[0]))
    removing = {removal_key(who): f"Remove {who.name} ({slot_name(at)})" for at, who in seated}
    readmitting = {f"readmit {who.id}": f"Let {who.name} back in" for who in context.match.barred}
    return adding | removing | readmitting


def _summary(context: MatchContext, setting: Setting) -> str:
    titles = [
        setting.choices.get(value, "no longer available")
        for value in chosen_values(context, setting)
    ]
    # A choice's title loses the explanation after its colon, but a pack's name is kept whole.
    if len(titles) > NAMED_PACKS + 1:
        titles[NAMED_PACKS:] = [f"{len(titles) - NAMED_PACKS} more"]
    shown = " + ".join(titles) if setting.mixes else titles[0].partition(": ")[0]
    return f"{setting.label}: {plain(shown)}"
