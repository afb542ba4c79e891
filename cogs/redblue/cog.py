"""The `/redblue` commands."""

from collections.abc import Iterable, Sequence

import discord
from discord import app_commands, ui

from bot.client import GameNight
from bot.controls import EXPIRED, Page, Press
from bot.delivery.talk import TalkLine
from bot.session.game_cog import GameCog, TurnPing
from bot.session.lobby import Setting
from bot.session.match_session import MatchSession
from cogs.redblue import board, ending
from games.core import Event, Refused
from games.redblue.patterns import CLASSIC, PATTERNS, Colour, Grade
from games.redblue.rules import REDBLUE, Choose
from games.redblue.setup import FULL_GAME, SECRET, SHORT_GAME, RedBlueOptions, deal
from games.redblue.view import RedBlueView


class RedBlueCog(GameCog, group_name="redblue", group_description="Play Red/Blue"):
    game = REDBLUE
    settings = (
        Setting(
            "pattern",
            "Pattern",
            {
                SECRET: f"Secret: any of {len(PATTERNS)}",
                **{grade: f"Secret, {grade}: practice, not ranked" for grade in Grade},
                CLASSIC.name: "Classic: the same rule every time",
            },
        ),
        Setting("rounds", "Rounds", {str(size): str(size) for size in (FULL_GAME, SHORT_GAME)}),
    )
    guide = (
        "Two players look for a hidden pattern together, without a word to each other.\n"
        "### Each round\n"
        "You both press **Red** or **Blue**. Choices stay sealed until both are in.\n"
        "✅ **Correct:** one point for the two of you.\n"
        "❌ **Wrong pattern:** try something else.\n"
        "⏳ **Waiting:** round 1 never scores.\n"
        "### The pattern\n"
        "It looks at both players' colours in this round and up to three before. You may have "
        "to match, differ, take turns, follow or keep a rhythm. Win half of the possible points "
        "to crack it. The end reveals the rule.\n"
        "### Play\n"
        "`/redblue start`, then **Start**. A bot fills the open seat, and it doesn't know the "
        "pattern either. **Leave** first to watch two bots think aloud."
    )

    def __init__(self, bot: GameNight) -> None:
        super().__init__(bot, {"choose": _choose})

    @app_commands.command(name="start", description="Open a lobby for a game in this channel")
    async def start_command(self, interaction: discord.Interaction) -> None:
        await self.open_lobby(interaction, RedBlueOptions())

    @app_commands.command(name="board", description="Bring the game down to the bottom")
    async def board_command(self, interaction: discord.Interaction) -> None:
        await self.fetch_board(interaction)

    @app_commands.command(name="stop", description="Stop this game, as its host or a moderator")
    async def stop_command(self, interaction: discord.Interaction) -> None:
        await self.stop_match(interaction)

    async def start(self, session: MatchSession) -> None:
        options = session.match.options
        assert isinstance(options, RedBlueOptions)
        await self.begin(session, deal(options, self.bot.rng))

    def needs_thread(self, session: MatchSession) -> bool:
        """A person's bot has nothing to say until the end."""
        if not (session.match.started and super().needs_thread(session)):
            return False
        view: RedBlueView = session.match.view()
        return view.exhibition or bool(view.reasons)

    def board(self, session: MatchSession, view: RedBlueView) -> ui.LayoutView:
        return board.render(session, view)

    def call(self, view: RedBlueView) -> TurnPing:
        return board.call(view)

    async def ending(
        self, session: MatchSession, view: RedBlueView, *, pictures: bool
    ) -> Sequence[Page]:
        return await ending.render(session, view, pictures=pictures)

    def epilogue(self, view: RedBlueView) -> Iterable[TalkLine]:
        unheard = () if view.exhibition else ending.reasons(view)
        return [TalkLine(text, thread_only=True) for text in unheard]

    def narrate(self, event: Event) -> TalkLine | None:
        return board.narrate(event)


async def _choose(press: Press) -> None:
    if press.argument not in tuple(Colour):
        raise Refused(EXPIRED)
    if press.seat in press.session.match.view().ready:
        raise Refused("Your choice is sealed. Now it's up to your partner.")
    await press.session.play(press, Choose(colour=Colour(press.argument)), "Your choice is sealed.")
