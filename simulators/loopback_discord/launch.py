"""Runs a module as the main program with discord.py pointed at the loopback Discord.

python -m simulators.loopback_discord.launch PORT MODULE [ARGUMENT ...]
"""

import asyncio
import os
import runpy
import sys
import time
from pathlib import Path

import discord
from yarl import URL

TICK = 0.02


async def record_lag(path):
    with path.open("a", buffering=1) as file:
        while True:
            lags = []
            for _ in range(50):
                before = time.perf_counter()
                await asyncio.sleep(TICK)
                lags.append(f"{time.perf_counter() - before - TICK:.4f}")
            print(*lags, file=file)


def main():
    _, port, module, *arguments = sys.argv
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{port}/gateway")
    if lag_file := os.environ.get("LAG_FILE"):
        start = discord.Client.start

        async def start_and_record(client, token):
            recorder = asyncio.create_task(record_lag(Path(lag_file)))
            try:
                await start(client, token)
            finally:
                recorder.cancel()

        discord.Client.start = start_and_record
    sys.argv = [module, *arguments]
    runpy.run_module(module, run_name="__main__")


if __name__ == "__main__":
    main()
