"""Makes the player for any bot in any game."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from games.core import AnyGame
from games.player import Player
from games.seats import LOCAL, Bot
from players.codenames.player import CodenamesPlayer
from players.config import PlayerConfig
from players.downloads import downloader
from players.duet.player import DuetPlayer
from players.llm.budget import Ledger
from players.llm.calls import CallWatcher, Tuning
from players.llm.gateway import Gateway, Model
from players.playbook import Playbook
from players.programs.protocol import Program
from players.redblue.player import RedBluePlayer
from players.settings import PlayerSettings
from players.taboo.player import TabooPlayer

PLAYERS: dict[str, Callable[[PlayerConfig], Player[Any]]] = {
    "codenames": CodenamesPlayer,
    "duet": DuetPlayer,
    "taboo": TabooPlayer,
    "redblue": RedBluePlayer,
}


class Roster:
    """Makes AI players. One serves the process, so they share the caps and provider queues."""

    def __init__(
        self,
        settings: PlayerSettings,
        ledger: Ledger,
        models_dir: Path | None,
        *,
        fallback: bool = True,
        wait_for_downloads: bool = False,
    ) -> None:
        """Without `fallback`, a player whose model fails raises `ModelFailure`.

        Without `wait_for_downloads`, the built-in AI plays on while its models are being fetched.
        """
        if models_dir:
            downloader(models_dir).set_callers_wait(wait_for_downloads)
        self._settings = settings
        self._gateway = Gateway(settings, ledger)
        self._models_dir = models_dir
        self._fallback = fallback

    def make_player(
        self,
        game: AnyGame,
        bot: Bot,
        *,
        guild_id: int = 0,
        match_id: int = 0,
        playbook: Playbook | None = None,
        tuning: Tuning | None = None,
        on_call: CallWatcher | None = None,
        program: Program | None = None,
    ) -> Player[Any]:
        """The player for a bot. If its model is no longer on offer, that model is never called."""
        offered = bot.model in self._settings.models
        model = Model(self._gateway, bot.model, guild_id, match_id, offered, tuning, on_call)
        return PLAYERS[game.name](self._config(model, playbook, program))

    def config(self, model: str, guild_id: int = 0) -> PlayerConfig:
        """The config for a player outside a match, whether or not its model is on offer."""
        return self._config(Model(self._gateway, model, guild_id))

    async def aclose(self) -> None:
        if self._models_dir:
            # A thread that went on waiting for a download would keep the process from ending.
            downloader(self._models_dir).set_callers_wait(False)
        await self._gateway.aclose()

    def _config(
        self, model: Model, playbook: Playbook | None = None, program: Program | None = None
    ) -> PlayerConfig:
        return PlayerConfig(
            model=None if program or model.name == LOCAL else model,
            playbook=playbook or self._settings.protocol,
            models_dir=self._models_dir,
            fallback=self._fallback,
            taboo_language_model=self._settings.taboo_language_model,
            program=program,
        )
