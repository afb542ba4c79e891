import asyncio
from contextlib import aclosing

import pytest
from pydantic import BaseModel

from players.llm.gateway import Gateway, Model
from players.llm.settings import ModelSettings
from prompts import Prompt
from simulators.loopback_provider import OPENAI, loopback
from storage.database import Database
from storage.usage import Usage


class Ready(BaseModel):
    ready: bool


class GatewayHarness:
    """A gateway with its own ledger, on a clock that jumps over every sleep."""

    def __init__(self, database, **settings):
        self.time = 1_800_000_000.0
        self.sleeps = []
        self.records = []
        self._database = database
        self.gateway = Gateway(
            ModelSettings(_env_file=None, **settings),
            Usage(database),
            now=lambda: self.time,
            sleep=self._sleep,
        )

    async def ask(self, model=OPENAI, guild_id=0, text=None, tuning=None):
        prompt = Prompt("You reply in JSON.", text or 'Reply with exactly this: {"ready": true}')
        line = Model(self.gateway, model, guild_id, tuning=tuning, on_call=self.records.append)
        return await line.ask(None, prompt, Ready, lambda reply: reply.ready)

    async def calls(self):
        return await self._database.run("SELECT * FROM model_calls ORDER BY id")

    async def _sleep(self, seconds):
        self.sleeps += [seconds] if seconds else []
        self.time += seconds
        await asyncio.sleep(0)


@pytest.fixture
async def ledger_database():
    async with aclosing(await Database.open(":memory:")) as database:
        yield database


@pytest.fixture
async def provider():
    async with loopback() as provider:
        yield provider


@pytest.fixture
def open_gateway(ledger_database, provider):
    return lambda **settings: GatewayHarness(ledger_database, **settings)
