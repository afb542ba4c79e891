"""The lock on changing the past, which takes several transactions."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from filelock import AsyncFileLock


@asynccontextmanager
async def rewriting(data_dir: Path) -> AsyncIterator[None]:
    """It is a file, because a person's data spans the servers of every shard's process."""
    async with AsyncFileLock(data_dir / "rewriting.lock", run_in_executor=False):
        yield
