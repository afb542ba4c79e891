"""Fetches pinned revisions of local models from the Hugging Face hub, in the background."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Lock, Thread
from typing import Generic, NamedTuple, TypeVar

from filelock import FileLock

log = logging.getLogger(__name__)

LoadedT = TypeVar("LoadedT")
RETRY_SECONDS = 600
REPORT_SECONDS = 5


class Download(NamedTuple):
    """The files of one model at one commit of its repository."""

    repository: str
    revision: str
    files: tuple[str, ...]
    megabytes: int

    def folder(self, models: Path) -> Path:
        return models / self.repository.replace("/", "--")

    def paths(self, models: Path) -> list[Path]:
        return [self.folder(models) / name for name in self.files]

    def is_in(self, models: Path) -> bool:
        return all(path.exists() for path in self.paths(models))

    def fetch(self, models: Path) -> list[Path]:
        """Block until the files are there. In a coroutine, await `fetch_async` first."""
        downloader(models).start(self).result()
        return self.paths(models)

    async def fetch_async(self, models: Path) -> list[Path]:
        """Wait for the files without holding a thread, so that cancelling returns at once."""
        await asyncio.wrap_future(downloader(models).start(self))
        return self.paths(models)


class Downloader:
    """Runs the downloads into one models folder, each once however many callers want it."""

    def __init__(self, models: Path) -> None:
        self._models = models
        self._lock = Lock()
        self._running: dict[Download, Future[None]] = {}
        self._waiting_over: Future[None] = Future()

    @property
    def callers_wait(self) -> bool:
        """Whether `is_fetched` waits for a download. It does until a live match turns it off."""
        return not self._waiting_over.done()

    def set_callers_wait(self, callers_wait: bool) -> None:
        """Turning it off also wakes every thread that is waiting."""
        with self._lock:
            if self.callers_wait and not callers_wait:
                self._waiting_over.set_result(None)
            elif callers_wait and not self.callers_wait:
                self._waiting_over = Future()

    def start(self, download: Download) -> Future[None]:
        """Begin the download, unless it is under way or its files are there."""
        with self._lock:
            if (running := self._running.get(download)) and not running.done():
                return running
            future = self._running[download] = Future()
            # A running future cannot be cancelled by one of the callers that share it.
            future.set_running_or_notify_cancel()
            if download.is_in(self._models):
                future.set_result(None)
            else:
                # A daemon thread, so that a hub that never answers cannot hold up the exit.
                Thread(target=self._run, args=(download, future), daemon=True).start()
            return future

    def is_fetched(self, future: Future[None]) -> bool:
        """Whether a download from `start` has ended. Raises its error if it failed."""
        wait([future, self._waiting_over], return_when=FIRST_COMPLETED)
        if is_done := future.done():
            future.result()
        return is_done

    def _run(self, download: Download, future: Future[None]) -> None:
        try:
            _transfer(download, download.folder(self._models))
        except Exception as error:  # The hub's client and its transports share no base.
            future.set_exception(error)
        else:
            future.set_result(None)


class OptionalModel(Generic[LoadedT]):
    """A model that play can do without. It is fetched and loaded when it is first asked for."""

    def __init__(
        self, download: Download, models: Path, load: Callable[[list[Path]], LoadedT]
    ) -> None:
        """`load` is given the paths of the download's files, in order."""
        self._download = download
        self._models = models
        self._load = load
        self._lock = Lock()
        self._fetching: Future[None] | None = None
        self._loaded: LoadedT | None = None
        self._next_try = -math.inf

    def get(self) -> LoadedT | None:
        """The model, or None while it is being fetched or after a failure. Call it in a thread."""
        if self._loaded is not None:
            return self._loaded
        with self._lock:
            if self._loaded is None and time.monotonic() >= self._next_try:
                self._try_to_load(downloader(self._models))
            return self._loaded

    def _try_to_load(self, source: Downloader) -> None:
        self._fetching = self._fetching or source.start(self._download)
        try:
            if source.is_fetched(self._fetching):
                self._loaded = self._load(self._download.paths(self._models))
        except Exception as error:  # The hub's client and onnxruntime share no base.
            log.warning("Playing without %s: %s", self._download.repository, error)
            self._fetching = None
            # Callers that wait need repeatable answers, so the model never turns up part-way.
            self._next_try = math.inf if source.callers_wait else time.monotonic() + RETRY_SECONDS


_making = Lock()
_downloader = cache(Downloader)


def downloader(models: Path) -> Downloader:
    """The process's one downloader for a models folder."""
    with _making:
        return _downloader(models)


def _transfer(download: Download, folder: Path) -> None:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import tqdm

    # The client's own bars and retry warnings would be drawn over a game in the terminal.
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    name, reported_at = download.repository, time.monotonic()

    class LoggedProgress(tqdm):
        """A progress bar that writes to the log and draws nothing."""

        def __init__(self, **options: object) -> None:
            super().__init__(**{**options, "disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            nonlocal reported_at
            if time.monotonic() - reported_at >= REPORT_SECONDS:
                reported_at = time.monotonic()
                log.info("Fetching %s: %d of %d MB", name, _megabytes(folder), download.megabytes)

    log.info("Fetching %s (%d MB, once)", name, download.megabytes)
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"):
        # A process that was stopped part-way leaves a file that the client never resumes.
        for partial in folder.rglob("*.incomplete"):
            partial.unlink()
        for file in download.files:
            hf_hub_download(
                name, file, revision=download.revision, local_dir=folder, tqdm_class=LoggedProgress
            )
    log.info("Fetched %s", name)


def _megabytes(folder: Path) -> int:
    size = 0
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):  # The client renames each file that it finishes.
            size += path.stat().st_size
    return size // 1_000_000
