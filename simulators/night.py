"""A game night on simcord: the real bot, a server, and people who use it."""

import asyncio
import os
from contextlib import aclosing, asynccontextmanager, contextmanager, nullcontext
from pathlib import Path
from random import Random
from unittest.mock import patch

import discord
import simcord
from simcord.components import walk_components
from simcord.enums import ChannelType

from bot.client import GameNight
from bot.settings import Settings
from cogs.catalogue import COGS
from games.codenames.setup import SPYMASTER, CardKind
from games.core import Refused
from games.seats import Seat
from matches.clock import Clock
from simulators.discord_differences import Differences
from simulators.language_audit import LanguageAudit
from simulators.scripted_players import legal_clue
from storage.database import Database

SETTLE_TIMEOUT, SETTLE_POLL = 25, 0.002
LONGEST_REAL_SLEEP = 2


def components(message):
    items = [item if isinstance(item, dict) else item.to_dict() for item in message.components]
    return list(walk_components(items))


def text(message):
    """Everything that a message, or the reply to an interaction, says."""
    message = getattr(message, "response", message)
    parts = [item["content"] for item in components(message) if "content" in item]
    return "\n".join(filter(None, [message.content, *parts]))


def buttons(message):
    return {item["label"]: item for item in components(message) if item["type"] == 2}


class Night:
    """A server with a channel and five people, and shortcuts for playing Codenames in it."""

    def __init__(self, env, make_bot, differences):
        self.env = env
        self.differences = differences
        self._make_bot = make_bot
        self.guild = env.create_guild("Word Nerds")
        self.channel = self.guild.create_text_channel("game-night")
        self.alice, self.bob, self.cara, self.dan, self.eve = (
            self.guild.add_member(env.create_user(name))
            for name in ("Alice", "Bob", "Cara", "Dan", "Eve")
        )
        self.session = None

    @property
    def bot(self):
        return self.env.bot

    @property
    def match(self):
        return self.session.match

    @property
    def view(self):
        return self.match.view()

    @property
    def lobby(self):
        return self._message(self.session.lobby.id)

    @property
    def board(self):
        return self._message(self.session.board.id)

    @property
    def thread(self):
        (thread,) = self.channel.threads
        return thread

    def hidden(self, card):
        return self.match.view(Seat("red", SPYMASTER)).hidden(CardKind(card))

    def seated(self, team, role):
        """The person in a seat, as someone who can click."""
        person = self.match.seating[Seat(team, role)]
        people = (self.alice, self.bob, self.cara, self.dan, self.eve)
        return next(actor for actor in people if actor.id == person.id)

    @property
    def spymaster(self):
        return self.seated(self.view.team, "spymaster")

    @property
    def operative(self):
        return self.seated(self.view.team, "operative")

    @property
    def bot_role(self):
        """The role that Discord makes for the bot, which the mention picker offers beside it."""
        return next(role for role in self.guild.me.roles if role.managed)

    def private_messages(self, who):
        return [message for message in self.channel.history(viewer=who) if message.flags.ephemeral]

    def find_session(self):
        self.session = self.bot.registry.at(self.channel)

    def deny(self, *permissions):
        """Move to a channel where the bot lacks these permissions."""
        overwrite = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
        self.channel = self.guild.create_text_channel(
            "restricted", overwrites={self.guild.me: overwrite}
        )

    def enter_private_thread(self):
        """Move to a private thread that holds everyone but the bot."""
        backend = self.env.backend
        thread = backend.create_thread(
            self.channel.id,
            "secret",
            self.alice.id,
            type=ChannelType.PRIVATE_THREAD,
            broadcast=False,
        )
        for who in (self.bob, self.cara, self.dan, self.eve):
            thread.thread_members[who.id] = backend.now_iso()
        self.channel = self.thread

    async def lose_the_bot_scope(self):
        """As on a server that has installed the commands alone."""
        self.differences.servers_without_the_bot.add(self.guild.id)
        self.env.backend.emit("GUILD_DELETE", {"id": str(self.guild.id)})
        await self.env.settle()

    async def slow_down(self, seconds):
        await self.bot.get_channel(self.channel.id).edit(slowmode_delay=seconds)
        await self.env.settle()

    async def open(self, game="codenames", host=None, **options):
        reply = await (host or self.alice).slash(self.channel, f"{game} start", **options)
        self.find_session()
        return reply

    async def choose(self, who, message, verb, value):
        (menu,) = (item for item in components(message) if f":{verb}:" in item.get("custom_id", ""))
        return await who.select(message, [value], custom_id=menu["custom_id"])

    def defaults(self, form):
        """What a modal's menus hold before anything is changed."""
        fields = [item["component"] for item in form.modal["components"]]
        return {
            field["custom_id"]: [
                choice["value"] for choice in field["options"] if choice["default"]
            ]
            for field in fields
            if "options" in field
        }

    async def configure(self, **changes):
        """Change settings, in whichever of the lobby's forms hold them."""
        chosen = {key: [new] if isinstance(new, str) else new for key, new in changes.items()}
        for label in [label for label in buttons(self.lobby) if "settings" in label.lower()]:
            form = await self.alice.click(self.lobby, label=label)
            usual = self.defaults(form)
            own = {key: chosen.pop(key) for key in usual.keys() & chosen.keys()}
            reply = await self.alice.submit_modal(form, usual | own)
            if not chosen:
                return reply
        raise LookupError(f"The lobby offers no {', '.join(chosen)}")

    async def menu(self, who):
        return (await who.click(self.board, label="Menu")).response

    async def use_menu(self, who, label):
        return await who.click(await self.menu(who), label=label)

    async def start(self):
        return await self.alice.click(self.lobby, label="Start")

    async def start_with_four_people(self, **settings):
        await self.open()
        await self.bob.click(self.lobby, label="Red spymaster")
        await self.cara.click(self.lobby, label="Blue spymaster")
        await self.dan.click(self.lobby, label="Blue operative")
        if settings:
            await self.configure(**settings)
        await self.start()

    async def clue(self, number="2", word=None):
        who = self.spymaster
        modal = await who.click(self.board, label="Clue")
        word = word or legal_clue(self.view)
        return await who.submit_modal(modal, {"word": word, "number": number})

    async def tap(self, who, word):
        return await who.click(self.board, label=word.upper())

    async def guess(self, word, who=None):
        who = who or self.operative
        await self.tap(who, word)
        return await self.tap(who, word)

    async def allow_message_content(self):
        """As when the operator has switched the intent on."""
        flags = discord.ApplicationFlags(gateway_message_content_limited=True)
        with patch.object(discord.Client, "application_flags", flags):
            await self.restart()

    async def restart(self):
        """As after a kill: simcord drops the old bot without closing it."""
        await self.env.restart_bot(self._make_bot())
        await self.env.settle()
        self.find_session()

    def _message(self, message_id):
        return next(message for message in self.channel.history() if message.id == message_id)


class _PromptEnv(simcord.Env):
    """simcord looks only every 50 ms for the bot to fall idle, and nearly every press waits."""

    async def _settle_internal(self, **details):
        await super()._settle_internal(**details | {"idle": SETTLE_POLL})


@contextmanager
def _audit(is_on):
    """With LANGUAGE_AUDIT naming a file, also list there the text that was not translated."""
    audit = LanguageAudit()
    with audit.applied() if is_on else nullcontext():
        yield audit
    if report := os.environ.get("LANGUAGE_AUDIT"):
        with Path(report).open("a", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in audit.untranslated)


@asynccontextmanager
async def open_night(folder, roster=None, seed=1, audited=False, **settings):
    """Without a `roster`, the real AI players take the bots' seats.

    If `audited`, a message in the wrong reader's language is a fault.
    """
    settings = Settings(
        _env_file=None,
        data_dir=folder,
        **{"bot_pace": 0, "requests_per_second": "inf", "models": (), **settings},
    )
    rng, clock = Random(seed), Clock()
    clock.now = lambda: env.now().timestamp()

    async def sleep(seconds):
        """simcord would sit through any wait that is shorter than its settle timeout."""
        nap = asyncio.sleep(seconds)
        await (env.external_wait(nap, reason="game time") if seconds > LONGEST_REAL_SLEEP else nap)

    clock.sleep = sleep
    async with aclosing(await Database.open(settings.database_path)) as database:

        def make_bot():
            return GameNight(settings, database, COGS, rng, clock, roster)

        with Differences().applied() as differences, _audit(audited) as audit:
            # Sleeps that outlast the settle timeout wait for `advance_time`.
            env = _PromptEnv(make_bot(), settle_timeout=SETTLE_TIMEOUT, shard_count=1)
            await env.start()
            try:
                night = Night(env, make_bot, differences)
                await env.settle()
                yield night
            finally:
                await env.bot.registry.suspend()
                await env.bot.roster.aclose()
                await env.shutdown()
            causes = [getattr(error, "original", error) for error in env.errors]
            assert [cause for cause in causes if not isinstance(cause, Refused)] == []
            faults = differences.faults + audit.faults
            assert not faults, "\n".join(faults)
