"""The REST side, and the interactions that people send."""

import asyncio
import json
import time
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from typing import NamedTuple

from aiohttp import web
from discord.utils import snowflake_time

from simulators.loopback_discord import payloads
from simulators.loopback_discord.gateway import Gateway

GLOBAL_LIMIT, CHANNEL_LIMIT, WEBHOOK_LIMIT = (50, 1), (5, 5), (5, 2)
EPHEMERAL = 64
TOKEN_SECONDS = 15 * 60


class Reply(NamedTuple):
    """The bot's first response to an interaction."""

    kind: int
    data: dict
    seconds: float
    """From sending the interaction to the arrival of its reply."""


class Discord:
    """The servers, messages and rate limits of the loopback Discord."""

    def __init__(self, servers=1, channels=1, latency=0.0, limits=True, deadline=3):
        self.guilds = {
            (1000 + number) << 22: [payloads.snowflake() for _ in range(channels)]
            for number in range(servers)
        }
        self.guild_of = {channel: guild for guild, own in self.guilds.items() for channel in own}
        self.gateway = Gateway(self.guilds)
        self.messages = defaultdict(dict)
        """The public messages that have controls, by channel and id."""
        self.dms = {}
        """Each person's latest DM. Its channel has their id."""
        self.requests = Counter()
        self.posts = Counter()
        """By channel, the public messages with controls that there have been."""
        self.latency, self.limits, self.deadline = latency, limits, deadline
        self.storm = ()
        """The statuses with which each route fails, in turn, before it works. Replies never do."""
        self.responsive = asyncio.Event()
        """While this is clear, only replies are answered."""
        self.responsive.set()
        self.port = None
        self._pending = {}
        self._windows = {}
        self._nonces = {}
        self._sent_with = {}
        """By token, the ids by which it reaches messages, each with the public message's own."""
        self._failures = Counter()

    async def interact(self, kind, data, user_id, channel_id, pressed=None):
        """None if the bot does not reply in time. A press in a DM goes to shard 0 alone."""
        guild_id = self.guild_of.get(channel_id)
        event = payloads.interaction(kind, data, user_id, channel_id, guild_id, pressed)
        reply, sent_at = asyncio.get_running_loop().create_future(), time.perf_counter()
        self._pending[event["id"]] = reply, channel_id, pressed
        try:
            async with asyncio.timeout(self.deadline):
                if session := self.gateway.session_of(guild_id or 0):
                    await session.dispatch("INTERACTION_CREATE", event)
                body, at = await reply
            return Reply(body["type"], body.get("data") or {}, at - sent_at)
        except TimeoutError:
            return None
        finally:
            del self._pending[event["id"]]

    async def handle(self, request):
        body, parts = await _body(request), request.match_info["path"].split("/")
        if parts[0] == "interactions":
            self.requests["reply"] += 1
            answer = self._reply(parts[1], parts[2], body)
            await asyncio.sleep(self.latency)
            return _json(answer) if "with_response" in request.query else web.Response(status=204)
        if parts[0] != "webhooks" and request.headers["Authorization"] != f"Bot {payloads.TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        await self.responsive.wait()
        await asyncio.sleep(self.latency)
        headers = {}
        is_exempt = parts[0] == "webhooks" and parts[2] != "hook"
        if not is_exempt and (refusal := self._refusal(request.method, parts, headers)):
            self.requests[str(refusal.status)] += 1
            return refusal
        kind, answer = self._route(request.method, parts, body)
        self.requests[kind] += 1
        return _json(answer, 200 if kind != "missing" else 404, headers)

    def _route(self, method, parts, body):
        match method, *parts:
            case "GET", "users", "@me":
                return "login", payloads.user(payloads.BOT_ID)
            case "GET", "oauth2", *_:
                return "login", payloads.application()
            case "GET", "gateway", "bot":
                url = f"ws://127.0.0.1:{self.port}/gateway"
                return "login", {"url": url, "shards": 1, "session_start_limit": {}}
            case "PUT", "applications", *_:
                return "sync", []
            case "POST", "users", "@me", "channels":
                person = body["recipient_id"]
                return "dm", {"id": str(person), "type": 1, "recipients": [payloads.user(person)]}
            case "POST", "channels", channel, "messages":
                return _purpose(channel, body), self._post(int(channel), body)
            case "PATCH", "channels", channel, "messages", _ if _purpose(channel, body) == "dm":
                self.dms[int(channel)] = payloads.message(channel, body)
                return "dm", self.dms[int(channel)]
            case "PATCH", "channels", channel, "messages", edited:
                if message := self.messages[int(channel)].get(edited):
                    message["components"] = body["components"]
                    return "board", message
                return "missing", {"message": "Unknown Message", "code": 10008}
            case "DELETE", "channels", channel, "messages", deleted:
                self.messages[int(channel)].pop(deleted, None)
                return "delete", {}
            case "POST", "channels", channel, "messages", anchor, "threads":
                return "talk", payloads.thread(anchor, channel, self.guild_of[int(channel)])
            case method, "channels", channel, "webhooks":
                webhook = {"id": channel, "type": 1, "token": "hook", "channel_id": channel}
                return "talk", [] if method == "GET" else webhook
            case "POST", "webhooks", _, "hook":
                return "talk", payloads.message(0, body)
            case method, "webhooks", _, token, *rest:
                return self._on_token(method, token, rest[-1] if rest else None, body)
        raise AssertionError(f"The bot asked for {method} {parts}")

    def _on_token(self, method, token, message_id, body):
        """A token reaches its own reply and follow-ups, for 15 minutes."""
        channel, _, issued = token.partition("-")
        sent = self._sent_with.get(token, {})
        if time.time() - snowflake_time(int(issued)).timestamp() > TOKEN_SECONDS:
            return "missing", {"message": "Unknown Webhook", "code": 10015}
        answer = payloads.message(channel, body)
        if method == "POST":
            self._sent_with.setdefault(token, {})[answer["id"]] = None
        elif message_id not in sent:
            return "missing", {"message": "Unknown Message", "code": 10008}
        elif method == "PATCH" and (public := self.messages[int(channel)].get(sent[message_id])):
            public["components"] = body["components"]
        return "on a token", answer

    def _post(self, channel_id, body):
        known = self._nonces.get(channel_id)
        if known and known[0] == body.get("nonce"):
            return known[1]
        message = payloads.message(channel_id, body)
        if _purpose(channel_id, body) == "dm":
            self.dms[channel_id] = message
        elif message["components"] and channel_id in self.guild_of:
            self.messages[channel_id][message["id"]] = message
            self.posts[channel_id] += 1
            self._nonces[channel_id] = body.get("nonce", ()), message
        return message

    def _reply(self, interaction_id, token, body):
        answer = {"interaction": {"id": interaction_id, "type": 3}}
        if interaction_id not in self._pending:
            return answer
        reply, channel_id, pressed = self._pending[interaction_id]
        data, message = body.get("data") or {}, None
        if body["type"] == 7:
            message = pressed
            message["components"] = data["components"]
        elif body["type"] == 4:
            is_private = data.get("flags", 0) & EPHEMERAL
            message = (payloads.message if is_private else self._post)(channel_id, data)
        self._sent_with[token] = {"@original": message and message["id"]}
        if message:
            answer["interaction"]["response_message_id"] = message["id"]
            answer["resource"] = {"type": body["type"], "message": message}
        if not reply.done():
            reply.set_result((body, time.perf_counter()))
        return answer

    def _refusal(self, method, parts, headers):
        if ahead := self.storm[self._failures[method, *parts] :]:
            self._failures[method, *parts] += 1
            return _json({"message": "Storm", "code": 0, "retry_after": 0.05}, ahead[0])
        if not self.limits:
            return None
        remaining, wait = self._spend("global", GLOBAL_LIMIT)
        if remaining < 0:
            return _json({"message": "Global", "retry_after": wait, "global": True}, 429)
        if parts[0] not in ("channels", "webhooks"):
            return None
        limit = WEBHOOK_LIMIT if parts[0] == "webhooks" else CHANNEL_LIMIT
        remaining, wait = self._spend((method, parts[1]), limit)
        headers["X-RateLimit-Bucket"] = method + parts[0]
        headers["X-RateLimit-Limit"] = str(limit[0])
        headers["X-RateLimit-Remaining"] = str(max(remaining, 0))
        headers["X-RateLimit-Reset-After"] = str(wait)
        if remaining < 0:
            return _json({"message": "Route", "retry_after": wait}, 429, headers)
        return None

    def _spend(self, bucket, limit):
        now = time.monotonic()
        remaining, resets_at = self._windows.get(bucket, (0, 0))
        if now >= resets_at:
            remaining, resets_at = limit[0], now + limit[1]
        self._windows[bucket] = remaining - 1, resets_at
        return remaining - 1, resets_at - now


def _purpose(channel, body):
    if int(channel) < 10**17:
        return "dm"
    if body.get("components"):
        return "board"
    return "ping" if body.get("allowed_mentions", {}).get("users") else "talk"


async def _body(request):
    if request.content_type == "multipart/form-data":
        return json.loads((await request.post())["payload_json"])
    return json.loads(await request.read() or "{}")


def _json(answer, status=200, headers=()):
    # discord.py takes a 429 without Via for a Cloudflare ban, and wants this exact content type.
    headers = {"Content-Type": "application/json", "Via": "1.1 google", **dict(headers)}
    return web.Response(body=json.dumps(answer).encode(), status=status, headers=headers)


@asynccontextmanager
async def loopback_discord(**options):
    discord, app = Discord(**options), web.Application()
    app.router.add_get("/gateway", discord.gateway.handle)
    app.router.add_route("*", "/api/{path:.*}", discord.handle)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=2048).start()
    discord.port = runner.addresses[0][1]
    try:
        yield discord
    finally:
        await runner.cleanup()
