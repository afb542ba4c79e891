"""The `/taboo` commands."""

import asyncio
from collections.abc import Iterator, Sequence
from textwrap import wrap

import discord
from discord import app_commands, ui
from discord.app_commands import Choice

from bot.client import GameNight
from bot.controls import Page, person_of
from bot.delivery.talk import TalkLine
from bot.delivery.update_worker import UpdateWorker
from bot.server import MIX
from bot.session.game_cog import GameCog, TurnPing
from bot.session.lobby import Setting
from bot.session.match_session import MatchSession
from cogs.taboo import board, card, ending, presses, wording
from cogs.taboo.voice import channel_for
from cogs.taboo.workshop import Workshop
from games.core import Event, Refused
from games.seats import seat_of
from games.taboo.actions import MAX_CLUE, SKIP_WORDS, Clue, Guess, Skip
from games.taboo.cards import Card, Difficulty, categories, load_deck
from games.taboo.rules import TABOO
from games.taboo.setup import Deck, Mode, TabooOptions, deal, require_category
from games.taboo.view import Stage, TabooView
from games.wordforms import preload, squash
from storage.seen_words import SeenWords

_MODES = {Mode.PARTY: "Party: everyone races to guess", Mode.TEAMS: "Teams: red against blue"}


class TabooCog(GameCog, group_name="taboo", group_description="Play Taboo"):
    game = TABOO
    pack_kind = "taboo"
    talks_in_thread = False
    overhears = True
    settings = (
        Setting("seconds", "Turn", {str(n): f"{n} seconds" for n in (30, 45, 60, 90, 120)}),
        Setting("rounds", "Rounds", {str(n): str(n) for n in range(1, 6)}),
    )
    guide = (
        "Get the others to say the word on your card, against the clock, without using it or "
        "the five taboo words under it.\n"
        "### Giving clues\n"
        "Press **Start my turn**. Only you see the card. Say anything but a form or part of its "
        "words, and no “sounds like”. **Skip** a card that you can't do.\n"
        "### Guessing\n"
        "Wrong guesses are free. Type them, press **Guess**, or use `/taboo guess`.\n"
        "### Points\n"
        "**Party:** a right guess scores for the guesser and the cluer. A buzz costs the cluer 1.\n"
        "**Teams:** a right guess scores 1. A buzz or a skip gives the other team 1. They see the "
        "card, and can press **Buzz** on a person's clue.\n"
        "After each turn you can appeal a ruling.\n"
        "### Play\n"
        "`/taboo start`, then **Start**. Bots fill the open seats, so you can play alone. "
        "Add `voice` to play aloud in a voice channel. "
        "`/taboo card` makes a card for any word."
    )

    def __init__(self, bot: GameNight) -> None:
        super().__init__(bot, presses.HANDLERS)
        self._seen = SeenWords(bot.database)
        self._workshop = Workshop(self)

    @app_commands.command(name="start", description="Open a lobby for a match in this channel")
    @app_commands.describe(
        mode="Party, unless you choose teams",
        voice="Play aloud, in the voice channel that you are in",
        deck="The cards to play with",
        category="Deal these cards first",
        difficulty="Deal these cards first",
        free_skips="In teams, a skip gives the other team no point",
        reasons="Bots say why they make each guess",
    )
    @app_commands.choices(
        mode=[Choice(name=name, value=mode.value) for mode, name in _MODES.items()],
        category=[Choice(name=name.title(), value=name) for name in categories()],
        difficulty=[Choice(name=level.title(), value=level.value) for level in Difficulty],
    )
    async def start_command(
        self,
        interaction: discord.Interaction,
        mode: str = Mode.PARTY.value,
        voice: bool = False,
        deck: str | None = None,
        category: str | None = None,
        difficulty: str | None = None,
        free_skips: bool = False,
        reasons: bool = False,
    ) -> None:
        chosen = {"mode": mode, "category": category, "difficulty": difficulty}
        if deck:
            chosen["pack"] = await self.named_pack(interaction, deck)
        options = {**chosen, "free_skips": free_skips, "reasons": reasons, "voice": voice}
        where = channel_for(interaction) if voice else None
        await self.open_lobby(interaction, TabooOptions.model_validate(options), where)

    @start_command.autocomplete("deck")
    async def _decks(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self.offer_packs(interaction, typed)

    @app_commands.command(name="clue", description="Give a clue, on your turn")
    @app_commands.describe(text="A word or a sentence")
    async def clue_command(self, interaction: discord.Interaction, text: str) -> None:
        await presses.give_clue(presses.now(self.press(interaction)), text)

    @app_commands.command(name="guess", description="Guess the card")
    @app_commands.describe(word="One guess")
    async def guess_command(self, interaction: discord.Interaction, word: str) -> None:
        await presses.guess(presses.now(self.press(interaction)), word)

    @app_commands.command(name="skip", description="Skip your card")
    async def skip_command(self, interaction: discord.Interaction) -> None:
        await presses.skip(presses.now(self.press(interaction)))

    @app_commands.command(name="card", description="Make a card for any word, and try it out")
    @app_commands.describe(word="A word or a short phrase. Only you will see it.")
    async def card_command(self, interaction: discord.Interaction, word: str) -> None:
        await self._workshop.make(interaction, word)

    @app_commands.command(name="board", description="Bring the board down to the bottom")
    async def board_command(self, interaction: discord.Interaction) -> None:
        await self.fetch_board(interaction)

    @app_commands.command(name="stop", description="Stop this match, as its host or a moderator")
    async def stop_command(self, interaction: discord.Interaction) -> None:
        await self.stop_match(interaction)

    async def start(self, session: MatchSession) -> None:
        own = [
            Card.model_validate(entry) for entry in await session.server.own_entries(session.pack)
        ]
        deck = Deck(session.language, (*own, *_built_in(session)))
        seen = await self._seen.of(session.guild_id, _seen_key(session))
        setup = await asyncio.to_thread(deal, _options(session), self.bot.rng, seen, deck)
        await asyncio.to_thread(preload, setup.language)
        await self.begin(session, setup)
        self._note_cards_at_the_end(session)

    async def prepare(self, session: MatchSession) -> None:
        if session.match.started and not session.match.outcome:
            await asyncio.to_thread(preload, session.match.view().language)
            self._note_cards_at_the_end(session)

    def house_rules(self, session: MatchSession) -> Iterator[str]:
        options = _options(session)
        yield from (kind.title() for kind in (options.category, options.difficulty) if kind)
        if options.mode is Mode.TEAMS:
            yield "Free skips" if options.free_skips else "Skips cost a point"

    def obstacle(self, session: MatchSession) -> str | None:
        try:
            require_category(_options(session).category, _built_in(session))
        except Refused as refusal:
            return str(refusal)
        return None

    async def hear(self, session: MatchSession, message: discord.Message, text: str) -> None:
        """Whatever the cluer types is a clue, and whatever a guesser types is a guess."""
        match, person = session.match, person_of(message.author)
        view: TabooView = match.view(seat_of(match.seating, person.id))
        moves: list[Clue | Guess | Skip] = [Guess(text=text, echo=False)]
        if view.seat == view.cluer and squash(text) in SKIP_WORDS:
            moves = [Skip()]
        elif view.seat == view.cluer:
            # Everyone has read it, so the buzzer must hear all of it.
            moves = [Clue(text=part, echo=False) for part in wrap(text, MAX_CLUE)]
        try:
            for move in moves:
                await match.submit(person, move, view.phase)
        except Refused:
            # Table talk gets no answer. Someone who spoke to the bot during a turn does.
            if view.stage is Stage.CLUING and self.bot.user in message.mentions:
                raise

    def board(self, session: MatchSession, view: TabooView) -> ui.LayoutView:
        return board.render(session, view)

    def call(self, view: TabooView) -> TurnPing:
        return board.call(view)

    async def ending(
        self, session: MatchSession, view: TabooView, *, pictures: bool
    ) -> Sequence[Page]:
        return ending.render(session, view)

    def narrate(self, event: Event) -> TalkLine | None:
        return wording.narrate(event)

    def secret_version(self, view: TabooView) -> object:
        return card.version(view)

    def secret_follows_board(self, view: TabooView) -> bool:
        return view.card is not None

    async def secret(self, session: MatchSession, view: TabooView, *, pictures: bool) -> Page:
        return card.render(session, view)

    def _note_cards_at_the_end(self, session: MatchSession) -> None:
        """Far more cards are dealt than played, so only the end tells which have been seen."""

        async def note() -> None:
            view: TabooView = session.match.view()
            if not view.practice:
                targets = {play.card.target for play in view.plays}
                await self._seen.add(session.guild_id, _seen_key(session), targets)

        worker = UpdateWorker(note)
        session.match.watch(lambda _: worker.wake() if session.match.outcome else None)


def _options(session: MatchSession) -> TabooOptions:
    options = session.match.options
    assert isinstance(options, TabooOptions)
    return options


def _built_in(session: MatchSession) -> Sequence[Card]:
    return load_deck(session.language) if session.language in session.pack.split(MIX) else ()


def _seen_key(session: MatchSession) -> str:
    """Codenames has packs of the same names."""
    return MIX.join([TABOO.name, session.pack])
