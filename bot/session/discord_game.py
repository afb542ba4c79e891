"""What a game supplies in order to be played on Discord."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, ClassVar, Generic, NamedTuple

from bot.controls import Choices
from bot.delivery.pings import TurnPing
from bot.delivery.secrets import Surface
from bot.delivery.talk import TalkLine
from bot.layout import Page, Screen
from bot.server import Server
from bot.session.awards import Award, Feat, Timeline
from bot.session.context import MatchContext
from games.core import Event, Game, OptionsT, Refused, ViewT
from games.seats import Person, Seat, bots_in
from translations import Text, tr


class Setting(NamedTuple):
    """One field of a game's options, as the lobby offers it."""

    key: str
    label: Text
    choices: Choices
    mixes: bool = False
    """Several can be chosen at once."""
    shown_if_usual: bool = True
    """If False, the lobby's summary names it only once it has been changed."""


class GameMode(NamedTuple):
    """A way to play a game that a game night offers."""

    key: str
    """Unique among all games."""
    title: Text
    about: Text
    options: Mapping[str, object] = {}
    is_aloud: bool = False
    """It is played in a call."""


class ChatMessage(NamedTuple):
    """What a player has typed in a match's channel or thread."""

    author: Person
    text: str
    is_addressed: bool
    """It mentions the bot or replies to it, so a refusal deserves an answer."""
    replied_to: str = ""
    """The name of the AI player whose message it replies to."""


class DiscordGame(ABC, Generic[ViewT, OptionsT]):
    """One game's screens, lobby settings and deal. Screens are drawn from views, never state."""

    game: Game[Any, ViewT, OptionsT]
    command: ClassVar[str]
    """The slash command that plays it."""
    guide: ClassVar[str | Text]
    """How to play, for `/help`."""
    settings: ClassVar[Sequence[Setting]] = ()
    modes: ClassVar[Sequence[GameMode]] = ()
    awards: ClassVar[Sequence[Award]] = ()
    """What it adds to the end of a game night, the most notable first."""
    pack_kind: ClassVar[str] = ""
    """Which of a server's packs it deals from, if its options have a `pack`."""
    talks_in_thread: ClassVar[bool] = True
    """Whether bots talk in a thread. If not, their words are play, and go in the channel."""
    overhears: ClassVar[bool] = False
    """`hear` also gets players' ordinary messages, where Discord lets the bot read them."""
    secret_button: ClassVar[str | Text] = ""
    """The label of the button that shows a seat's secret."""

    @abstractmethod
    async def start(self, context: MatchContext[ViewT, OptionsT]) -> None:
        """Deal, and hand the setup to `context.begin`."""

    @abstractmethod
    def board(self, context: MatchContext[ViewT, OptionsT], view: ViewT) -> Screen: ...

    @abstractmethod
    def ping(self, view: ViewT) -> TurnPing: ...

    @abstractmethod
    async def ending(
        self, context: MatchContext[ViewT, OptionsT], view: ViewT, *, pictures: bool
    ) -> Sequence[Page]: ...

    @abstractmethod
    def narrate(self, event: Event) -> TalkLine | None: ...

    def feats(self, view: ViewT, timeline: Timeline) -> Iterable[Feat]:
        """What counts towards `awards`, from a finished match's public view and its events."""
        return ()

    def with_defaults(self, options: OptionsT, server: Server) -> OptionsT:
        """The server's settings fill in what `options` leaves at its default."""
        usual = {
            "level": server.settings.level,
            "timer": server.settings.timer,
            "pack": server.default_pack(self.pack_kind),
        }
        unset = type(options).model_fields.keys() - options.model_fields_set
        return options.model_copy(update={key: usual[key] for key in usual.keys() & unset})

    def time_warnings(self, view: ViewT) -> Sequence[int]:
        """The seconds left, most first, at which the countdown in force is drawn again."""
        return ()

    def is_lost_without(self, view: ViewT, seats: Set[Seat]) -> bool:
        """Whether the countdown in force could only run out if these seats made no move."""
        return False

    def secret_version(self, context: MatchContext[ViewT, OptionsT], view: ViewT) -> object:
        """Something that changes when a seat's secret does; None for a seat that has none."""
        return None

    async def secret(
        self, context: MatchContext[ViewT, OptionsT], view: ViewT, surface: Surface
    ) -> Page:
        """The private screen of a seat that has a `secret_version`."""
        raise Refused(Text("This game has no secret to show you."))

    def secret_follows_board(self, view: ViewT) -> bool:
        """Whether a private reply is needed at a glance, and so comes down when the board does."""
        return False

    def needs_thread(self, context: MatchContext[ViewT, OptionsT]) -> bool:
        """Whether there is table talk to make a thread for, as of now."""
        chatty = self.talks_in_thread and context.server.settings.chatty
        return chatty and bool(bots_in(context.match.seating))

    def thread_name(self, context: MatchContext[ViewT, OptionsT]) -> str:
        """A name that tells this match's thread from the last one's."""
        return tr("{game} table talk #{number}", game=self.game.title, number=context.id)

    def how_to_talk(self, context: MatchContext[ViewT, OptionsT]) -> str:
        """What the thread says, once, when a player types there and Discord hides the text."""
        return ""

    def house_rules(self, context: MatchContext[ViewT, OptionsT]) -> Iterable[str]:
        """What the start command chose beside `settings`, in words for the lobby's summary."""
        return ()

    def language(self, context: MatchContext[ViewT, OptionsT]) -> str | None:
        """The language of the words in play or the packs chosen. None if there are no words."""
        return None

    def obstacle(self, context: MatchContext[ViewT, OptionsT]) -> str | None:
        """Why this lobby cannot start as it is."""
        return None

    def epilogue(self, view: ViewT) -> Iterable[TalkLine]:
        """What the bots may reveal once the match is over."""
        return ()

    async def prepare(self, context: MatchContext[ViewT, OptionsT]) -> None:
        """Load, off the event loop, whatever the rules of a lobby or a resumed match need."""
        return

    async def hear(self, context: MatchContext[ViewT, OptionsT], message: ChatMessage) -> None:
        """Act on a player's message."""
        return


AnyDiscordGame = DiscordGame[Any, Any]
