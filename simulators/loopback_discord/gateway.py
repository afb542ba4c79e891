"""The gateway: identify, heartbeat, dispatch and resume."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from simulators.loopback_discord import payloads


class Session:
    """One shard's connection, with the events that it may ask for again."""

    def __init__(self, socket, shard):
        self.socket = socket
        self.shard = shard
        self.sequence = 0
        self.sent = deque(maxlen=2000)

    async def dispatch(self, name, data):
        self.sequence += 1
        frame = json.dumps({"op": 0, "t": name, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        with suppress(ConnectionError):
            await self.socket.send_str(frame)


class Gateway:
    """The WebSocket server that shards connect to."""

    def __init__(self, guilds):
        self.guilds = guilds
        self.sessions = {}
        self.identifies = self.resumes = 0

    def session_of(self, guild_id):
        return next((s for s in self.sessions.values() if _holds(s.shard, guild_id)), None)

    async def drop(self):
        for session in self.sessions.values():
            await session.socket.close(code=4000)

    async def handle(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                match frame.json() if frame.type is WSMsgType.TEXT else None:
                    case {"op": 1}:
                        await asyncio.sleep(0.05)  # discord.py misreads an instant answer.
                        await socket.send_json({"op": 11})
                    case {"op": 2, "d": identity}:
                        await self._identify(socket, identity, f"ws://{request.host}/gateway")
                    case {"op": 6, "d": {"session_id": session_id, "seq": seen}}:
                        await self._resume(socket, self.sessions[int(session_id)], seen)
                    case {"op": 8, "d": request}:
                        await self._list_members(socket, request)
        return socket

    async def _list_members(self, socket, request):
        """Everyone who is asked after is a member."""
        session = next(each for each in self.sessions.values() if each.socket is socket)
        chunk = {
            "guild_id": str(request["guild_id"]),
            "members": [payloads.member(int(user_id)) for user_id in request["user_ids"]],
            "chunk_index": 0,
            "chunk_count": 1,
            "nonce": request["nonce"],
        }
        await session.dispatch("GUILD_MEMBERS_CHUNK", chunk)

    async def _identify(self, socket, identity, url):
        shard = identity.get("shard", [0, 1])
        session = Session(socket, shard)
        own = [guild_id for guild_id in self.guilds if _holds(shard, guild_id)]
        ready = {
            "user": payloads.user(payloads.BOT_ID),
            "application": {"id": str(payloads.BOT_ID), "flags": 0},
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in own],
            "session_id": str(shard[0]),
            "resume_gateway_url": url,
            "shard": shard,
        }
        await session.dispatch("READY", ready)
        for guild_id in own:
            await session.dispatch("GUILD_CREATE", payloads.guild(guild_id, self.guilds[guild_id]))
        self.sessions[shard[0]] = session
        self.identifies += 1

    async def _resume(self, socket, session, seen):
        for sequence, frame in list(session.sent):
            if sequence > seen:
                await socket.send_str(frame)
        session.socket = socket
        await session.dispatch("RESUMED", {})
        self.resumes += 1


def _holds(shard, guild_id):
    return (guild_id >> 22) % shard[1] == shard[0]
