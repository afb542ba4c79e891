"""A voice connection that also receives. Every use of discord.py's internals is in here."""

import asyncio
import logging
import math
from collections.abc import AsyncIterator, Callable, Set
from contextlib import asynccontextmanager, suppress
from itertools import count
from typing import Any

import davey
import discord
from discord.channel import VocalGuildChannel
from discord.gateway import DiscordVoiceWebSocket
from discord.voice_state import SocketReader, VoiceConnectionState

from bot.voice import clock
from bot.voice.rtp import Packet

log = logging.getLogger(__name__)

CONNECT_SECONDS = 30
KEEPALIVE_SECONDS = 5


class CouldNotConnect(Exception):
    """The bot could not join a voice channel."""


class _ReconnectingState(VoiceConnectionState):
    """discord.py's connection state, with the faults of its reconnecting mended."""

    def _create_socket(self) -> None:
        # The old reader can wait 30 s on the closed socket, by when connecting has timed out.
        old, self._socket_reader = self._socket_reader, SocketReader(self, start_paused=False)
        for callback in list(old._callbacks):
            self._socket_reader.register(callback)
        old.stop()
        super()._create_socket()
        self._socket_reader.start()

    async def _connect(
        self, reconnect: bool, timeout: float, self_deaf: bool, self_mute: bool, resume: bool
    ) -> None:
        # A resume waits for a handshake that Discord does not repeat, so start afresh.
        if resume:
            await self.disconnect(cleanup=False)
        await super()._connect(reconnect, timeout, self_deaf, self_mute, resume=False)
        # A reconnect leaves this set, which makes a later channel move look like a disconnect.
        self._disconnected.clear()

    async def disconnect(self, **how: bool) -> None:
        # The runner could take our disconnect for one by Discord, and disconnect a second time.
        if self._runner and how.get("wait") and not self._inside_runner():
            # On Python 3.11, a cancellation is lost if a message arrives at the same moment.
            runner = self._runner
            while runner.cancel():
                await asyncio.wait([runner], timeout=0.05)
        await super().disconnect(**how)


class VoiceConnection(discord.VoiceClient):
    """The bot's connection to a voice channel, which receives sound as well as sending it."""

    supported_modes = ("aead_xchacha20_poly1305_rtpsize",)

    def __init__(self, client: discord.Client, channel: discord.abc.Connectable) -> None:
        self.speakers: dict[int, int] = {}
        """The user id behind each audio stream, by SSRC."""
        self._keepalives = count()
        self._kept_alive_at = -math.inf
        super().__init__(client, channel)

    def create_connection_state(self) -> VoiceConnectionState:
        return _ReconnectingState(self, hook=self._on_gateway_message)

    @property
    def is_ready(self) -> bool:
        """Whether sound can be sent. Before the group's keys arrive, nobody could decrypt it."""
        state = self._connection
        return self.is_connected() and (state.can_encrypt or not state.dave_protocol_version)

    @property
    def is_dead(self) -> bool:
        """Whether the bot was disconnected, or discord.py has silently given up reconnecting."""
        runner = self._connection._runner
        return self.guild.voice_client is not self or (runner is not None and runner.done())

    @property
    def is_deafened(self) -> bool:
        state = self._latest_channel.guild.me.voice
        return state is not None and (state.deaf or state.self_deaf)

    @property
    def is_muted(self) -> bool:
        state = self._latest_channel.guild.me.voice
        return state is not None and (state.mute or state.self_mute)

    @property
    def people(self) -> set[int]:
        """Who is in the channel. A member who is not in the cache is taken for a person."""
        channel = self._latest_channel
        return channel.voice_states.keys() - {it.id for it in channel.members if it.bot}

    def listen(self, on_datagram: Callable[[bytes], None]) -> None:
        """Call `on_datagram` on the event loop for as long as the connection lasts."""
        self._connection.add_socket_listener(
            lambda data: self.loop.call_soon_threadsafe(on_datagram, data)
        )

    def keep_alive(self) -> None:
        """Call it often. Discord stops sending sound to a bot that sends no UDP for a minute."""
        if self.is_connected() and clock.now() - self._kept_alive_at >= KEEPALIVE_SECONDS:
            self._kept_alive_at = clock.now()
            with suppress(OSError):  # The next one follows soon.
                self._connection.send_packet(next(self._keepalives).to_bytes(8, "little"))

    def decrypt(self, user_id: int, frame: bytes) -> bytes | None:
        """Undo the end-to-end encryption, or None when this person's keys do not fit."""
        state = self._connection
        if not state.dave_protocol_version:
            return frame
        with suppress(ValueError):
            if state.dave_session:
                return state.dave_session.decrypt(user_id, davey.MediaType.audio, frame)
        return None

    def identify(self, packet: Packet, people: Set[int]) -> tuple[int, bytes] | None:
        """Which of these people sent a packet of an unnamed stream, and its decrypted frame.

        Discord does not name the streams again for a bot that rejoins. Everyone encrypts with a
        key of their own, so the key that fits proves the sender, and other people stay unheard.
        """
        if self._connection.can_encrypt:
            for user_id in people - set(self.speakers.values()):
                frame = self.decrypt(user_id, packet.frame)
                # While the group changes protocol, davey passes unencrypted frames through.
                if frame and frame != packet.frame:
                    self.speakers[packet.ssrc] = user_id
                    return user_id, frame
        return None

    @property
    def _latest_channel(self) -> VocalGuildChannel:
        # A new gateway session makes new channel objects, and `channel` stays the old one.
        latest = self.client.get_channel(self.channel.id)
        return latest if isinstance(latest, VocalGuildChannel) else self.channel

    async def _on_gateway_message(self, _: DiscordVoiceWebSocket, message: dict[str, Any]) -> None:
        data = message["d"]
        match message["op"]:
            case DiscordVoiceWebSocket.READY:
                self.speakers.clear()
            case DiscordVoiceWebSocket.SPEAKING:
                self.speakers[data["ssrc"]] = int(data["user_id"])
            case DiscordVoiceWebSocket.CLIENT_CONNECT if data.get("audio_ssrc"):
                self.speakers[data["audio_ssrc"]] = int(data["user_id"])
            case DiscordVoiceWebSocket.CLIENT_DISCONNECT:
                gone = int(data["user_id"])
                self.speakers = {ssrc: who for ssrc, who in self.speakers.items() if who != gone}


@asynccontextmanager
async def joined(channel: discord.VoiceChannel) -> AsyncIterator[VoiceConnection]:
    """Be in a voice channel for the length of the block. Raises `CouldNotConnect`."""
    try:
        connection = await channel.connect(cls=VoiceConnection, timeout=CONNECT_SECONDS)
    except Exception as error:  # Timeouts, sockets and the gateway share no base class.
        log.warning("Could not join a voice channel: %r", error)
        raise CouldNotConnect from error
    try:
        yield connection
    finally:
        if channel.guild.voice_client is connection:
            await connection.disconnect(force=True)
