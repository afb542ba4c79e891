"""Which servers this process serves, and the locks that keep every other process off them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from games.core import Refused


@dataclass(frozen=True)
class Shards:
    """Some of `count` shards. By default, all of however many Discord asks for."""

    ids: range = range(1)
    count: int = 1

    def serve(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.count in self.ids

    @property
    def share(self) -> float:
        return len(self.ids) / self.count

    @property
    def name(self) -> str:
        return f"{self.ids[0]}-{self.ids[-1]}-of-{self.count}"

    @contextmanager
    def claimed(self, data_dir: Path) -> Iterator[None]:
        """Lock these shards, or refuse if another process has one.

        A process with another shard count conflicts too, since it would serve some of the same
        servers.
        """
        folder = data_dir / "locks"
        folder.mkdir(parents=True, exist_ok=True)
        ours = {folder / f"{number}-of-{self.count}.lock" for number in self.ids}
        with ExitStack() as held:
            try:
                with FileLock(folder / "claiming"):
                    for path in folder.glob("*.lock"):
                        if not path.name.endswith(f"-of-{self.count}.lock"):
                            FileLock(path, timeout=0).acquire().lock.release()
                    for path in ours:
                        held.enter_context(FileLock(path, timeout=0))
            except Timeout:
                raise Refused(f"Another gamenight bot is running on {data_dir}.") from None
            yield
