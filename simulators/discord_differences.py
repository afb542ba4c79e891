"""What real Discord does and simcord does not, added to every request that simcord is sent."""

import re
from contextlib import contextmanager
from unittest.mock import patch

from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.components import walk_components
from simcord.enums import CallbackType, ChannelType
from simcord.http import router
from simcord.http.routes import interactions as webhook_routes

from simulators import discord_events

MEDIA_GALLERY = 12
_COUNTDOWN = re.compile(r"<t:(\d+):R>")
_SHORTEST_READABLE = 10 * 60
"""Seconds. A phone shows a relative time as it was when drawn, which spoils any shorter one."""


class Differences:
    """Refuses what Discord refuses, and lists as `faults` what it accepts but gets wrong."""

    def __init__(self):
        self.refuses_picture_edits = False
        self.servers_without_the_bot = set()
        """Those that installed the commands without the `bot` scope."""
        self.faults = []
        self._modal_ids = set()

    @contextmanager
    def applied(self):
        dispatch, post = router.dispatch, webhook_routes.bot_message

        def checked(backend, method, path, **details):
            self._check(backend, method, path.strip("/").split("/"), details.get("json") or {})
            if method == "PATCH" and (thread := _own_thread(backend, path, details.get("json"))):
                # simcord wants Manage Threads, but whoever made a thread may archive it.
                thread.thread_metadata.archived = True
                return serializers.channel_payload(backend, thread)
            return dispatch(backend, method, path, **details)

        def post_in_thread(context, channel_id, **details):
            return post(context, int(context.params.get("thread_id", channel_id)), **details)

        with (
            patch.object(router, "dispatch", checked),
            patch.object(webhook_routes, "bot_message", post_in_thread),
            discord_events.without_simcords_permission_check(),
        ):
            yield self

    def _check(self, backend, method, parts, body):
        if not isinstance(body, dict):
            return
        match method, *parts:
            case _, "channels", channel_id, *_:
                self._require_access(backend, backend.channels.get(int(channel_id)), body)
            case "POST", "guilds", guild_id, "scheduled-events":
                discord_events.check_create(backend, int(guild_id), body)
            case "PATCH" | "DELETE", "guilds", guild_id, "scheduled-events", event_id:
                discord_events.check_change(backend, int(guild_id), int(event_id))
            case "POST", "webhooks", _, token if token in backend.interaction_tokens:
                if backend.interaction_by_token(token).loading:
                    self.faults.append("A follow-up completed a deferred reply: deprecated.")
            case "POST", "interactions", *_ if body["type"] == CallbackType.MODAL:
                if (modal_id := body["data"]["custom_id"]) in self._modal_ids:
                    self.faults.append(f"A phone would show the old contents of {modal_id}.")
                self._modal_ids.add(modal_id)
                return
        for item in walk_components((body.get("data") or body).get("components") or []):
            if item["type"] == MEDIA_GALLERY and method == "PATCH" and self.refuses_picture_edits:
                raise BackendError(400, 50035, "Invalid Form Body")
            for when in _COUNTDOWN.findall(item.get("content", "")):
                if 0 < int(when) - backend.clock.now().timestamp() < _SHORTEST_READABLE:
                    self.faults.append(f"A phone would not count down: {item['content']}")

    def _require_access(self, backend, channel, body):
        if channel is None or channel.guild_id is None:
            return
        is_private = channel.type == ChannelType.PRIVATE_THREAD
        is_outside = is_private and backend.bot_user.id not in channel.thread_members
        if is_outside or channel.guild_id in self.servers_without_the_bot:
            raise BackendError(403, 50001, "Missing Access")
        if body.get("attachments"):
            backend.require_permissions(
                channel.guild_id, backend.bot_user.id, channel.id, "attach_files"
            )


def _own_thread(backend, path, body):
    """The bot's own thread, if this request only archives it."""
    if body == {"archived": True}:
        thread = backend.get_thread(int(path.rpartition("/")[2]))
        return thread if thread.owner_id == backend.bot_user.id else None
    return None
