"""The requests that play makes most often.

discord.py's usual methods build a whole `Message` from each reply, which costs as much CPU as the
rest of the request. Play needs at most the id, so these go one level lower.
"""

from collections.abc import Sequence, Set
from secrets import token_hex
from typing import Any, NamedTuple, Self

import discord
from discord.http import MultipartParameters, Route, handle_message_parameters
from discord.utils import MISSING
from discord.webhook.async_ import async_context

from bot.layout import Page, Screen

TOKEN_SECONDS = 14 * 60
"""Discord allows 15 minutes. The last one is kept for a final edit."""
_NO_MENTIONS = discord.AllowedMentions.none()


class Ping(NamedTuple):
    """A plain message that notifies these people, and nobody else."""

    text: str
    people: Sequence[int]
    quiet: Set[int] = frozenset()
    """Those of them who are named without being notified."""


class RolePing(NamedTuple):
    """A plain message that notifies this role, if there is one, and nobody else."""

    text: str
    role: discord.Role | None = None


class TokenMessage(NamedTuple):
    """A message that an interaction's token reaches, outside the global rate limit."""

    token: str
    expires_at: float
    followup_id: int | None = None
    """None for the reply itself, or for the pressed message if the reply was to edit it."""

    @classmethod
    def original(cls, interaction: discord.Interaction[Any]) -> Self:
        return cls(interaction.token, interaction.created_at.timestamp() + TOKEN_SECONDS)

    @property
    def seconds_left(self) -> float:
        return self.expires_at - discord.utils.utcnow().timestamp()


class Rest:
    """Sends, edits and deletes messages, with the bot's token or an interaction's."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def send(
        self,
        channel_id: int,
        message: Page | Ping | RolePing,
        nonce: str | None = None,
        *,
        silent: bool = False,
    ) -> int:
        """Post a message. Its nonce stops a second copy when discord.py retries after a 5xx."""
        flags = discord.MessageFlags(suppress_notifications=True) if silent else MISSING
        body = _body(message, nonce=nonce or token_hex(8), flags=flags)
        sent = await self._client.http.send_message(channel_id, params=body)
        return int(sent["id"])

    async def edit(self, channel_id: int, message_id: int, page: Page) -> None:
        await self._client.http.edit_message(channel_id, message_id, params=_body(page))

    async def remove_controls(self, channel_id: int, message_id: int) -> None:
        """Take the buttons and menus off a message, and leave its text and pictures."""
        message: Any = await self._client.http.get_message(channel_id, message_id)
        view = Screen(message["components"]).without_rows()
        body = handle_message_parameters(view=view, previous_allowed_mentions=_NO_MENTIONS)
        await self._client.http.edit_message(channel_id, message_id, params=body)

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self._client.http.delete_message(channel_id, message_id)

    async def open_dm(self, person_id: int) -> int:
        return int((await self._client.http.start_private_message(person_id))["id"])

    async def edit_pressed(self, interaction: discord.Interaction[Any], page: Page) -> None:
        """Reply to a press by editing the message that it was on. The page has no files."""
        kind = discord.InteractionResponseType.message_update
        body = MultipartParameters({"type": kind.value, "data": _body(page).payload}, None, None)
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        await self._request("POST", path, interaction.id, interaction.token, body)
        interaction.response._response_type = kind

    async def follow_up(
        self, after: TokenMessage, message: Page | Ping, *, private: bool = False
    ) -> TokenMessage:
        flags = discord.MessageFlags(ephemeral=True) if private else MISSING
        sent = await self._with_token("POST", "", after, _body(message, flags=flags))
        return after._replace(followup_id=int(sent["id"]))

    async def edit_with_token(self, message: TokenMessage, page: Page) -> None:
        await self._with_token("PATCH", _path(message), message, _body(page))

    async def delete_with_token(self, message: TokenMessage) -> None:
        nothing = MultipartParameters(None, None, None)
        await self._with_token("DELETE", _path(message), message, nothing)

    async def _with_token(
        self, method: str, path: str, message: TokenMessage, body: MultipartParameters
    ) -> Any:
        path = "/webhooks/{webhook_id}/{webhook_token}" + path
        application_id = self._client.application_id or 0
        return await self._request(method, path, application_id, message.token, body)

    async def _request(
        self, method: str, path: str, owner_id: int, token: str, body: MultipartParameters
    ) -> Any:
        return await async_context.get().request(
            Route(method, path, webhook_id=owner_id, webhook_token=token),
            discord.Webhook.partial(owner_id, token, client=self._client).session,
            payload=body.payload,
            multipart=body.multipart,
            files=body.files,
        )


def _path(message: TokenMessage) -> str:
    return f"/messages/{message.followup_id or '@original'}"


def _with_role(message: RolePing) -> dict[str, Any]:
    text, role = message
    if role is None:
        return {"content": text}
    if role.is_default():
        mention, allowed = "@everyone", discord.AllowedMentions(everyone=True)
    else:
        mention, allowed = role.mention, discord.AllowedMentions(roles=[role])
    return {"content": f"{mention} {text}", "allowed_mentions": allowed}


def _body(message: Page | Ping | RolePing, **details: Any) -> MultipartParameters:
    if isinstance(message, Ping):
        text = " ".join([*(f"<@{person_id}>" for person_id in message.people), message.text])
        notified = [discord.Object(id_) for id_ in message.people if id_ not in message.quiet]
        people = discord.AllowedMentions(users=notified)
        details |= {"content": text, "allowed_mentions": people}
    elif isinstance(message, RolePing):
        details |= _with_role(message)
    else:
        details |= {"view": message.view, "attachments": message.files}
    return handle_message_parameters(previous_allowed_mentions=_NO_MENTIONS, **details)
