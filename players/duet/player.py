"""The Duet bot."""

from games.codenames.actions import GuessWord, Pass
from games.codenames.view import GridStage
from games.core import Action
from games.duet.view import DuetView
from games.seats import people_in
from players.codenames.player import CodenamesPlayer
from players.codenames.strategy import Occasion
from players.codenames.team import decide
from players.config import PlayerConfig
from players.duet.solo_views import as_operative, as_spymaster


class DuetPlayer:
    """Plays Duet by putting each direction to the Codenames strategies as a solo game."""

    def __init__(self, config: PlayerConfig) -> None:
        self._strategies = CodenamesPlayer(config)

    async def act(self, view: DuetView) -> Action | None:
        assert view.seat is not None
        if view.stage is GridStage.CLUE:
            return await self._strategies.spymaster.act(as_spymaster(view))
        sudden_death = view.stage is GridStage.SUDDEN_DEATH
        if sudden_death and not people_in(view.seating).keys().isdisjoint(view.operatives):
            return None  # A person gets to try their words before a bot's miss can end it all.
        position, opinion = as_operative(view), view.advice().get(view.seat)
        if opinion is None:
            occasion = Occasion.SUDDEN_DEATH if sudden_death else Occasion.OPENING
            return await self._strategies.operative.advise(position, occasion)
        if sudden_death:
            return GuessWord(word=max(position.uncovered, key=opinion.confidence.__getitem__))
        return Pass() if position.guesses_left == 0 else decide(position, [opinion])
