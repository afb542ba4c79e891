"""Taboo on simcord, where time passes only when it is told to."""

import asyncio

from simulators.night import components


class TabooNight:
    """A `Night`, with shortcuts for playing Taboo."""

    def __init__(self, night):
        self.night = night
        self.env = night.env
        night.bot.clock.sleep = self._sleep

    def __getattr__(self, name):
        return getattr(self.night, name)

    @property
    def card(self):
        return self.match.view(self.view.cluer).card

    async def party(self, *guests, **options):
        """Alice hosts, and is first to give clues."""
        await self.open("taboo", **options)
        for guest in guests:
            await guest.click(self.lobby, label="Join")
        await self.start()

    async def teams(self, **options):
        """Alice and Bob against Cara and Dan."""
        await self.open("taboo", mode="teams", **options)
        for who, team in ((self.bob, "Red"), (self.cara, "Blue"), (self.dan, "Blue")):
            await who.click(self.lobby, label=f"{team} player")
        await self.start()

    async def begin(self, who=None):
        """Start the turn. Returns the reply that holds the card."""
        return await (who or self.alice).click(self.board, label="Start my turn")

    async def clue(self, text="hmm", who=None):
        return await (who or self.alice).slash(self.channel, "taboo clue", text=text)

    async def guess(self, who, word=None):
        return await who.slash(self.channel, "taboo guess", word=word or self.card.target)

    async def appeal(self, who, claim):
        (menu,) = (item for item in components(self.board) if "options" in item)
        value = next(option["value"] for option in menu["options"] if claim in option["label"])
        return await self.choose(who, self.board, "appeal", value)

    async def wait_until(self, condition, step=1):
        for _ in range(2000):
            if condition():
                return
            await self.env.advance_time(step)
        raise AssertionError("It never happened.")

    async def run_out(self):
        await self.env.advance_time(self.match.deadline - self.bot.clock.now() + 0.01)

    async def _sleep(self, seconds):
        await self.env.external_wait(asyncio.sleep(seconds), reason="game time")
