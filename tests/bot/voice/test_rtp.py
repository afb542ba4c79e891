import inspect

import discord
from discord.gateway import DiscordVoiceWebSocket
from discord.voice_state import SocketReader, VoiceConnectionState
from hypothesis import given
from hypothesis import strategies as st

from bot.voice.rtp import REORDER_SECONDS, Packet, Reorderer, open_packet
from simulators.loopback_voice import seal

KEY = bytes(range(32))


@given(st.binary(max_size=200), st.integers(0, 255), st.integers(0, 65535))
def test_a_frame_comes_out_without_extension_or_padding(frame, padding, sequence):
    assert open_packet(seal(KEY, 7, sequence, frame, padding), KEY, 0) == (7, sequence, frame, 0)


@given(st.binary(max_size=80), st.integers(0, 43))
def test_anything_else_is_dropped(junk, at):
    packet = seal(KEY, 7, 1, b"some opus")
    damaged = packet[:at] + bytes([packet[at] ^ 1]) + packet[at + 1 :]
    for data in (junk, b"\x9f\x78" + junk, packet[:at], damaged):
        assert open_packet(data, KEY, 0) is None


@given(
    st.permutations(range(1, 12)), st.sets(st.integers(1, 10), max_size=4), st.integers(0, 65535)
)
def test_packets_come_out_in_order_with_each_loss_marked(order, lost, first):
    reorderer, taken = Reorderer(), []
    for number in [0, *order, *order]:
        if number not in lost:
            reorderer.add(Packet(7, (first + number) % 65536, bytes([number]), 0))
            taken += reorderer.take(0)
    taken += reorderer.take(REORDER_SECONDS)
    assert [packet and packet.frame[0] for packet in taken] == [
        None if number in lost else number for number in range(12)
    ]


def test_the_internals_of_discord_py_are_where_the_line_expects_them():
    def parameters(function):
        return list(inspect.signature(function).parameters)[1:]

    state = VoiceConnectionState
    assert parameters(state.__init__) == ["voice_client", "hook"]
    assert parameters(state._connect) == [
        "reconnect",
        "timeout",
        "self_deaf",
        "self_mute",
        "resume",
    ]
    assert parameters(state.disconnect) == ["force", "cleanup", "wait"]
    assert parameters(state.add_socket_listener) == ["callback"]
    assert parameters(state._inside_runner) == parameters(state._create_socket) == []
    assert parameters(SocketReader.__init__) == ["state", "start_paused"]
    assert "_callbacks" in SocketReader.register.__code__.co_names
    assert isinstance(state.can_encrypt, property)
    fields = {"socket", "_socket_reader", "_runner", "dave_session", "dave_protocol_version"}
    assert fields | {"_disconnected"} <= set(state.__init__.__code__.co_names)
    uses = discord.VoiceClient.__init__.__code__.co_names
    assert {"create_connection_state", "_connection"} <= set(uses)
    assert "_hook" in DiscordVoiceWebSocket.received_message.__code__.co_names
