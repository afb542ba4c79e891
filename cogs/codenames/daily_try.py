"""One person's try at a daily board: a solo match that moves only when they press something.

With no timer and no audience it needs no runner. Each press replays the log, adds the move and
the spymaster's next clue, and stores the two together.
"""

from typing import Self

from games.codenames.rules import CODENAMES
from games.codenames.setup import OPERATIVE, RED, SPYMASTER, CodenamesOptions, CodenamesSetup, Timer
from games.codenames.view import CodenamesView
from games.core import Action, Refused
from games.player import PlayerFactory
from games.seats import Bot, Person, Seat
from matches.entries import Configured, Dealt, Entry, Played
from matches.state import STALE, MatchState
from storage.daily import DailyStore, TryKey
from storage.match_log import LogRow
from translations import Text

OPTIONS = CodenamesOptions(mode="solo", timer=Timer.OFF)
_GIVER, _GUESSER = Seat(RED, SPYMASTER), Seat(RED, OPERATIVE)
# Not translated: no screen of the daily board names its two players.
_SPYMASTER, _PLAYER = Bot(name="Hoot"), Person(id=0, name="You")


class DailyTry:
    """One person's game on a daily board, loaded from its stored log."""

    def __init__(
        self, store: DailyStore, key: TryKey, make_player: PlayerFactory, log: str
    ) -> None:
        self.key = key
        self._store = store
        self._make_player = make_player
        self._saved = log
        self._entries = log.split("\n") if log else []
        self._state = MatchState.replay(CODENAMES, (LogRow(0, 0, entry) for entry in self._entries))

    @classmethod
    async def open(
        cls, store: DailyStore, key: TryKey, make_player: PlayerFactory, *, may_begin: bool = True
    ) -> Self:
        """Resume the person's try, or begin it."""
        attempt = cls(store, key, make_player, await store.log(key))
        if not attempt._entries:
            setup = await store.board(key.guild_id, key.day)
            if setup is None or not may_begin:
                raise Refused(Text("That day's board is closed."))
            if await store.was_erased(key):
                raise Refused(
                    Text("You have had your try at today's board. There is a new one tomorrow.")
                )
            seating = ((_GIVER, _SPYMASTER), (_GUESSER, _PLAYER))
            attempt._accept(Configured(options=OPTIONS))
            attempt._accept(Dealt(seating=seating, setup=CodenamesSetup.model_validate_json(setup)))
            await attempt._give_clue_and_save()
        return attempt

    @property
    def view(self) -> CodenamesView:
        return self._view(_GUESSER)

    async def play(self, action: Action) -> None:
        self._accept(Played(seat=_GUESSER, action=action))
        await self._give_clue_and_save()

    async def _give_clue_and_save(self) -> None:
        if _GIVER in self._state.due:
            clue = await self._make_player(CODENAMES, _SPYMASTER).act(self._view(_GIVER))
            assert clue is not None
            self._accept(Played(seat=_GIVER, action=clue))
        outcome, log = self._state.outcome, "\n".join(self._entries)
        score, won = (outcome.scores[RED], RED in outcome.winners) if outcome else (None, False)
        if not await self._store.save(self.key, self._saved, log, score, won):
            raise Refused(STALE)
        self._saved = log

    def _accept(self, entry: Entry) -> None:
        self._state, _ = self._state.after(entry, 0)
        self._entries.append(entry.model_dump_json())

    def _view(self, seat: Seat) -> CodenamesView:
        view: CodenamesView = self._state.game.view(self._state.game_state, seat)
        return view
