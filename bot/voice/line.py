"""A voice connection that also receives. Every use of discord.py's internals is in here."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import davey
import discord
from discord.gateway import DiscordVoiceWebSocket
from discord.voice_state import SocketReader, VoiceConnectionState


class _Connection(VoiceConnectionState):
    def _create_socket(self) -> None:
        # The old reader may wait on the last socket for 30 s, which is as long as we have.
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
        # Left set by a reconnect, it would make the next move look like being put out.
        self._disconnected.clear()

    async def disconnect(self, **how: Any) -> None:
        # Otherwise it may take our own hanging up for Discord's, and hang up a second time.
        if self._runner and how.get("wait") and not self._inside_runner():
            self._runner.cancel()
        await super().disconnect(**how)


class Line(discord.VoiceClient):
    supported_modes = ("aead_xchacha20_poly1305_rtpsize",)

    def __init__(self, client: discord.Client, channel: discord.abc.Connectable) -> None:
        self.speakers: dict[int, int] = {}
        """Whose each audio stream is, by SSRC."""
        super().__init__(client, channel)

    def create_connection_state(self) -> VoiceConnectionState:
        return _Connection(self, hook=self._on_gateway_message)

    @property
    def is_ready(self) -> bool:
        """Until the group's keys arrive, discord.py would send sound that nobody can decrypt."""
        state = self._connection
        return self.is_connected() and (state.can_encrypt or not state.dave_protocol_version)

    @property
    def is_dead(self) -> bool:
        """Put out, or past reconnecting: a network error ends discord.py's attempts silently."""
        runner = self._connection._runner
        return self.guild.voice_client is not self or (runner is not None and runner.done())

    def listen(self, on_datagram: Callable[[bytes], None]) -> None:
        """Call `on_datagram` on the event loop for as long as the line lasts."""
        self._connection.add_socket_listener(
            lambda data: self.loop.call_soon_threadsafe(on_datagram, data)
        )

    def unseal(self, user_id: int, frame: bytes) -> bytes | None:
        """Undo the end-to-end encryption, or None when the keys do not fit."""
        state = self._connection
        if not state.dave_protocol_version:
            return frame
        with suppress(ValueError):
            if state.dave_session:
                return state.dave_session.decrypt(user_id, davey.MediaType.audio, frame)
        return None

    async def _on_gateway_message(self, _: DiscordVoiceWebSocket, message: dict[str, Any]) -> None:
        data = message["d"]
        match message["op"]:
            case DiscordVoiceWebSocket.READY:
                self.speakers.clear()
            case DiscordVoiceWebSocket.SPEAKING:
                self.speakers[data["ssrc"]] = int(data["user_id"])
            case DiscordVoiceWebSocket.CLIENT_DISCONNECT:
                gone = int(data["user_id"])
                self.speakers = {ssrc: who for ssrc, who in self.speakers.items() if who != gone}
