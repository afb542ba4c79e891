"""The lock for changes to past results and logs, which take several transactions."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from filelock import AsyncFileLock


@asynccontextmanager
async def rewriting(data_dir: Path) -> AsyncIterator[None]:
    """Hold the lock. It is a file, because a person's data spans every shard's process."""
    async with AsyncFileLock(data_dir / "rewriting.lock", run_in_executor=False):
        yield
