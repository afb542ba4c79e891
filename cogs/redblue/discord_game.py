"""How Red/Blue is played on Discord."""

from collections.abc import Iterable, Sequence

from bot.delivery.pings import TurnPing
from bot.delivery.talk import TalkLine
from bot.layout import Page, Screen
from bot.session.discord_game import DiscordGame, Setting
from cogs.redblue import board, ending
from cogs.redblue.types import RedBlueContext
from games.core import Event
from games.redblue.patterns import CLASSIC, PATTERNS, Grade
from games.redblue.rules import REDBLUE
from games.redblue.setup import FULL_GAME, SECRET, SHORT_GAME, RedBlueOptions, deal
from games.redblue.view import RedBlueView


class DiscordRedBlue(DiscordGame[RedBlueView, RedBlueOptions]):
    """The screens, settings and deal of Red/Blue."""

    command = "redblue"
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
        "You both press **Red** or **Blue**. Choices stay hidden until both are in.\n"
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

    async def start(self, context: RedBlueContext) -> None:
        await context.begin(deal(context.match.options, context.rng))

    def needs_thread(self, context: RedBlueContext) -> bool:
        """Whether there are reasons to post. A person's bot gives none until the end."""
        if not (context.match.started and super().needs_thread(context)):
            return False
        view = context.match.view()
        return view.exhibition or bool(view.reasons)

    def board(self, context: RedBlueContext, view: RedBlueView) -> Screen:
        return board.render(context, view)

    def ping(self, view: RedBlueView) -> TurnPing:
        return board.ping(view)

    async def ending(
        self, context: RedBlueContext, view: RedBlueView, *, pictures: bool
    ) -> Sequence[Page]:
        return await ending.render(context, view, pictures=pictures)

    def epilogue(self, view: RedBlueView) -> Iterable[TalkLine]:
        unheard = () if view.exhibition else ending.reasons(view)
        return [TalkLine(text, thread_only=True) for text in unheard]

    def narrate(self, event: Event) -> TalkLine | None:
        return board.narrate(event)
