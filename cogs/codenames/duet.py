"""Duet on Discord: a game of its own, played with the commands and screens of Codenames."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.controls import Explained
from bot.session.discord_game import ChatMessage, GameMode, Setting
from bot.text import team_name
from cogs.codenames import wording
from cogs.codenames.discord_game import BOT_PICKS, DiscordCodenames
from cogs.codenames.presenter import Presenter
from cogs.codenames.types import CodenamesContext
from games.codenames.setup import CardKind, other
from games.core import Refused
from games.duet.rules import DUET
from games.duet.setup import AGENTS, deal
from games.duet.view import DuetView
from games.seats import bots_in
from translations import Text, tr

NO_TALK = Text("In Duet, partners may tell each other nothing but clues, so the bot won't listen.")


class DuetPresenter(Presenter):
    """Shows the shared score, the bystanders of each side and the two keys."""

    view: DuetView
    pointed_style = ButtonStyle.primary

    def score(self) -> str:
        view = self.view
        return tr(
            "Found: **{found}** of {agents} · Turns left: **{turns}**",
            found=view.found,
            agents=AGENTS,
            turns=view.turns_left,
        )

    def is_open(self, word: str) -> bool:
        view = self.view
        keys_in_play = {other(seat.team) for seat in view.operatives}
        return super().is_open(word) and not keys_in_play.issubset(view.missed_on(word))

    def notes(self) -> Iterator[str]:
        view = self.view
        for side, missed in view.misses.items():
            if side in view.finished:
                yield tr("{team}'s agents are all found.", team=team_name(side))
            elif words := sorted(missed - view.covered.keys()):
                yield tr(
                    "Bystanders on {team}'s key: {words}",
                    team=team_name(side),
                    words=wording.words(words),
                )
        if view.last_guesses:
            yield tr("Found in sudden death: {words}", words=wording.words(view.last_guesses))

    def key_headings(self, team: str) -> dict[CardKind, str]:
        return {CardKind.AGENT: tr("Agents"), CardKind.ASSASSIN: tr("Assassins")}

    def spent(self, team: str) -> set[str]:
        return {*self.view.covered, *self.view.misses[team]}

    def revealed(self) -> Iterator[str]:
        for side, key in self.view.keys.items():
            yield "### " + tr("{team}'s key", team=team_name(side))
            for card in (CardKind.AGENT, CardKind.ASSASSIN):
                own = [word for word in key if key[word] is card]
                found = [word for word in own if self.view.covered.get(word) is card]
                words = [f"~~{wording.word(word)}~~" for word in found]
                words += [wording.word(word) for word in own if word not in found]
                yield f"{wording.MARKS[card]} {', '.join(words)}"


class DiscordDuet(DiscordCodenames):
    """Duet's deal, settings and guide."""

    game = DUET
    deal = deal
    presenter = DuetPresenter
    settings = (
        *(setting for setting in DiscordCodenames.settings if setting is not BOT_PICKS),
        Setting(
            "turns",
            Text("Turns", context="form"),
            {
                "9": "9",
                "10": Explained("10", Text("Easier", context="menu")),
                "11": Explained("11", Text("Easiest", context="menu")),
            },
        ),
    )
    modes = (GameMode("duet", Text("Duet"), Text("Two partners find their agents together")),)
    guide = Text(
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

    async def hear(self, context: CodenamesContext, message: ChatMessage) -> None:
        """Each partner holds a key, so anything that they said could give it away."""
        if bots_in(context.match.seating):
            raise Refused(NO_TALK)

    def how_to_talk(self, context: CodenamesContext) -> str:
        return str(NO_TALK)
