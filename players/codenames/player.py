"""A bot in a Codenames match, in whichever role it finds itself."""

from functools import partial

from games.codenames.actions import GiveClue, Say
from games.codenames.setup import SPYMASTER
from games.codenames.view import CodenamesView
from games.core import Action
from games.player import Wait
from players.codenames.builtin.strategy import BuiltInOperative, BuiltInSpymaster
from players.codenames.model.operative import ModelOperative
from players.codenames.model.spymaster import ModelSpymaster
from players.codenames.model.veto import veto
from players.codenames.program import ProgramOperative, ProgramSpymaster
from players.codenames.strategy import Occasion, OperativeStrategy, SpymasterStrategy
from players.codenames.team import Operative
from players.config import PlayerConfig
from players.fallback import with_fallback


class CodenamesPlayer:
    """Plays a Codenames seat, as spymaster or operative, with the configured strategy."""

    def __init__(self, config: PlayerConfig) -> None:
        self.spymaster, self.operative = _strategies(config)
        self._teammate = Operative(self.operative, config.playbook)

    async def act(self, view: CodenamesView) -> Action | Wait | None:
        if view.seat and view.seat.role == SPYMASTER:
            return await self.spymaster.act(view)
        return await self._teammate.act(view)


class _SpymasterWithFallback:
    def __init__(self, strategy: SpymasterStrategy, fallback: SpymasterStrategy) -> None:
        self._strategy, self._fallback = strategy, fallback

    async def act(self, view: CodenamesView) -> GiveClue:
        fallback = partial(self._fallback.act, view)
        return await with_fallback(self._strategy.act(view), fallback, view.language)


class _OperativeWithFallback:
    def __init__(self, strategy: OperativeStrategy, fallback: OperativeStrategy) -> None:
        self._strategy, self._fallback = strategy, fallback

    async def advise(self, view: CodenamesView, occasion: Occasion) -> Say:
        fallback = partial(self._fallback.advise, view, occasion)
        return await with_fallback(self._strategy.advise(view, occasion), fallback, view.language)


def _strategies(config: PlayerConfig) -> tuple[SpymasterStrategy, OperativeStrategy]:
    local_spymaster = BuiltInSpymaster(config.models_dir)
    local_operative = BuiltInOperative(config.models_dir)
    spymaster: SpymasterStrategy
    operative: OperativeStrategy
    if config.program:
        spymaster = ProgramSpymaster(config.program, config.playbook)
        operative = ProgramOperative(config.program)
    elif config.model:
        second_opinion = partial(veto, models_dir=config.models_dir)
        spymaster = ModelSpymaster(config.model, config.playbook, second_opinion)
        operative = ModelOperative(config.model, config.playbook)
    else:
        return local_spymaster, local_operative
    if not config.fallback:
        return spymaster, operative
    return (
        _SpymasterWithFallback(spymaster, local_spymaster),
        _OperativeWithFallback(operative, local_operative),
    )
