"""From a voice connection's datagrams to the utterances of the people who may be heard."""

import math
from collections import defaultdict
from collections.abc import Iterator, Set

from bot.voice import clock
from bot.voice.audio import HEARD_RATE
from bot.voice.connection import VoiceConnection
from bot.voice.rtp import Packet, open_packet
from bot.voice.track import Track, Utterance

MAX_UNDECRYPTED = 150
"""This many failures in a row last longer than any change of the group's keys."""


class Receiver:
    """Decrypts the sound of the people whom it is told to listen to, and of nobody else."""

    def __init__(self, connection: VoiceConnection) -> None:
        self.longest = math.inf
        """An utterance of more seconds than this is dropped."""
        self._connection = connection
        self._tracks: defaultdict[int, Track] = defaultdict(Track)
        self._key = b""
        self._phase = 0
        # Each of these is by person, and holds only those who are listened to.
        self._silent_since: dict[int, float] = {}
        self._failures: dict[int, int] = {}
        connection.listen(self._feed)

    @property
    def cannot_decrypt(self) -> bool:
        """Whether decryption is failing as a whole, and not just for one person."""
        failures = self._failures.values()
        return 0 not in failures and any(count >= MAX_UNDECRYPTED for count in failures)

    def listen_to(self, people: Set[int], phase: int = 0) -> None:
        """Speech that is under way is dropped if the phase changes or its speaker is left out."""
        changed = people ^ self._silent_since.keys()
        for ssrc, track in self._tracks.items():
            if phase != self._phase or self._connection.speakers.get(ssrc) in changed:
                track.discard()
        self._phase = phase
        self._silent_since = {who: self._silent_since.get(who, clock.now()) for who in people}
        self._failures = {who: count for who, count in self._failures.items() if who in people}

    def silence(self, person_id: int) -> float:
        """For how long no sound has come from someone who is listened to."""
        now = clock.now()
        return now - self._silent_since.get(person_id, now)

    def is_talking(self, person_id: int) -> bool:
        """Whether someone is talking. If they are not listened to, any packet counts."""
        return any(track.is_talking for track in self._tracks_of(person_id))

    def take(self) -> list[tuple[int, Utterance]]:
        """The utterances that have ended, each with its speaker's id. Call it once a frame."""
        now, speakers = clock.now(), self._connection.speakers
        ended = [(ssrc, it) for ssrc, track in self._tracks.items() for it in track.take(now)]
        return [
            (speakers[ssrc], utterance)
            for ssrc, utterance in ended
            if ssrc in speakers and len(utterance.samples) <= self.longest * HEARD_RATE
        ]

    def cut(self, person_id: int, at: float) -> list[Utterance]:
        """What someone who has yet to pause had said by that time."""
        return [utterance for track in self._tracks_of(person_id) for utterance in track.cut(at)]

    def _tracks_of(self, person_id: int) -> Iterator[Track]:
        speakers = self._connection.speakers
        return (track for ssrc, track in self._tracks.items() if speakers.get(ssrc) == person_id)

    def _feed(self, data: bytes) -> None:
        if (key := bytes(self._connection.secret_key)) != self._key:
            self._key = key
            self._tracks.clear()
        packet = open_packet(data, key, clock.now())
        if packet is None:
            return
        track = self._tracks[packet.ssrc]
        person_id = self._connection.speakers.get(packet.ssrc)
        if person_id is None and packet.has_sound:
            self._add_unnamed(packet, track)
        elif person_id is None or person_id not in self._silent_since:
            track.skip(packet)
        elif not packet.has_sound:
            track.add(packet)
        elif frame := self._connection.decrypt(person_id, packet.frame):
            self._add(person_id, packet._replace(frame=frame), track)
        else:
            self._failures[person_id] = self._failures.get(person_id, 0) + 1

    def _add_unnamed(self, packet: Packet, track: Track) -> None:
        if found := self._connection.identify(packet, self._silent_since.keys()):
            person_id, frame = found
            self._add(person_id, packet._replace(frame=frame), track)
        else:
            track.skip(packet)

    def _add(self, person_id: int, packet: Packet, track: Track) -> None:
        self._silent_since[person_id], self._failures[person_id] = packet.arrived, 0
        track.add(packet)
