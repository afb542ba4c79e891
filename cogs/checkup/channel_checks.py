"""Makes, in one channel, each kind of request that a match makes, and undoes it afterwards."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from io import BytesIO
from typing import Any

import discord
from PIL import Image

from bot.delivery.rate_limiter import RateLimiter
from bot.delivery.rest import Rest
from bot.delivery.update_worker import REQUEST_ERRORS, is_outage
from bot.delivery.webhooks import Webhooks
from bot.languages import for_everyone
from bot.layout import COLOUR, Page, picture, screen
from bot.permissions import require_posting
from bot.text import plain
from cogs.checkup.findings import CheckResult, Mark
from games.core import Refused
from translations import Text, tr

_NOTE = Text("Running a checkup. This message will delete itself.")
_AFTER_SENDING = Text("Edit, Picture, Picture edit, Thread, Webhook", context="a check's name")
_SEND_FIX = Text(
    "Give me **View Channel** and **Send Messages** here, and let AutoMod pass my messages."
)
_PICTURE_FIX = Text("Give me **Attach Files** here. Until then, keys and results come as text.")
_PICTURE_EDIT_FIX = Text("Discord refused it, so keys change to text. Please report this.")
_THREAD_FIX = Text(
    "Give me **Create Public Threads** and **Send Messages in Threads** here. Until then, the "
    "bots talk in the channel."
)
_WEBHOOK_FIX = Text(
    "Give me **Manage Webhooks** here, and keep the channel under 15 webhooks. Until then, the "
    "bots have no faces."
)
_DM_FIX = Text(
    "Allow direct messages in this server's **Privacy Settings**. Players who don't can press "
    "**Key** or **Card** instead."
)
_INTENT_FIX = Text(
    "I only see messages that mention me, so Taboo is played by buttons and mentions. Whoever "
    "runs me can switch on **Message Content Intent** on my application's Bot page, and restart me."
)


class ChannelChecks:
    """The checks of one `/checkup`. What they post is deleted when `cleanup` closes."""

    def __init__(
        self,
        interaction: discord.Interaction[Any],
        rate_limiter: RateLimiter,
        webhooks: Webhooks,
        cleanup: AsyncExitStack,
    ) -> None:
        self._interaction = interaction
        self._channel: Any = interaction.channel
        self._rest = Rest(interaction.client)
        self._rate_limiter = rate_limiter
        self._webhooks = webhooks
        self._cleanup = cleanup
        self._message_id = 0
        with for_everyone(interaction):
            self._note = str(_NOTE)
            self._thread_name = tr("Checkup")
            self._about_picture = tr("A test picture")

    async def run(self) -> AsyncIterator[CheckResult]:
        yield (
            sent := await self._try(Text("Send", context="a check's name"), self._send, _SEND_FIX)
        )
        if sent.mark is Mark.OK:
            async for finding in self._after_sending():
                yield finding
        else:
            yield CheckResult(_AFTER_SENDING, Mark.SKIPPED, Text("These need Send first."))
        yield await self._try(Text("DM", context="a check's name"), self._dm, _DM_FIX)
        if self._interaction.client.intents.message_content:
            yield CheckResult(Text("Typed messages", context="a check's name"))
        else:
            yield CheckResult(
                Text("Typed messages", context="a check's name"), Mark.LIMITED, _INTENT_FIX
            )
        if seconds := getattr(self._channel, "slowmode_delay", 0):
            fix = Text(
                "It is on, at {seconds} s. Turn it off here, or play Taboo with the buttons.",
                seconds=seconds,
            )
            yield CheckResult(
                Text("Slow mode", context="a check's name"), Mark.LIMITED, fix, f"{seconds}s"
            )
        else:
            yield CheckResult(Text("No slow mode", context="a check's name"))

    async def _after_sending(self) -> AsyncIterator[CheckResult]:
        yield await self._try(Text("Edit", context="a check's name"), self._edit, _SEND_FIX)
        yield (
            drawn := await self._try(
                Text("Picture", context="a check's name"), self._picture, _PICTURE_FIX
            )
        )
        if drawn.mark is Mark.OK:
            yield await self._try(
                Text("Picture edit", context="a check's name"),
                self._picture_edit,
                _PICTURE_EDIT_FIX,
            )
        else:
            yield CheckResult(
                Text("Picture edit", context="a check's name"),
                Mark.SKIPPED,
                Text("This needs Picture first."),
            )
        if isinstance(self._channel, discord.TextChannel):
            yield await self._try(
                Text("Thread", context="a check's name"), self._thread, _THREAD_FIX
            )
        else:
            yield CheckResult(
                Text("Thread", context="a check's name"),
                Mark.SKIPPED,
                Text("This kind of channel has none."),
            )
        yield await self._try(
            Text("Webhook", context="a check's name"), self._webhook, _WEBHOOK_FIX
        )

    async def _try(
        self, name: Text, check: Callable[[], Awaitable[None]], fix: Text
    ) -> CheckResult:
        await self._rate_limiter.acquire()
        try:
            await check()
        except Refused as refusal:
            return CheckResult(name, Mark.FAILED, plain(str(refusal)) or fix)
        except REQUEST_ERRORS as error:
            cause = type(error).__name__
            if isinstance(error, discord.HTTPException):
                cause = f"{error.status}/{error.code}"
            advice = (
                Text("Discord is having trouble. Try again later.") if is_outage(error) else fix
            )
            return CheckResult(name, Mark.FAILED, advice, cause)
        return CheckResult(name)

    async def _send(self) -> None:
        await require_posting(self._interaction)
        self._message_id = await self._post(self._channel.id, Page(screen(self._note)))

    async def _edit(self) -> None:
        await self._rest.edit(self._channel.id, self._message_id, Page(screen(f"-# {self._note}")))

    async def _picture(self) -> None:
        await self._post(self._channel.id, self._page_with_picture())

    async def _picture_edit(self) -> None:
        await self._rest.edit(self._channel.id, self._message_id, self._page_with_picture())

    async def _thread(self) -> None:
        anchor = self._channel.get_partial_message(self._message_id)
        thread = await anchor.create_thread(name=self._thread_name, auto_archive_duration=60)
        # Only Manage Threads can delete one, but whoever made it can always archive it.
        may_delete = self._interaction.app_permissions.manage_threads
        self._undo_later(thread.delete if may_delete else lambda: thread.edit(archived=True))
        await self._post(thread.id, Page(screen(self._note)))

    async def _webhook(self) -> None:
        """Check the channel's webhook. It is not deleted, since matches here use it."""
        in_thread = isinstance(self._channel, discord.Thread)
        parent = self._channel.parent if in_thread else self._channel
        if (webhook := await self._webhooks.of(parent)) is None:
            raise Refused
        try:
            thread = self._channel if in_thread else discord.utils.MISSING
            message = await webhook.send(self._note, thread=thread, silent=True, wait=True)
        except discord.NotFound:
            self._webhooks.forget(parent.id)
            raise
        self._undo_later(message.delete)

    async def _dm(self) -> None:
        await self._post(await self._rest.open_dm(self._interaction.user.id), Page(screen(_NOTE)))

    async def _post(self, channel_id: int, page: Page) -> int:
        message_id = await self._rest.send(channel_id, page)
        self._undo_later(lambda: self._rest.delete(channel_id, message_id))
        return message_id

    def _undo_later(self, undo: Callable[[], Awaitable[object]]) -> None:
        async def undo_if_possible() -> None:
            await self._rate_limiter.acquire()
            with suppress(*REQUEST_ERRORS):
                await undo()

        self._cleanup.push_async_callback(undo_if_possible)

    def _page_with_picture(self) -> Page:
        png = BytesIO()
        Image.new("RGB", (160, 40), f"#{COLOUR:06x}").save(png, "PNG")
        gallery, file = picture(png.getvalue(), "checkup.png", self._about_picture)
        return Page(screen(self._note, gallery), [file])
