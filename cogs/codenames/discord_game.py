"""How Codenames is played on Discord."""

import asyncio
from collections.abc import Callable, Iterable, Sequence, Set
from contextlib import suppress
from random import Random
from typing import Any, ClassVar

from bot.controls import Choices, Explained
from bot.delivery.pings import TurnPing
from bot.delivery.secrets import Surface
from bot.delivery.talk import TalkLine
from bot.layout import Page, Screen
from bot.server import MIX
from bot.session.awards import Feat, Timeline
from bot.session.discord_game import ChatMessage, DiscordGame, GameMode, Setting
from bot.text import duration_text
from cogs.codenames import board, ending, key, wording
from cogs.codenames.awards import AWARDS, feats
from cogs.codenames.presenter import Presenter
from cogs.codenames.types import CodenamesContext
from games.codenames.actions import remark
from games.codenames.grid_game import GridGame
from games.codenames.rules import CODENAMES
from games.codenames.setup import (
    OPERATIVE,
    SPYMASTER,
    CodenamesOptions,
    CodenamesSetup,
    Timer,
    deal,
)
from games.codenames.view import CodenamesView
from games.core import Event, Refused
from games.packs import Pack, load_pack
from games.seats import bots_in, seat_of
from games.wordforms import preload
from storage.seen_words import SeenWords
from translations import Text, tr

TIMERS: Choices = {
    Timer.OFF: Text("Off", context="timer"),
    Timer.ADVISORY: Explained(
        Text("Relaxed", context="timer"), Text("Just a reminder", context="menu")
    ),
    Timer.ENFORCED: Explained(
        Text("Strict", context="timer"), Text("The turn ends on time", context="menu")
    ),
}
TIMER_LENGTHS = {
    str(seconds): duration_text(seconds) for seconds in (30, 60, 90, 120, 180, 300, 600)
}
BOT_PICKS = Setting(
    "bot_picks",
    Text("Bots' picks", context="form"),
    {
        "held": Explained(
            Text("Held", context="menu"), Text("Until you ask, point or stall", context="menu")
        ),
        "shown": Explained(Text("Shown", context="menu"), Text("With the clue", context="menu")),
    },
    shown_if_usual=False,
)
THREAD_NAME_WORDS = 3


class DiscordCodenames(DiscordGame[CodenamesView, CodenamesOptions]):
    """The board, key, recap and deal of Codenames, which Duet shares."""

    game: GridGame[Any] = CODENAMES
    command = "codenames"
    secret_button = Text("Key", context="button")
    settings: ClassVar[Sequence[Setting]] = (
        Setting("timer", Text("Timer", context="form"), TIMERS),
        Setting(
            "clue_seconds",
            Text("Time for a clue", context="form"),
            TIMER_LENGTHS,
            shown_if_usual=False,
        ),
        Setting(
            "guess_seconds",
            Text("Time for a guess", context="form"),
            TIMER_LENGTHS,
            shown_if_usual=False,
        ),
        BOT_PICKS,
    )
    pack_kind = "codenames"
    deal: ClassVar[Callable[[Any, Random, Set[str], Pack], CodenamesSetup]] = deal
    presenter: ClassVar[type[Presenter]] = Presenter
    modes: ClassVar[Sequence[GameMode]] = (
        GameMode(
            "codenames",
            Text("Codenames"),
            Text("Two teams race to find their agents"),
            {"mode": "teams"},
        ),
    )
    awards = AWARDS
    guide = Text(
        "Two teams race to find their agents among 25 words. Only the spymasters know "
        "which word is whose.\n"
        "### Spymaster: gives the clues\n"
        "The key shows whose each word is. It comes by DM, or press **Key**. "
        "Press **Clue** and give one word and a number: "
        "OCEAN 2 means two of your words go with ocean. No form or part of a word on the board.\n"
        "### Operative: guesses\n"
        "Tap a word to point, and again to guess. Guess at least once and at most the number "
        "plus one, then **Pass**. A clue of 0 or unlimited has no limit.\n"
        "### Cards\n"
        "🟥 🔵 **Your agent:** keep guessing.\n"
        "😐 **A bystander**, or their agent: your turn ends.\n"
        "💀 **The assassin:** you lose.\n"
        "A team wins when all its agents are found.\n"
        "### Play\n"
        "`/codenames start`, then **Start**. Bots fill the open seats, so you can play alone. "
        "Choose a `mode` for Duet, solo or the daily board. Bots on your team only advise."
    )

    def __init__(self, seen: SeenWords) -> None:
        self._seen = seen

    def language(self, context: CodenamesContext) -> str:
        if context.match.started:
            return context.match.view().language
        return context.server.language_of(self.pack_kind, context.match.options.pack)

    async def start(self, context: CodenamesContext) -> None:
        options, mix, language = (
            context.match.options,
            context.match.options.pack,
            self.language(context),
        )
        built_in = load_pack(language).words if language in mix.split(MIX) else ()
        pack = Pack(language, (*built_in, *await context.server.own_entries(mix)))
        async with context.server.lock:
            seen = await self._seen.of(context.guild_id, mix)
            setup = await asyncio.to_thread(type(self).deal, options, context.rng, seen, pack)
            await context.begin(setup)
            await self._seen.add(context.guild_id, mix, setup.key.keys())

    async def prepare(self, context: CodenamesContext) -> None:
        with suppress(Refused):  # A lobby's pack may be gone.
            await asyncio.to_thread(preload, self.language(context))

    async def hear(self, context: CodenamesContext, message: ChatMessage) -> None:
        match = context.match
        seat = seat_of(match.seating, message.author.id)
        if seat is None:
            return
        has_bots = any(bot.is_for(seat.team, OPERATIVE) for bot in bots_in(match.seating))
        if not has_bots:
            if message.is_addressed:
                raise Refused(tr("No bot guesses for your team, and the others may not help."))
        elif seat.role != OPERATIVE:
            raise Refused(tr("A spymaster may say nothing but the clue, so the bots won't listen."))
        elif seat not in match.due:
            raise Refused(tr("The bots listen while your team is guessing. Tell them then."))
        else:
            say = remark(message.text, echo=False, to=message.replied_to)
            await match.submit(message.author, say)

    def thread_name(self, context: CodenamesContext) -> str:
        if not context.match.started:
            return super().thread_name(context)
        words = ", ".join(context.match.view().words[:THREAD_NAME_WORDS]).upper()
        return tr("{game}: {words}…", game=self.game.title, words=words)

    def how_to_talk(self, context: CodenamesContext) -> str:
        me = context.destination.client.user
        return tr(
            "Discord hides what you type here from the bots. To talk to them while your team is "
            "guessing, mention {bot} in your message, or use the bots' buttons under the board.",
            bot=me.mention if me else "",
        )

    def board(self, context: CodenamesContext, view: CodenamesView) -> Screen:
        return board.render(context, self.presenter(view))

    def ping(self, view: CodenamesView) -> TurnPing:
        return board.ping(view)

    async def ending(
        self, context: CodenamesContext, view: CodenamesView, *, pictures: bool
    ) -> Sequence[Page]:
        return [Page(page) for page in ending.render(context, self.presenter(view))]

    def epilogue(self, view: CodenamesView) -> Iterable[TalkLine]:
        return ending.reasoning(view)

    def feats(self, view: CodenamesView, timeline: Timeline) -> Iterable[Feat]:
        return feats(timeline)

    def narrate(self, event: Event) -> TalkLine | None:
        return wording.narrate(event)

    def time_warnings(self, view: CodenamesView) -> Sequence[int]:
        return (60, 30)

    def secret_version(self, context: CodenamesContext, view: CodenamesView) -> object:
        is_spymaster = view.seat is not None and view.seat.role == SPYMASTER
        guesses = sum(len(turn.guesses) for turn in view.turns)
        return (guesses, len(view.covered), view.outcome) if is_spymaster else None

    async def secret(
        self, context: CodenamesContext, view: CodenamesView, surface: Surface
    ) -> Page:
        return await key.render_key(context, self.presenter(view), surface)
