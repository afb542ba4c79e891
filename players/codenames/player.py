"""A bot in a Codenames match, in whichever role it finds itself."""

from functools import partial

from games.codenames.actions import GiveClue, Say
from games.codenames.setup import SPYMASTER
from games.codenames.view import CodenamesView
from games.core import Action
from players.codenames.minds import Occasion, OperativeMind, SpymasterMind
from players.codenames.team import Operative
from players.codenames.veto import veto
from players.llm.codenames.operative import ModelOperative
from players.llm.codenames.spymaster import ModelSpymaster
from players.llm.failures import or_else
from players.llm.terms import Terms
from players.local.codenames import LocalOperative, LocalSpymaster


class CodenamesPlayer:
    def __init__(self, terms: Terms) -> None:
        self.spymaster, self.operative = _minds(terms)
        self._teammate = Operative(self.operative, terms.playbook)

    async def act(self, view: CodenamesView) -> Action | None:
        if view.seat and view.seat.role == SPYMASTER:
            return await self.spymaster.act(view)
        return await self._teammate.act(view)


class _CoveredSpymaster:
    def __init__(self, mind: SpymasterMind, stand_in: SpymasterMind) -> None:
        self._mind, self._stand_in = mind, stand_in

    async def act(self, view: CodenamesView) -> GiveClue:
        stand_in = partial(self._stand_in.act, view)
        return await or_else(self._mind.act(view), stand_in, view.language)


class _CoveredOperative:
    def __init__(self, mind: OperativeMind, stand_in: OperativeMind) -> None:
        self._mind, self._stand_in = mind, stand_in

    async def advise(self, view: CodenamesView, occasion: Occasion) -> Say:
        stand_in = partial(self._stand_in.advise, view, occasion)
        return await or_else(self._mind.advise(view, occasion), stand_in, view.language)


def _minds(terms: Terms) -> tuple[SpymasterMind, OperativeMind]:
    local_spymaster = LocalSpymaster(terms.models_dir)
    local_operative = LocalOperative(terms.models_dir)
    if terms.model is None:
        return local_spymaster, local_operative
    second_opinion = partial(veto, models_dir=terms.models_dir)
    spymaster = ModelSpymaster(terms.model, terms.playbook, second_opinion)
    operative = ModelOperative(terms.model, terms.playbook)
    if not terms.fallback:
        return spymaster, operative
    return (
        _CoveredSpymaster(spymaster, local_spymaster),
        _CoveredOperative(operative, local_operative),
    )
