"""Duet on Discord. It is a mode of `/codenames start`, with no commands of its own."""

from bot.session.discord_game import Setting
from cogs.codenames.discord_game import DiscordCodenames
from games.duet.rules import DUET
from games.duet.setup import deal


class DiscordDuet(DiscordCodenames):
    """Duet's deal, settings and guide. Its screens are those of Codenames."""

    game = DUET
    deal = deal
    settings = (
        *DiscordCodenames.settings,
        Setting("turns", "Turns", {"9": "9", "10": "10: easier", "11": "11: easiest"}),
    )
    guide = (
        "Two partners, ☀️ and 🌙, have 9 turns to find 15 agents. Each has a key with 9 agents "
        "and 3 assassins, and the keys differ.\n"
        "### A turn\n"
        "One of you gives a clue for agents on their own key. The other taps a word to point "
        "and again to guess, as often as they dare. Then you swap.\n"
        "### A guess\n"
        "It is judged by the clue-giver's key.\n"
        "🟩 **An agent:** keep guessing, or **Pass**.\n"
        "😐 **A bystander:** the turn ends. It may still be an agent on the other key.\n"
        "💀 **An assassin:** you both lose.\n"
        "### Sudden death\n"
        "After the last turn there are no clues, and any miss loses.\n"
        "### Play\n"
        "`/codenames start mode:duet`, with a friend or a bot."
    )
