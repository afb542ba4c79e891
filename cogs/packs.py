"""`/packs`: a server's own Codenames packs and Taboo decks."""

import asyncio
import json
import re
from typing import Any

import discord
from discord import ButtonStyle, app_commands, ui
from discord.app_commands import Choice
from discord.ext import commands

from bot import choices
from bot.client import GameNight
from bot.controls import EXPIRED, answers, panel, reply_privately
from bot.layout import COLOUR, Page, action_row, screen
from bot.permissions import require_manager
from bot.text import pages, plain
from cogs.downloads import begin_download, send_download
from games.codenames.setup import BOARD_SIZE
from games.core import Refused
from games.packs import PACK_TITLES
from importer import READERS, import_pack
from importer.documents import MAX_BYTES, TOO_LARGE, FileRefused
from importer.entries import Entry, Imported, clean, fault, texts
from storage.packs import PackInfo, PackStore
from storage.server_settings import ServerSettings, save_changes
from translations import Text, decimal, tr

SHOWN = 12
PAGE_LIMIT = 3500
Interaction = discord.Interaction[Any]
_KEPT = Text("Kept", context="heading over a pack's entries")
_DROPPED = Text("Dropped", context="heading over a pack's entries")
_describe_pack = app_commands.describe(pack="One of this server's packs")


@app_commands.default_permissions(manage_guild=True)
class PacksCog(commands.GroupCog, group_name="packs", group_description="This server's own words"):
    """Adds, shows and removes a server's own packs."""

    def __init__(self, bot: GameNight) -> None:
        self.bot = bot
        bot.panels["pack_paste"] = self._pasted
        bot.panels["pack_default"] = self._make_default
        bot.panels["pack_remove"] = self._confirmed_removal

    @app_commands.command(description="Add a pack from a file, or paste one")
    @app_commands.describe(
        game="The game that it is for",
        name="What hosts will see in the lobby",
        file="Text, CSV, xlsx or JSON. Leave it out to paste.",
        language="A code such as en, it or de. The server's language by default.",
    )
    @app_commands.choices(game=[Choice(name=game.title(), value=game) for game in READERS])
    async def add(
        self,
        interaction: Interaction,
        game: str,
        name: app_commands.Range[str, 1, 30],
        file: discord.Attachment | None = None,
        language: str = "",
    ) -> None:
        require_manager(interaction)
        name, language = clean(name), language.strip().lower()
        if fault(name) or name.casefold() in map(str.casefold, PACK_TITLES.values()):
            raise Refused(Text("Give the pack a name of its own, in letters."))
        if not re.fullmatch("([a-z]{2,3})?", language):
            raise Refused(Text("Give the language as a short code, such as en, it or de."))
        if file is None:
            box: ui.TextInput[Any] = ui.TextInput(custom_id="text", style=discord.TextStyle.long)
            field: ui.Label[Any] = ui.Label(
                text=tr("Entries", context="form"), description=_example(game), component=box
            )
            control = panel("pack_paste", f"{game}:{language}:{name}")
            await interaction.response.send_modal(
                control.modal(tr("Paste a pack", context="form"), field)
            )
            return
        if file.size > MAX_BYTES:
            raise FileRefused(TOO_LARGE)
        await interaction.response.defer(ephemeral=True, thinking=True)
        await self._import(interaction, game, language, name, await file.read())

    @app_commands.command(name="list", description="List this server's packs")
    async def list_command(self, interaction: Interaction) -> None:
        require_manager(interaction)
        packs = (await self.bot.servers.get(interaction.guild_id)).packs.values()
        lines = [*map(_heading, packs)] or [tr("No packs yet. Add one with `/packs add`.")]
        for page in pages(lines, PAGE_LIMIT):
            await reply_privately(interaction, Page(screen(page, colour=COLOUR)))

    @app_commands.command(description="See a pack's first entries")
    @_describe_pack
    async def preview(self, interaction: Interaction, pack: str) -> None:
        store, info = await self._find(interaction, pack)
        entries = await store.entries(info)
        usual = panel("pack_default", info.key).button(
            tr("Begin lobbies with this pack", context="button")
        )
        below = [action_row(usual)] if info.game == "codenames" else []
        view = screen(_heading(info), _sample(entries), colour=COLOUR, below=below)
        await reply_privately(interaction, Page(view))

    @app_commands.command(description="Get a pack as a file that can be added again")
    @_describe_pack
    async def download(self, interaction: Interaction, pack: str) -> None:
        store, info = await self._find(interaction, pack)
        await begin_download(interaction)
        entries = await store.entries(info)
        content = json.dumps(entries, ensure_ascii=False, separators=(",", ":")).encode()
        await send_download(interaction, _heading(info), f"{info.game}-pack.json", content)

    @app_commands.command(description="Remove a pack. Matches in progress go on.")
    @_describe_pack
    async def remove(self, interaction: Interaction, pack: str) -> None:
        _, info = await self._find(interaction, pack)
        confirm = panel("pack_remove", info.key).button(
            tr("Remove for good", context="button"), ButtonStyle.danger
        )
        await reply_privately(interaction, Page(screen(_heading(info), action_row(confirm))))

    @preview.autocomplete("pack")
    @download.autocomplete("pack")
    @remove.autocomplete("pack")
    async def _names(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        packs = (await self.bot.servers.get(interaction.guild_id)).packs.values()
        return choices.offer(typed, {p.key: f"{p.name} ({p.game.title()})" for p in packs})

    async def _pasted(self, interaction: Interaction, argument: str) -> None:
        require_manager(interaction)
        game, language, name = (*argument.split(":", 2), "", "")[:3]
        if game not in READERS or fault(name):
            raise Refused(EXPIRED)
        text = "".join(answers(interaction).get("text", ()))
        await interaction.response.defer(ephemeral=True, thinking=True)
        await self._import(interaction, game, language, name, text.encode(errors="replace"))

    async def _import(
        self, interaction: Interaction, game: str, language: str, name: str, data: bytes
    ) -> None:
        server = await self.bot.servers.get(interaction.guild_id)
        usual = server.settings.language
        imported = await asyncio.to_thread(import_pack, data, game, language, usual)
        # Taken for the wrong language, a pack would be refereed and played as nonsense.
        if not language and imported.language != usual:
            raise FileRefused(
                Text(
                    "These words do not look like {language}. Add the pack again with its "
                    "language, such as language:{found}, or language:{usual}.",
                    language=PACK_TITLES[usual],
                    found=imported.language,
                    usual=usual,
                )
            )
        await server.store.add(game, name, imported.language, imported.entries)
        await self.bot.servers.reload(interaction.guild_id)
        listing = "\n".join(f"{entry}: {reason}" for entry, reason in imported.dropped)
        report = screen(*_report(name, game, imported), colour=COLOUR)
        await reply_privately(interaction, Page(report))
        if imported.dropped[SHOWN:] and interaction.app_permissions.attach_files:
            await send_download(
                interaction, tr("All that was dropped:"), "dropped.txt", listing.encode()
            )

    async def _make_default(self, interaction: Interaction, key: str) -> None:
        """Make a pack the default. The settings panel offers only the newest packs."""
        _, info = await self._find(interaction, key)
        await save_changes(
            self.bot.database, interaction.guild_id or 0, ServerSettings(pack=info.key)
        )
        await self.bot.servers.reload(interaction.guild_id)
        await reply_privately(
            interaction, tr("Codenames lobbies now begin with **{name}**.", name=plain(info.name))
        )

    async def _confirmed_removal(self, interaction: Interaction, key: str) -> None:
        store, info = await self._find(interaction, key)
        await store.remove(info)
        await self.bot.servers.reload(interaction.guild_id)
        removed = tr("Removed **{name}**.", name=plain(info.name))
        await interaction.response.edit_message(view=screen(removed))

    async def _find(self, interaction: Interaction, typed: str) -> tuple[PackStore, PackInfo]:
        require_manager(interaction)
        server = await self.bot.servers.get(interaction.guild_id)
        names = {key: pack.name for key, pack in server.packs.items()}
        return server.store, server.packs[choices.pack_key(typed, names)]


def _example(game: str) -> str:
    if game == "codenames":
        return tr("One word a line, or commas", context="menu")
    return tr("word: a, b, c, d, e", context="menu")


def _heading(pack: PackInfo) -> str:
    size = tr("{count} entry", "{count} entries", count=pack.size)
    return f"**{plain(pack.name)}** · {pack.game.title()} · {pack.language} · {size}"


def _sample(entries: list[Entry]) -> str:
    shown = [texts(entry) for entry in entries[:BOARD_SIZE]]
    if isinstance(entries[0], str):
        words = ", ".join(word for (word,) in shown)
        return plain(words) + (", …" if entries[BOARD_SIZE:] else "")
    cards = (f"**{plain(target)}**: {plain(', '.join(taboo))}" for target, *taboo in shown[:5])
    return next(pages(cards, PAGE_LIMIT // 2))


def _report(name: str, game: str, imported: Imported) -> list[str]:
    kept, dropped = len(imported.entries), imported.dropped
    outcome = tr(
        "Kept {kept} and dropped {dropped}. Language: {code}.",
        kept=decimal(kept),
        dropped=decimal(len(dropped)),
        code=imported.language,
    )
    heading = tr("Added {name}", name=plain(name))
    parts = [f"### {heading}\n{outcome}"]
    if game == "codenames" and kept < BOARD_SIZE:
        parts.append(
            tr(
                "A board needs {size} words, so mix it with another pack in the lobby.",
                size=BOARD_SIZE,
            )
        )
    parts.append(f"**{_KEPT}**\n{_sample(imported.entries)}")
    if dropped:
        lines = [f"- {plain(entry[:45])}: {plain(str(why))}" for entry, why in dropped[:SHOWN]]
        if more := len(dropped[SHOWN:]):
            rest = tr("And {number} more.", "And {number} more.", count=more, number=decimal(more))
            lines.append(f"-# {rest}")
        parts.append(next(pages([f"**{_DROPPED}**", *lines], PAGE_LIMIT // 2)))
    return parts
