"""A match in its channel, as its screens see it."""

from dataclasses import dataclass, field
from math import ceil
from random import Random
from typing import Any, Generic

import discord

from bot.controls import Control
from bot.delivery.destination import Destination
from bot.layout import Component
from bot.server import Server
from bot.settings import Settings
from games.core import OptionsT_co, Refused, ViewT_co
from games.seats import LOCAL, Bot, Person, Record, Seating, seat_of
from matches import seating
from matches.clock import Clock
from matches.match import Match
from players.personas import new_bot
from translations import Text, tr

_CLOCK_STEP = 5


@dataclass(eq=False, repr=False)
class MatchContext(Generic[ViewT_co, OptionsT_co]):
    """A match with its server, channel and host. It can be read and changed, and posts nothing."""

    id: int
    guild_id: int
    host_id: int
    match: Match[ViewT_co, OptionsT_co]
    server: Server
    destination: Destination
    settings: Settings
    rng: Random
    clock: Clock
    time_warning: int | None = field(default=None, init=False)
    """The latest warning that the countdown in force has given, in seconds left."""

    @property
    def channel(self) -> discord.PartialMessageable:
        return self.destination.channel

    @property
    def thread_id(self) -> int | None:
        return self.destination.posted.ids.get("thread")

    @property
    def link(self) -> str:
        ids = self.destination.posted.ids
        message_id = ids.get("board") or ids.get("lobby")
        return f"https://discord.com/channels/{self.guild_id}/{self.channel.id}/{message_id}"

    @property
    def reads_chat(self) -> bool:
        """Whether Discord lets the bot read messages that do not mention it."""
        return self.destination.client.intents.message_content

    @property
    def slow_mode(self) -> int:
        """The seconds that people must leave between messages here."""
        return getattr(self.destination.cached_channel, "slowmode_delay", 0)

    @property
    def seconds_left(self) -> int:
        """The seconds left on the countdown, rounded up to a figure that reads well."""
        left = (self.match.deadline or 0) - self.clock.now()
        # A timer can fire a moment early, which must not turn 30 into 35.
        return max(1, ceil((left - 0.5) / _CLOCK_STEP)) * _CLOCK_STEP

    def control(self, verb: str, argument: object = "") -> Control:
        return Control(self.id, self.match.phase, verb, str(argument))

    def menu_button(self) -> Component:
        """A board's one button for everything that is not a move."""
        return self.control("seats").button(tr("Menu", context="button"))

    def new_bot(self, seats: Seating, team: str, model: str | None = None) -> Bot:
        model = model or self.match.options.model
        is_barred = model in self.server.settings.barred_models
        return new_bot(seats, self.rng, LOCAL if is_barred else model, team)

    def is_in_charge(self, interaction: discord.Interaction[Any]) -> bool:
        """Whether an interaction comes from the host, or from a moderator of this channel."""
        return interaction.user.id == self.host_id or interaction.permissions.manage_messages

    def require_player(self, interaction: discord.Interaction[Any]) -> None:
        if not (seat_of(self.match.seating, interaction.user.id) or self.is_in_charge(interaction)):
            raise Refused(Text("Take a seat first."))

    async def reseat(self, change: seating.Change) -> None:
        """Change seats. Once play has begun, a bot takes any seat that this leaves short."""
        await self.match.reseat(self._filling_gaps(change))

    def check_reseat(self, change: seating.Change) -> None:
        self.match.check_reseat(self._filling_gaps(change))

    async def bar(self, person: Person) -> None:
        """Unseat a person, who cannot then sit down again."""
        unseat = self._filling_gaps(lambda seats: seating.without(seats, [person.id]))
        await self.match.bar(person, unseat)

    async def accept_invitation(self, person: Person) -> None:
        """Take up the person's seat in a rematch, if one is being kept for them."""
        if not self.match.started and seating.is_unconfirmed(self.match.seating, person.id):
            await self.reseat(lambda seats: seating.accept(seats, person))

    async def begin(self, setup: Record) -> None:
        """Start play without those who never took up their invitation, and with bots as needed."""

        def final(seats: Seating) -> Seating:
            return seating.fill(seating.without_invited(seats), self.match.slots, self.new_bot)

        await self.match.start(setup, final)

    def _filling_gaps(self, change: seating.Change) -> seating.Change:
        def with_gaps_filled(seats: Seating) -> Seating:
            slots = self.match.slots if self.match.started else ()
            return seating.fill(change(seats), slots, self.new_bot)

        return with_gaps_filled
