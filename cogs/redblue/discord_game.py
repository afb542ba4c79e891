"""How Red/Blue is played on Discord."""

from collections.abc import Iterable, Sequence

from bot.controls import Explained
from bot.delivery.pings import TurnPing
from bot.delivery.talk import TalkLine
from bot.layout import Page, Screen
from bot.session.awards import Feat, Timeline
from bot.session.discord_game import DiscordGame, GameMode, Setting
from cogs.redblue import board, ending
from cogs.redblue.awards import AWARDS, feats
from cogs.redblue.types import RedBlueContext
from games.core import Event
from games.redblue.patterns import CLASSIC, PATTERNS, Grade
from games.redblue.rules import REDBLUE
from games.redblue.setup import FULL_GAME, SECRET, SHORT_GAME, EarlyEnd, RedBlueOptions, deal
from games.redblue.view import CRACKED_AFTER, RedBlueView
from storage.database import Database
from storage.leaderboard import RankedPlayers
from storage.results import moment
from translations import Text

_PRACTICE = Text("Practice, not ranked", context="menu")


class DiscordRedBlue(DiscordGame[RedBlueView, RedBlueOptions]):
    """The screens, settings and deal of Red/Blue."""

    command = "redblue"
    game = REDBLUE
    settings = (
        Setting(
            "pattern",
            Text("Pattern", context="form"),
            {
                SECRET: Explained(
                    Text("Secret", context="menu"),
                    Text("Any of {number}", context="menu", number=len(PATTERNS)),
                ),
                Grade.EASY: Explained(Text("Secret, easy", context="menu"), _PRACTICE),
                Grade.MEDIUM: Explained(Text("Secret, medium", context="menu"), _PRACTICE),
                Grade.HARD: Explained(Text("Secret, hard", context="menu"), _PRACTICE),
                CLASSIC.name: Explained(
                    Text("Classic", context="menu"),
                    Text("The same rule every time", context="menu"),
                ),
            },
        ),
        Setting(
            "rounds",
            Text("Rounds", context="form"),
            {str(size): str(size) for size in (FULL_GAME, SHORT_GAME)},
        ),
    )
    modes = (GameMode("redblue", Text("Red/Blue"), Text("Two players look for a hidden pattern")),)
    awards = AWARDS
    guide = Text(
        "Two players look for a hidden pattern together, without a word to each other.\n"
        "### Each round\n"
        "You both press **Red** or **Blue**. Choices stay hidden until both are in.\n"
        "✅ **Correct:** one point for the two of you.\n"
        "❌ **Wrong pattern:** try something else.\n"
        "⏳ **Waiting:** round 1 never scores.\n"
        "### The pattern\n"
        "It looks at both players' colours in this round and up to three before. You may have "
        "to match, differ, take turns, follow or keep a rhythm. Half of the possible points is "
        "a win. Score {run} in a row, and all the rounds left are yours. The end "
        "reveals the rule.\n"
        "### Play\n"
        "`/redblue start`, then **Start**. A bot fills the open seat, and it doesn't know the "
        "pattern either. **Leave** first to watch two bots think aloud.",
        run=CRACKED_AFTER,
    )

    def __init__(self, database: Database) -> None:
        self._database = database

    async def start(self, context: RedBlueContext) -> None:
        early_end, record = EarlyEnd.CRACKED_OR_SETTLED, None
        if ranked := context.match.leaderboard:
            now = await moment(self._database, context.guild_id, context.clock.now())
            players = RankedPlayers(self._database, context.guild_id, ranked.key, now)
            early_end, record = EarlyEnd.CRACKED, await players.highest_score()
        await context.begin(deal(context.match.options, context.rng, early_end, record))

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

    def feats(self, view: RedBlueView, timeline: Timeline) -> Iterable[Feat]:
        return feats(timeline)

    def narrate(self, event: Event) -> TalkLine | None:
        return board.narrate(event)
