"""A running program. Only the arena and the terminal may import this, and never the bot."""

import asyncio
import json
import os
import signal
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple, TypeVar, cast

from pydantic import ValidationError

from players.llm.failures import Fault, ModelFailure
from players.llm.replies import ReplyT, Unreadable, tidy
from players.programs.command import Command
from players.programs.streams import MAX_OUTPUT, ProgramStreams

T = TypeVar("T")
GRACE_SECONDS = 1.0
"""How long a program has to leave by itself, once its input or its output has ended."""
MAX_DETAIL = 200


class ProgramCall(NamedTuple):
    """One question to a program, and all that came of it."""

    question: str
    answer: str
    chatter: str
    failure: ModelFailure | None
    seconds: float


class ProgramProcess:
    """One seat's program for one game, so that it cannot remember what another seat has seen.

    It starts at the first question. After a failure that is no mere wrong answer it is not asked
    again, since its next line might answer an earlier question.
    """

    def __init__(
        self, command: Command, on_call: Callable[[ProgramCall], None] | None = None
    ) -> None:
        self._command = command
        self._on_call = on_call
        self._streams = ProgramStreams()
        self._starting: asyncio.Task[asyncio.SubprocessTransport] | None = None
        self._broken: ModelFailure | None = None
        self._is_answer_owed = False

    async def ask(
        self, question: Mapping[str, object], schema: type[ReplyT], read: Callable[[ReplyT], T]
    ) -> T:
        if self._broken:
            raise self._broken
        line, began = json.dumps(question, ensure_ascii=False), time.monotonic()
        answer, failure = "", None
        try:
            answer = await self._exchange(line)
            return _read_answer(answer, schema, read)
        except ModelFailure as raised:
            failure = raised
            raise
        finally:
            call = ProgramCall(
                line, answer, self._streams.take_chatter(), failure, time.monotonic() - began
            )
            if self._on_call:
                self._on_call(call)

    async def aclose(self) -> None:
        """End the program's input, give it a moment to leave, and then `kill` it."""
        if self._starting is None:
            return
        try:
            await asyncio.wait([self._starting])
            if (transport := self._streams.transport) and not self._broken:
                _input_of(transport).close()
                await self._wait_for_exit()
        finally:
            self.kill()
        if transport:
            await self._wait_for_exit()

    def kill(self) -> None:
        """End the program and whatever it has started. Nothing can cancel this."""
        transport, self._streams.transport = self._streams.transport, None
        if transport:
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(transport.get_pid(), signal.SIGKILL)
            transport.close()
        elif self._starting:
            self._starting.cancel()

    async def _exchange(self, line: str) -> str:
        try:
            self._starting = self._starting or asyncio.create_task(self._start())
            transport = await asyncio.shield(self._starting)
            if self._is_answer_owed:  # The match moved on while the program was thinking.
                self._streams.keep(f"Too late: {await self._next_answer(transport)}\n".encode())
            if self._streams.answers:
                extra = tidy(self._streams.answers[0][:MAX_DETAIL], MAX_DETAIL)
                raise ModelFailure(Fault.PROGRAM, f"it answered without being asked: {extra}")
            self._streams.begin_question()
            self._is_answer_owed = True
            if not (stream := _input_of(transport)).is_closing():
                stream.write(f"{line}\n".encode(errors="replace"))
            return await self._next_answer(transport)
        except OSError as error:
            self._broken = ModelFailure(Fault.PROGRAM, f"it could not be started: {error}")
        except ModelFailure as failure:
            self._broken = failure
        raise self._broken

    async def _start(self) -> asyncio.SubprocessTransport:
        transport, _ = await asyncio.get_running_loop().subprocess_exec(
            lambda: self._streams,
            *self._command.words,
            cwd=self._command.folder,
            env=self._command.environment(),
            # In a group of its own, it can be ended together with its children.
            start_new_session=True,
        )
        return transport

    async def _next_answer(self, transport: asyncio.SubprocessTransport) -> str:
        streams, seconds = self._streams, self._command.seconds
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds) as deadline:
                while not (streams.answers or streams.is_flooded or streams.is_closed):
                    if streams.exited.is_set():  # A child of its own is holding the stream open.
                        deadline.reschedule(min(deadline.when() or 0, _now() + GRACE_SECONDS))
                    streams.changed.clear()
                    await streams.changed.wait()
        if streams.is_flooded:
            raise ModelFailure(Fault.PROGRAM, f"it wrote more than {MAX_OUTPUT:,} bytes")
        if streams.answers:
            self._is_answer_owed = False
            return streams.answers.popleft()
        if not (streams.is_closed or streams.exited.is_set()):
            raise ModelFailure(Fault.SLOW, f"no line of JSON in {seconds:g} s{self._last_words()}")
        await self._wait_for_exit()
        code = transport.get_returncode()
        ending = "closed its output" if code is None else f"exited with code {code}"
        raise ModelFailure(Fault.PROGRAM, f"it {ending}{self._last_words()}")

    async def _wait_for_exit(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._streams.exited.wait(), GRACE_SECONDS)

    def _last_words(self) -> str:
        last = self._streams.chatter.rpartition("\n")[2]
        return f"; its last words were: {tidy(last, MAX_DETAIL)}" if last else ""


def _now() -> float:
    return asyncio.get_running_loop().time()


def _input_of(transport: asyncio.SubprocessTransport) -> asyncio.WriteTransport:
    return cast(asyncio.WriteTransport, transport.get_pipe_transport(0))


def _read_answer(answer: str, schema: type[ReplyT], read: Callable[[ReplyT], T]) -> T:
    try:
        fields = json.loads(answer)
    except (ValueError, RecursionError) as error:
        raise ModelFailure(Fault.UNREADABLE, f"it is not JSON: {error}") from None
    try:
        if (
            isinstance(fields, dict)
            and fields.get("error")
            and fields.keys().isdisjoint(schema.model_fields)
        ):
            raise ModelFailure(Fault.PROGRAM, f"it said: {tidy(str(fields['error']), MAX_DETAIL)}")
        return read(schema.model_validate(fields))
    except ValidationError as error:
        first = error.errors()[0]
        problem = ": ".join([*map(str, first["loc"][:1]), first["msg"]])
        raise ModelFailure(Fault.UNREADABLE, problem) from None
    except Unreadable as problem:
        raise ModelFailure(Fault.UNREADABLE, str(problem)) from None
