"""Discord's voice gateway on 127.0.0.1, with real DAVE keys, for the real `VoiceClient`.

Each `Peer` is a person in the channel, who sends encrypted RTP and decrypts what the bot sends.
"""

import asyncio
import os
import struct
from contextlib import asynccontextmanager
from itertools import count
from time import perf_counter

import aiohttp
import davey
import numpy as np
from aiohttp import web
from nacl.secret import Aead
from opuslib_next import Decoder

from bot.voice import clock
from bot.voice.audio import FRAME_SECONDS, HEARD_RATE, from_pcm
from bot.voice.playback import opus_frames
from bot.voice.rtp import SILENCE, open_packet
from simulators.loopback_mls import ExternalSender, split_commit

BOT_SSRC = 1
ROUTE_SECONDS = 60
"""Sound stops reaching a bot that has sent no UDP for this long."""
BURST = 50
"""So many packets fit any socket's buffer."""
SPEAKING, CLIENT_CONNECT = 5, 12
APPEND = davey.ProposalsOperationType.append


async def until(condition, seconds=20):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.001)


def seal(key, ssrc, sequence, frame, padding=0):
    """A packet as Discord forwards it, with a header extension."""
    flags = 0x90 | (0x20 if padding else 0)
    header = struct.pack(">BBHIIHH", flags, 120, sequence % 65536, 0, ssrc, 0xBEDE, 1)
    body = b"\x10\xff\0\0" + frame + (bytes([padding]) * padding)
    nonce = os.urandom(4)
    return header + Aead(key).encrypt(body, header, nonce.ljust(24, b"\0")).ciphertext + nonce


class Peer:
    """One person's Discord client."""

    def __init__(self, gateway, user_id, ssrc):
        self.gateway, self.id, self.ssrc = gateway, user_id, ssrc
        self.session = None
        self.is_named = False
        self.heard = []
        """What the bot has sent: the time and the sound of each frame."""
        self._sequence = count(65_500)  # It soon wraps round.
        self._decoder = Decoder(HEARD_RATE, 1)

    def packets(self, frames, padding=0):
        """Each packet is encrypted when it is asked for, so with the keys that hold then."""
        for frame in frames:
            sealed = frame if frame == SILENCE else self.session.encrypt_opus(frame)
            yield seal(self.gateway.key, self.ssrc, next(self._sequence), sealed, padding)

    async def send(self, packets, pace=0):
        began = perf_counter()
        for number, packet in enumerate(packets, 1):
            self.gateway.forward(packet)
            await asyncio.sleep(max(0, began + number * pace - perf_counter()))
            if not pace and number % BURST == 0:
                await self.gateway.delivered()
        if not pace:
            await self.gateway.delivered()

    async def say(self, samples, *, pace=0, finish=True):
        """Send sound at once, or in real time with a `pace` of `FRAME_SECONDS`."""
        await self.send(self.packets([*opus_frames(samples), *[SILENCE] * 15 * finish]), pace)

    def hear(self, frame):
        plain = self.session.decrypt(self.gateway.bot_id, davey.MediaType.audio, frame)
        sound = from_pcm(self._decoder.decode(plain, int(HEARD_RATE * FRAME_SECONDS)))
        self.heard.append((perf_counter(), sound))

    @property
    def recording(self):
        return np.concatenate([np.zeros(0, np.float32), *(sound for _, sound in self.heard)])


class LoopbackVoiceGateway(asyncio.DatagramProtocol):
    """One channel's voice server. The first peer commits each change, unless `bots_commit_wins`."""

    def __init__(self, bot_id):
        self.bot_id = bot_id
        self.channel_id = 0
        self.peers = {}
        self.key = self.socket = self.udp = self.bot_address = self.in_flight = None
        self.is_keyed = self.bots_commit_wins = self.is_bot_deafened = False
        self._bot_sent_at = 0
        self.sessions = 0
        self.unreadable = 0
        """Frames from the bot that a peer could not decrypt."""
        self._sender = ExternalSender()
        self._numbers = count(2)
        self._ready = set()
        self._bots_commits = asyncio.Queue()

    async def join(self, user_id, *, opcode=SPEAKING):
        """`opcode` is how the bot is told whose the stream is. With None it never is."""
        peer = Peer(self, user_id, next(self._numbers))
        if self.is_keyed:
            session = self._session(peer)
            proposal = self._sender.add(self._leader, session.get_serialized_key_package())
            session.process_welcome(await self._change(proposal))
            peer.session = session
        self.peers[user_id] = peer
        peer.is_named = opcode is None
        if self.is_keyed:
            await self._name(peer, opcode)
        return peer

    def forward(self, packet):
        if not self.is_bot_deafened and clock.now() - self._bot_sent_at < ROUTE_SECONDS:
            self.udp.sendto(packet, self.bot_address)
            self.in_flight = packet

    async def delivered(self):
        """Wait until the bot has read all that was forwarded. `voice_night` reports that."""
        await until(lambda: self.in_flight is None)

    async def _name(self, peer, opcode=SPEAKING):
        """Discord names a stream once, and not again for a bot that rejoins."""
        if not peer.is_named:
            peer.is_named = True
            stream = {"ssrc": peer.ssrc, "speaking": 1}
            if opcode == CLIENT_CONNECT:
                stream = {"audio_ssrc": peer.ssrc, "video_ssrc": 0}
            await self._send(opcode, user_id=str(peer.id), **stream)

    async def leave(self, user_id):
        gone = self.peers.pop(user_id)
        self.is_keyed &= bool(self.peers)
        if self.is_keyed:
            await self._send(13, user_id=str(user_id))
            await self._change(self._sender.remove(self._leader, gone.session.own_leaf_index))

    async def drop(self, code):
        """Close the bot's connection with one of Discord's codes."""
        # `close` would hang up before the bot has answered, which it may read as code 1006.
        await self.socket._writer.close(code)

    def connection_made(self, transport):
        self.udp = transport

    def datagram_received(self, data, address):
        self._bot_sent_at = clock.now()
        if len(data) == 74 and data[:2] == b"\0\1":
            self.bot_address = address
            host = address[0].encode()
            self.udp.sendto(struct.pack(">HHI64sH", 2, 70, BOT_SSRC, host, address[1]), address)
        elif packet := open_packet(data, self.key, 0):
            for peer in self.peers.values():
                try:
                    if len(packet.frame) > len(SILENCE):
                        peer.hear(packet.frame)
                except ValueError:
                    self.unreadable += 1

    async def serve(self, request):
        socket = self.socket = web.WebSocketResponse()
        await socket.prepare(request)
        await self._send(8, heartbeat_interval=5000)
        async for message in socket:
            if message.type is aiohttp.WSMsgType.TEXT:
                await self._answer(**message.json())
            elif message.data[0] == 26:
                await self._form_group(message.data[1:])
            elif message.data[0] == 28:
                self._bots_commits.put_nowait(split_commit(message.data[1:]))
        if self.socket is socket:  # The bot has left, and not come back.
            self.is_keyed = False
        return socket

    async def _answer(self, op, d):
        match op:
            case 0:
                self.is_keyed, self.key = False, os.urandom(32)
                port = self.udp.get_extra_info("sockname")[1]
                modes = ["aead_aes256_gcm_rtpsize", "aead_xchacha20_poly1305_rtpsize"]
                await self._send(2, ssrc=BOT_SSRC, ip="127.0.0.1", port=port, modes=modes)
            case 1:
                mode = d["data"]["mode"]
                await self._send(4, mode=mode, secret_key=[*self.key], dave_protocol_version=1)
                await self._send_binary(25, self._sender.package)
            case 3:
                await self._send(6, t=d["t"])
            case 23:
                await self._send(22, transition_id=d["transition_id"])
                self._ready.add(d["transition_id"])

    async def _form_group(self, bots_package):
        if not self.peers:
            return
        first, *others = self.peers.values()
        for peer in self.peers.values():
            peer.session = None
        first.session = self._session(first)
        sessions = [self._session(peer) for peer in others]
        packages = [session.get_serialized_key_package() for session in sessions]
        _, welcome = self._commit(self._sender.add(self._leader, *packages, bots_package))
        for peer, session in zip(others, sessions, strict=True):
            session.process_welcome(welcome)
            peer.session = session
        for peer in self.peers.values():
            await self._name(peer)
        await self._send_binary(30, b"\0\0" + welcome)
        self.is_keyed, self.sessions = True, self.sessions + 1

    @property
    def _leader(self):
        return next(iter(self.peers.values())).session

    def _session(self, peer):
        session = davey.DaveSession(1, peer.id, self.channel_id)
        session.set_external_sender(self._sender.package)
        return session

    def _commit(self, proposal, winner=None):
        """Every member offers a commit and its welcome, and all take the same one."""
        members = [peer.session for peer in self.peers.values() if peer.session]
        offer, *_ = [session.process_proposals(APPEND, proposal) for session in members]
        commit, welcome = winner or (offer.commit, offer.welcome)
        for session in members:
            session.process_commit(commit)
        return commit, welcome

    async def _change(self, proposal):
        transition = next(self._numbers)
        await self._send_binary(27, b"\0" + proposal)
        bots = await asyncio.wait_for(self._bots_commits.get(), 20)
        commit, welcome = self._commit(proposal, bots if self.bots_commit_wins else None)
        await self._send_binary(29, struct.pack(">H", transition) + commit)
        await until(lambda: transition in self._ready)
        return welcome

    async def _send(self, op, **data):
        await self.socket.send_json({"op": op, "d": data})

    async def _send_binary(self, op, data):
        await self.socket.send_bytes(struct.pack(">HB", 0, op) + data)


@asynccontextmanager
async def voice_gateway(bot_id):
    """Yields the gateway, and what stands in for discord.py's `ws_connect`."""
    gateway, app = LoopbackVoiceGateway(bot_id), web.Application()
    app.router.add_get("/", gateway.serve)
    runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    loop = asyncio.get_running_loop()
    await loop.create_datagram_endpoint(lambda: gateway, local_addr=("127.0.0.1", 0))
    try:
        async with aiohttp.ClientSession() as session:

            async def connect(url, **options):
                return await session.ws_connect(f"http://127.0.0.1:{runner.addresses[0][1]}/")

            yield gateway, connect
    finally:
        gateway.udp.close()
        await runner.cleanup()
