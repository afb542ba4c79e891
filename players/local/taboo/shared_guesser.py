"""The one guesser that all of a process's matches share, and its use of the language model."""

import time
from collections import OrderedDict, deque
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from threading import Lock, Thread

from games.taboo.reactions import CardTalk
from players.downloads import OptionalModel, downloader
from players.local.language_model import LANGUAGE_MODEL, load_language_model
from players.local.taboo import guesser
from players.local.taboo.guesser import Ranking
from players.local.taboo.knowledge import Knowledge
from players.local.taboo.prediction import Predictor

_KEPT_RANKINGS = 512
_BUSY_RANKINGS = 20
_BUSY_SECONDS = 20
"""At this rate the language model would take a quarter of a core, so it rests instead."""
_SPARE_STEP = 30
"""A shortlist grows by this many words at a time as the wrong guesses use it up."""


class SharedGuesser:
    """Ranks each set of clues once, however many bots ask. Its methods block.

    The language model reads for one match at a time. In a live match nobody waits for it:
    while it is being fetched, loading or in use, and on a busy night, the packaged tables answer.
    """

    def __init__(self, knowledge: Knowledge, models: Path | None) -> None:
        """With no `models` folder it does without the language model."""
        self._knowledge = knowledge
        self._models = models
        self._model = models and OptionalModel(LANGUAGE_MODEL, models, self._load)
        self._predictor: Predictor | None = None
        self._model_in_use = Lock()
        self._lock = Lock()
        self._ranked_at: deque[float] = deque(maxlen=_BUSY_RANKINGS)
        self._rankings: OrderedDict[object, Future[Ranking]] = OrderedDict()

    def guesses(self, talk: CardTalk, count: int) -> list[tuple[str, float]]:
        """The likeliest targets and their chances, best first."""
        clues = guesser.tidied(talk.clues, self._knowledge.language)
        extra = (count + len(talk.wrong)) // _SPARE_STEP * _SPARE_STEP
        return guesser.best_guesses(self._knowledge, self._ranking(clues, extra), talk, count)

    def _ranking(self, clues: tuple[str, ...], extra: int) -> Ranking:
        mine: Future[Ranking] = Future()
        with self._lock:
            shared = self._rankings.setdefault((clues, extra), mine)
            if len(self._rankings) > _KEPT_RANKINGS:
                self._rankings.popitem(last=False)
        if shared is mine:
            try:
                mine.set_result(self._rank(clues, extra))
            except Exception as error:  # Those who wait for this ranking must hear of it too.
                mine.set_exception(error)
        return shared.result()

    def _rank(self, clues: tuple[str, ...], extra: int) -> Ranking:
        waits = self._models is not None and downloader(self._models).callers_wait
        self._ranked_at.append(now := time.monotonic())
        is_busy = (
            len(self._ranked_at) == _BUSY_RANKINGS and now - self._ranked_at[0] < _BUSY_SECONDS
        )
        if self._model and (waits or not is_busy) and self._model_in_use.acquire(blocking=waits):
            if self._predictor or waits:
                try:
                    return guesser.rank(self._knowledge, clues, self._model.get(), extra)
                finally:
                    self._model_in_use.release()
            Thread(target=self._prepare, daemon=True).start()
        return guesser.rank(self._knowledge, clues, None, extra)

    def _prepare(self) -> None:
        """Start the download, or load what it has fetched, and then free the model."""
        assert self._model
        try:
            self._model.get()
        finally:
            self._model_in_use.release()

    def _load(self, paths: list[Path]) -> Predictor:
        self._predictor = Predictor(load_language_model(paths), self._knowledge.candidates)
        return self._predictor


_making = Lock()
_guesser = cache(SharedGuesser)


def shared_guesser(knowledge: Knowledge, models: Path | None) -> SharedGuesser:
    with _making:
        return _guesser(knowledge, models)
