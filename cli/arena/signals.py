"""Stopping a run in good order."""

import asyncio
import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def stopping_as_for_ctrl_c() -> Iterator[None]:
    """Dying at once, as is usual for these signals, would leave the programs running."""
    task, loop = asyncio.current_task(), asyncio.get_running_loop()
    assert task is not None
    received: list[int] = []

    def stop(number: int, _: object) -> None:
        received.append(number)
        loop.call_soon_threadsafe(task.cancel)

    numbers = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
    # One that is being ignored, as under nohup, stays so.
    deadly = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in deadly:
        signal.signal(number, stop)
    try:
        yield
    except asyncio.CancelledError:
        if received:
            raise KeyboardInterrupt from None
        raise
    finally:
        for number in deadly:
            signal.signal(number, signal.SIG_DFL)
