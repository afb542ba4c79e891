"""What a night can play, which of those comes next, and with what settings."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from bot.server import MIX, Server
from bot.session.discord_game import AnyDiscordGame, GameMode
from games.core import Options
from storage.nights import Night

Games = Mapping[str, AnyDiscordGame]


class Choice(NamedTuple):
    """A game, and a way to play it."""

    game: AnyDiscordGame
    mode: GameMode

    @property
    def key(self) -> str:
        return self.mode.key


def choices(games: Games, *, aloud: bool) -> dict[str, Choice]:
    """By key. Modes that are played in a call are on offer only if the night can be `aloud`."""
    every = (Choice(game, mode) for game in games.values() for mode in game.modes)
    return {choice.key: choice for choice in every if aloud or not choice.mode.is_aloud}


def votes(night: Night) -> Counter[str]:
    return Counter(member.vote for member in night.present if member.vote)


def next_choice(night: Night, offered: Mapping[str, Choice]) -> Choice:
    """The host's choice, or else the most voted for. A tie, or no vote, favours playing again."""
    if night.host and (hosts_choice := offered.get(night.host.vote or "")):
        return hosts_choice
    counted = votes(night)
    return max(offered.values(), key=lambda it: (counted[it.key], was_last_played(night, it)))


def was_last_played(night: Night, choice: Choice) -> bool:
    if not night.matches or night.matches[-1].game != choice.game.game.name:
        return False
    return bool(choice.mode.options.items() <= json.loads(night.matches[-1].options).items())


def options_for(choice: Choice, night: Night, games: Games, server: Server) -> Options:
    """The server's defaults, and over them each setting as the night last had it."""
    game = choice.game
    chosen: dict[str, Any] = {}
    for match in night.matches:
        earlier, options = games[match.game], json.loads(match.options)
        chosen |= {key: options[key] for key in options.keys() & _shared(earlier, game)}
        packs = options.get("pack", "").split(MIX)
        if game.pack_kind and server.pack_titles(game.pack_kind).keys() >= {*packs}:
            chosen["pack"] = options["pack"]
    carried = game.game.options_type.model_validate({**chosen, **choice.mode.options})
    return cast(Options, game.with_defaults(carried, server))


def _shared(earlier: AnyDiscordGame, game: AnyDiscordGame) -> set[str]:
    """The settings, other than the pack, that mean the same in both games."""
    if earlier is game:
        return set(game.game.options_type.model_fields) - {"pack"}
    common = {setting.key for setting in game.settings if setting in earlier.settings}
    return Options.model_fields.keys() | common
