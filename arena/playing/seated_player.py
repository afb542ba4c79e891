"""A player that keeps to its own team's level and prompts, whatever the other team's are."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import prompts
from arena.plan import MAX_TEAMS, Team, Templates
from games.codenames.view import CodenamesView
from games.core import Action, View
from games.player import Player, Wait
from prompts.custom import CustomTemplates


class SeatedPlayer:
    """Asks a player for its moves with its team's choices in force."""

    def __init__(self, player: Player[Any], team: Team) -> None:
        self._player = player
        self._level = team.level
        self._templates = _compiled(team.prompts) if team.prompts else None

    async def act(self, view: View) -> Action | Wait | None:
        # A match has one level, and only Codenames has two teams that may differ in it.
        if self._level and isinstance(view, CodenamesView):
            view = replace(view, options=view.options.model_copy(update={"level": self._level}))
        with prompts.using(self._templates):
            return await self._player.act(view)


@lru_cache(maxsize=MAX_TEAMS)
def _compiled(sources: Templates) -> CustomTemplates:
    return CustomTemplates(dict(sources))
