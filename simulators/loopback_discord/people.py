"""People in a channel, who play any game by reading its board as people would."""

import asyncio
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from random import Random

from simulators.loopback_discord import payloads

COMMAND, PRESS, SUBMIT = 2, 3, 5
UPDATED, MODAL = 7, 9
CLUES = ("animal", "weather", "kitchen", "journey", "melody", "danger", "nature", "metal")
_people = count(2000)


@dataclass
class Tally:
    """What the people at all tables have seen."""

    waits: list[float] = field(default_factory=list)
    unanswered: int = 0
    stale: int = 0
    finished: Counter = field(default_factory=Counter)
    moves: list = field(default_factory=list)
    """The match, phase and person of each acknowledged guess or choice."""


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))


def controls(message, verb):
    usable = (item for item in walk(message["components"]) if not item.get("disabled"))
    return [item for item in usable if f":{verb}:" in item.get("custom_id", "")]


def words_of(message):
    return "\n".join(item.get("content", "") for item in walk(message["components"]))


class Group:
    """Two of every three seats are people's: 4 of 6 in Codenames, 2 of 3 in Taboo."""

    def __init__(self, discord, channel_id, game, tally, pace=0.0, *, bots=True):
        self.bots = bots
        self.discord, self.channel_id, self.game = discord, channel_id, game
        self.tally, self.pace = tally, pace
        self.rng = Random(channel_id)
        self.people = [next(_people) for _ in range(4)]
        self._has_finished = False

    async def play_for_ever(self):
        while True:
            await asyncio.sleep(self.pace * self.rng.uniform(0.4, 1.6))
            await self.step()

    async def step(self):
        """Do the one thing that the channel calls for."""
        messages = self.discord.messages[self.channel_id]
        if self.find("rematch"):
            self.tally.finished[self.game] += 1
            messages.clear()
            self._has_finished = True
        elif board := self.find("seats"):
            await getattr(self, f"_{self.game}")(board)
        elif lobby := self.find("start"):
            await self._start(lobby)
        elif self._has_finished or not messages:
            # A bot that restarts as a match ends may post its last board again.
            self._has_finished = False
            await self.command(self.people[0], "start")

    def find(self, verb):
        messages = self.discord.messages[self.channel_id].values()
        return next((message for message in reversed(messages) if controls(message, verb)), None)

    def due(self, board):
        """The person whose move it is on a Codenames board."""
        return self._first_named(words_of(board).rpartition("## ")[2].split("\n")[1])

    async def command(self, person, name, **options):
        given = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        sub = {"name": name, "type": 1, "options": given}
        data = {"id": "1", "name": self.game, "type": 1, "options": [sub]}
        return await self._send(COMMAND, data, person)

    async def press(self, person, message, control, *values):
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        return await self._send(PRESS, data | {"values": values}, person, message)

    async def _send(self, kind, data, person, message=None):
        reply = await self.discord.interact(kind, data, person, self.channel_id, message)
        if reply is None:
            self.tally.unanswered += 1
        else:
            self.tally.waits.append(reply.seconds)
            self.tally.stale += "Too late" in (reply.data.get("content") or "")
        return reply

    async def _start(self, lobby):
        """Takes the next step towards a full table, then presses Start."""
        seated, joins = words_of(lobby), controls(lobby, "join")
        slot_numbers = {"codenames": [1, 0, 3, 3], "taboo": [0, 0], "redblue": [0]}[self.game]
        if self.game == "redblue" and self.channel_id % 3 == 0:
            slot_numbers = [0, 0]
        if not self.bots:
            slot_numbers = [1, 0, 2, 3]
        for person, slot_number in zip(self.people, slot_numbers, strict=False):
            if payloads.user(person)["username"] not in seated:
                return await self.press(person, lobby, joins[slot_number])
        (menu,) = controls(lobby, "bots")
        has_bot = any("remove" in option["value"] for option in menu["options"])
        if self.bots and self.game != "redblue" and not has_bot:
            return await self.press(self.people[0], lobby, menu, f"add {slot_numbers[0]}")
        return await self.press(self.people[0], lobby, controls(lobby, "start")[0])

    async def _codenames(self, board):
        person = self.due(board)
        if person is None:
            return
        if clue := controls(board, "clue"):
            await self._fill(person, board, clue[0], word=self.rng.choice(CLUES), number="2")
        elif (stop := controls(board, "pass")) and self.rng.random() < 0.3:
            await self.press(person, board, stop[0])
        else:
            words = controls(board, "tap")
            pointed = [word for word in words if word["style"] == 3]
            await self._move(person, board, (pointed or [self.rng.choice(words)])[0], bool(pointed))

    async def _taboo(self, board):
        cluer = self._first_named(words_of(board).partition("## ")[2].split("\n")[0])
        if begin := controls(board, "begin"):
            await self.press(cluer, board, begin[0])
        elif accept := controls(board, "accept"):
            await self.press(self.rng.choice(self.people[:2]), board, accept[0])
        elif controls(board, "guess"):
            person = self.rng.choice(self.people[:2])
            verb = "clue" if person == cluer and controls(board, "clue") else "guess"
            await self._fill(person, board, controls(board, verb)[0])

    async def _redblue(self, board):
        seated = self.people[: 2 if self.channel_id % 3 == 0 else 1]
        for person in seated:
            if choices := controls(board, "choose"):
                await self._move(person, board, self.rng.choice(choices), counts=True)

    async def _move(self, person, board, control, counts):
        reply = await self.press(person, board, control)
        if not (counts and reply and reply.kind == UPDATED):
            return
        # On a board that is a moment behind, a second tap can turn out to be only a point.
        if self.game != "codenames" or control["custom_id"] not in str(reply.data):
            self.tally.moves.append((*map(int, control["custom_id"].split(":")[1:3]), person))

    async def _fill(self, person, board, control, **answers):
        form = await self.press(person, board, control)
        if form and form.kind == MODAL:
            await asyncio.sleep(self.pace / 2)
            keys = [label["component"]["custom_id"] for label in form.data["components"]]
            typed = (
                {"custom_id": k, "value": answers.get(k, self.rng.choice(CLUES))} for k in keys
            )
            fields = [{"type": 18, "component": {"type": 4, **entry}} for entry in typed]
            data = {"custom_id": form.data["custom_id"], "components": fields}
            await self._send(SUBMIT, data, person, board)

    def _first_named(self, line):
        found = re.search(r"\bu(\d+)\b", line)
        return int(found[1]) if found else None
