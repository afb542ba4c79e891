"""How Taboo is played on Discord."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence, Set
from textwrap import wrap

from bot.delivery.pings import TurnPing
from bot.delivery.secrets import Surface
from bot.delivery.talk import TalkLine
from bot.delivery.update_worker import UpdateWorker
from bot.layout import Page, Screen
from bot.server import MIX
from bot.session.awards import Feat, Timeline
from bot.session.discord_game import ChatMessage, DiscordGame, GameMode, Setting
from cogs.taboo import board, card, ending, wording
from cogs.taboo.awards import AWARDS, feats
from cogs.taboo.card_kinds import kind_name
from cogs.taboo.types import TabooContext
from games.core import Event, Refused
from games.seats import Bot, Seat, seat_of
from games.taboo.actions import MAX_CLUE, Clue, Guess, Skip
from games.taboo.cards import Card, load_deck
from games.taboo.chatter import is_skip
from games.taboo.rules import TABOO
from games.taboo.setup import Deck, Mode, TabooOptions, deal
from games.taboo.view import Stage, TabooView
from games.wordforms import preload
from storage.seen_words import SeenWords
from translations import Text, tr


class DiscordTaboo(DiscordGame[TabooView, TabooOptions]):
    """The screens, settings and deal of Taboo."""

    command = "taboo"
    secret_button = Text("Card", context="button")
    game = TABOO
    pack_kind = "taboo"
    talks_in_thread = False
    overhears = True
    settings = (
        Setting(
            "seconds",
            Text("Turn length", context="form"),
            {
                str(n): Text("{count} second", "{count} seconds", count=n)
                for n in (30, 45, 60, 90, 120)
            },
        ),
        Setting("rounds", Text("Rounds", context="form"), {str(n): str(n) for n in range(1, 6)}),
    )
    modes = (
        GameMode(
            "taboo",
            Text("Taboo"),
            Text("Everyone races to guess"),
            {"mode": Mode.PARTY, "voice": False},
        ),
        GameMode(
            "taboo_teams",
            Text("Taboo teams"),
            Text("Red against blue"),
            {"mode": Mode.TEAMS, "voice": False},
        ),
        GameMode(
            "taboo_aloud",
            Text("Taboo aloud"),
            Text("Everyone races to guess, in the call"),
            {"mode": Mode.PARTY, "voice": True},
            is_aloud=True,
        ),
        GameMode(
            "taboo_teams_aloud",
            Text("Taboo teams aloud"),
            Text("Red against blue, in the call"),
            {"mode": Mode.TEAMS, "voice": True},
            is_aloud=True,
        ),
    )
    awards = AWARDS
    guide = Text(
        "Get the others to say the word on your card, against the clock, without using it or "
        "the five taboo words under it.\n"
        "### Giving clues\n"
        "Press **Start my turn**. Only you see the card. Say anything but a form or part of its "
        "words, and no “sounds like”. **Skip** a card that you can't do.\n"
        "### Guessing\n"
        "Wrong guesses are free. Type them, press **Guess**, or use `/taboo guess`. "
        "Stuck on a bot's clue? Press **Next clue**, or just ask.\n"
        "### Points\n"
        "**Party:** a right guess scores for the guesser and the clue-giver. "
        "Saying a taboo word is a buzz, and costs 1.\n"
        "**Teams:** a right guess scores 1. A buzz or a skip gives the other team 1. They see the "
        "card, and can press **Buzz** on a person's clue.\n"
        "After each turn you can appeal a ruling.\n"
        "### Play\n"
        "`/taboo start`, then **Start**. Bots fill the open seats, so you can play alone. "
        "Add `voice` to play aloud in a voice channel. "
        "`/taboo card` makes a card for any word."
    )

    def __init__(self, seen: SeenWords) -> None:
        self._seen = seen

    def language(self, context: TabooContext) -> str:
        if context.match.started:
            return context.match.view().language
        return context.server.language_of(self.pack_kind, context.match.options.pack)

    async def start(self, context: TabooContext) -> None:
        own = [
            Card.model_validate(entry)
            for entry in await context.server.own_entries(context.match.options.pack)
        ]
        deck = Deck(self.language(context), (*own, *self._built_in(context)))
        seen = await self._seen.of(context.guild_id, _seen_key(context))
        setup = await asyncio.to_thread(deal, context.match.options, context.rng, seen, deck)
        await asyncio.to_thread(preload, setup.language)
        targets = {_clues_key(context, card): card.target for card in setup.cards}
        clues = await self._seen.of_each(context.guild_id, targets)
        heard = {targets[key]: clues[key] for key in clues}
        await context.begin(setup.model_copy(update={"heard": heard}))
        self._note_cards_at_the_end(context)

    async def prepare(self, context: TabooContext) -> None:
        if context.match.started and not context.match.outcome:
            await asyncio.to_thread(preload, context.match.view().language)
            self._note_cards_at_the_end(context)

    def house_rules(self, context: TabooContext) -> Iterator[str]:
        options = context.match.options
        yield from (kind_name(kind) for kind in (options.category, options.difficulty) if kind)
        if options.mode is Mode.TEAMS:
            yield tr("Free skips") if options.free_skips else tr("Skips cost a point")

    def obstacle(self, context: TabooContext) -> str | None:
        wanted = context.match.options.category
        offered = {card.category for card in self._built_in(context)}
        if not wanted or wanted in offered:
            return None
        lack = tr("That deck has no cards in the category {name}.", name=kind_name(wanted))
        if not offered:
            return f"{lack} " + tr("It has no categories.")
        return f"{lack} " + tr("It has: {names}.", names=", ".join(sorted(map(kind_name, offered))))

    async def hear(self, context: TabooContext, message: ChatMessage) -> None:
        """Whatever the cluer types is a clue, and whatever a guesser types is a guess."""
        match, person, text = context.match, message.author, message.text
        view = match.view(seat_of(match.seating, person.id))
        moves: list[Clue | Guess | Skip] = [Guess(text=text, echo=False)]
        if view.seat == view.cluer and is_skip(text, view.language):
            moves = [Skip()]
        elif view.seat == view.cluer:
            # Everyone has read it, so the buzzer must hear all of it.
            moves = [Clue(text=part, echo=False) for part in wrap(text, MAX_CLUE)]
        try:
            for move in moves:
                await match.submit(person, move, view.phase)
        except Refused:
            # Table talk gets no answer. Someone who spoke to the bot during a turn does.
            if view.stage is Stage.CLUING and message.is_addressed:
                raise

    def board(self, context: TabooContext, view: TabooView) -> Screen:
        return board.render(context, view)

    def ping(self, view: TabooView) -> TurnPing:
        return board.ping(view)

    async def ending(
        self, context: TabooContext, view: TabooView, *, pictures: bool
    ) -> Sequence[Page]:
        return ending.render(context, view)

    def feats(self, view: TabooView, timeline: Timeline) -> Iterable[Feat]:
        return feats(view, timeline)

    def narrate(self, event: Event) -> TalkLine | None:
        return wording.narrate(event)

    def time_warnings(self, view: TabooView) -> Sequence[int]:
        return (30, 10) if view.stage is Stage.CLUING else ()

    def is_lost_without(self, view: TabooView, seats: Set[Seat]) -> bool:
        return view.stage is Stage.CLUING and (view.cluer in seats or {*view.guessers} <= seats)

    def secret_version(self, context: TabooContext, view: TabooView) -> object:
        return card.version(context, view)

    def secret_follows_board(self, view: TabooView) -> bool:
        return view.card is not None and not view.is_quick

    async def secret(self, context: TabooContext, view: TabooView, surface: Surface) -> Page:
        return card.render(context, view, surface)

    def _built_in(self, context: TabooContext) -> Sequence[Card]:
        language = self.language(context)
        return load_deck(language) if language in context.match.options.pack.split(MIX) else ()

    def _note_cards_at_the_end(self, context: TabooContext) -> None:
        """Record the cards that were played once the match ends, since far more are dealt."""

        async def note() -> None:
            view = context.match.view()
            if not view.practice:
                targets = {play.card.target for play in view.plays}
                await self._seen.add(context.guild_id, _seen_key(context), targets)
                for play in view.plays:
                    if isinstance(play.cluer, Bot) and play.clues:
                        key = _clues_key(context, play.card)
                        await self._seen.add(context.guild_id, key, play.clues)

        worker = UpdateWorker(note)
        context.match.watch(lambda _: worker.wake() if context.match.outcome else None)


def _seen_key(context: TabooContext) -> str:
    """The key for a deck's seen cards. It differs from a Codenames pack's of the same name."""
    return MIX.join([TABOO.name, context.match.options.pack])


def _clues_key(context: TabooContext, card: Card) -> str:
    """The key for a card's heard clues, so that none repeats until all have been used."""
    # Not translated: it is stored, and never shown.
    return MIX.join([_seen_key(context), f"clues for {card.target}"])
