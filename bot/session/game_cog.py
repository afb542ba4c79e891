"""What a game's cog supplies, and the commands that all games share."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import discord
from discord import ui
from discord.app_commands import Choice
from discord.ext import commands

from bot import choices
from bot.controls import Handler, Page, Press, person_of, reply_privately
from bot.delivery.talk import TalkLine
from bot.server import MIX
from bot.session import lobby, seats_panel, stopping
from bot.session.match_session import MatchSession
from games.core import AnyGame, Event, Options, Refused
from games.seats import Record, Seating, bots_in
from matches import seating

if TYPE_CHECKING:
    from bot.client import GameNight


class TurnPing(NamedTuple):
    """Whom to ping. A call that differs from the last is a new turn."""

    turn: Hashable
    people: Sequence[int] = ()
    text: str = ""


class GameCog(commands.GroupCog):
    """A cog parses, submits and renders. Its screens are drawn from views, never from state."""

    game: ClassVar[AnyGame]
    settings: ClassVar[Sequence[lobby.Setting]] = ()
    pack_kind: ClassVar[str | None] = None
    """Which of a server's packs it deals from, if its options have a `pack`."""
    talks_in_thread: ClassVar[bool] = True
    """Otherwise the bots' words are part of the game, and go in the channel."""
    overhears: ClassVar[bool] = False
    """`hear` also gets players' ordinary messages, where Discord lets the bot read them."""
    guide: ClassVar[str]
    """How to play, for `/help`."""

    def __init__(self, bot: "GameNight", handlers: Mapping[str, Handler]) -> None:
        self.bot = bot
        self.handlers = {**lobby.HANDLERS, **seats_panel.HANDLERS, **stopping.HANDLERS, **handlers}

    @property
    def command(self) -> str:
        """The slash command that plays this game: its own, unless it is a mode of another."""
        return self.game.name

    @abstractmethod
    async def start(self, session: MatchSession) -> None:
        """Deal, and hand the setup to `begin`."""

    @abstractmethod
    def board(self, session: MatchSession, view: Any) -> ui.LayoutView: ...

    @abstractmethod
    def call(self, view: Any) -> TurnPing: ...

    @abstractmethod
    async def ending(
        self, session: MatchSession, view: Any, *, pictures: bool
    ) -> Sequence[Page]: ...

    @abstractmethod
    def narrate(self, event: Event) -> TalkLine | None: ...

    def secret_version(self, view: Any) -> object:
        """Something that changes when a seat's DM should; None for a seat that gets no DM."""
        return None

    async def secret(self, session: MatchSession, view: Any, *, pictures: bool) -> Page:
        """The DM of a seat that has a `secret_version`."""
        raise Refused("This game has no secret to show you.")

    def secret_follows_board(self, view: Any) -> bool:
        """Whether a private reply is needed at a glance, and so comes down when the board does."""
        return False

    def needs_thread(self, session: MatchSession) -> bool:
        """Whether there is table talk to make a thread for, as of now."""
        chatty = self.talks_in_thread and session.server.settings.chatty
        return chatty and bool(bots_in(session.match.seating))

    def lobby(self, session: MatchSession) -> ui.LayoutView:
        return lobby.render(session)

    def house_rules(self, session: MatchSession) -> Iterable[str]:
        """For the lobby's summary: what the start command chose, beside `settings`."""
        return ()

    def obstacle(self, session: MatchSession) -> str | None:
        """Why this lobby cannot start as it is."""
        return None

    def epilogue(self, view: Any) -> Iterable[TalkLine]:
        """What the bots may reveal once the match is over."""
        return ()

    async def prepare(self, session: MatchSession) -> None:
        """Load, off the event loop, whatever the rules of a lobby or a resumed match need."""

    async def hear(self, session: MatchSession, message: discord.Message, text: str) -> None:
        """A chat message addressed to the bots."""

    async def begin(self, session: MatchSession, setup: Record) -> None:
        def final(seats: Seating) -> Seating:
            return seating.fill(
                seating.without_invited(seats), session.match.slots, session.new_bot
            )

        await session.match.start(setup, final)

    async def open_lobby(
        self,
        interaction: discord.Interaction[Any],
        options: Options,
        where: discord.VoiceChannel | None = None,
    ) -> None:
        """The server's settings fill in whatever `options` leaves at its default."""
        server = await self.bot.servers.get(interaction.guild_id)
        usual = {
            "level": server.settings.level,
            "timer": server.settings.timer,
            "pack": server.default_pack(self.pack_kind or ""),
        }
        unset = type(options).model_fields.keys() - options.model_fields_set
        options = options.model_copy(update={key: usual[key] for key in usual.keys() & unset})
        seats = seating.with_host({}, person_of(interaction.user), self.game.slots(options))
        await self.bot.registry.open(self, interaction, seats, options, where)

    async def offer_packs(
        self, interaction: discord.Interaction[Any], typed: str
    ) -> list[Choice[str]]:
        return choices.offer(typed, await self._pack_titles(interaction))

    async def named_pack(self, interaction: discord.Interaction[Any], typed: str) -> str:
        """One pack, or a mix such as "English + Ours"."""
        titles = await self._pack_titles(interaction)
        names = [typed] if choices.meant(typed, titles) else typed.split(MIX)
        return MIX.join(sorted({choices.pack_key(name, titles) for name in names}))

    async def fetch_board(self, interaction: discord.Interaction[Any]) -> None:
        session = self.press(interaction).session
        await reply_privately(interaction, f"Bringing it down in <#{session.channel.id}>.")
        session.fetch_board()

    async def stop_match(self, interaction: discord.Interaction[Any]) -> None:
        await stopping.stop(self.press(interaction))

    def press(self, interaction: discord.Interaction[Any]) -> Press:
        """A command, aimed at this game's match in the channel where it was typed."""
        session = self.bot.registry.at(interaction.channel)
        if session is None or session.cog.command != self.command:
            raise Refused(
                f"There is no {self.game.title} match here. Open one with /{self.command} start."
            )
        return Press(interaction, session)

    async def _pack_titles(self, interaction: discord.Interaction[Any]) -> dict[str, str]:
        server = await self.bot.servers.get(interaction.guild_id)
        return server.pack_titles(self.pack_kind or "")
