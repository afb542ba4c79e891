"""Four people who play Taboo in a loopback call by voice alone."""

import asyncio

from games.taboo.appeals import jury
from games.taboo.view import Stage
from simulators.loopback_voice import until

TRIES = 4
TURNS = [("won", "fouled", "won"), ("won", "skipped"), (), ("won", "won")]


class VoiceShow:
    """They answer the host and never click. Whoever is not understood says it again."""

    def __init__(self, night, send, patience=20):
        """`send(who, words)` puts words into the call. An answer is awaited for `patience` s."""
        self.night = night
        self.people = {who.id: who for who in (night.alice, night.bob, night.cara, night.dan)}
        self.repeats = []
        """What had to be said again."""
        self._send = send
        self._patience = patience

    @property
    def cluer(self):
        return self.people[self.night.view.cluer_was.id]

    @property
    def guessers(self):
        view = self.night.view
        return [self.people[view.seating[seat].id] for seat in view.guessers]

    async def match_and_rematch(self, mode):
        """From the lobby to the bot's goodbye. Returns both matches."""
        night, everyone = self.night, list(self.people.values())
        await night.gather(*everyone, mode=mode)
        await night.configure(rounds="1")
        await night.start()
        await night.quiet()
        first = night.match
        for number, results in enumerate(TURNS):
            await self.turn(*results)
            if "fouled" in results:
                await self.appeal_the_foul()
            if not results:
                await self.say(everyone[0], "Pause.")
                await self.say(everyone[1], "Continue.")
            await self.move_on(*everyone[number:][:2])
        await self.rematch(night.dan)
        await self.say(night.bob, "Okay, ready.", lambda: night.match.started)
        for results in ((), ("won",), (), ()):
            await self.turn(*results)
            await self.move_on(night.alice)
        await night.hung_up()
        return first, night.match

    async def appeal_the_foul(self):
        night = self.night
        await self.say(self.cluer, "Appeal!", lambda: night.view.hearing)
        juror = night.view.seating[jury(night.view.seating, night.view.hearing)[-1]]
        await self.say(self.people[juror.id], "Allow it.")

    async def say(self, who, words, done=None, *, chorus=()):
        """Speak, with any `chorus`, and wait until `done`: by default, until the match changes."""
        night, match, before = self.night, self.night.match, self.night.match.sequence
        for _ in range(TRIES):
            night.transcript.note(" and ".join(it.name for it in (who, *chorus)), words)
            await asyncio.gather(*(self._send(it, words) for it in (who, *chorus)))
            try:
                await until(done or (lambda: match.sequence > before), self._patience)
            except TimeoutError:
                self.repeats.append(words)
            else:
                return await night.quiet()
        raise AssertionError(f"“{words}” was never understood:\n{night.transcript}")

    async def end_card(self, who, words):
        night, played = self.night, len(self.night.view.plays)
        await self.say(who, words, lambda: len(night.view.plays) > played)

    async def turn(self, *results):
        """Start the turn, have its cards "won", "skipped" or "fouled", and run out of time."""
        night = self.night
        await self.say(self.cluer, "Ready.", lambda: night.view.stage is Stage.CLUING)
        for number, result in enumerate(results):
            card, guessers = night.card, self.guessers
            if result == "won":
                await self.say(self.cluer, f"{card.hints[0]}.")
                await self.end_card(guessers[number % len(guessers)], f"Is it {card.target}?")
            elif result == "skipped":
                await self.end_card(self.cluer, "Skip this one.")
            else:
                await self.end_card(self.cluer, f"Something to do with {card.taboo[0]}.")
        await night.run_out()
        await night.quiet()

    async def move_on(self, who, *chorus):
        """These people all say "continue" at once, and nobody objects."""
        night, phase = self.night, self.night.match.phase

        def is_taken():
            return night.call.host.has_plan or night.match.phase > phase

        await self.say(who, "Continue.", is_taken, chorus=chorus)
        await night.wait(3)
        await until(lambda: night.match.phase > phase)
        await night.quiet()

    async def rematch(self, who, *chorus):
        night, last = self.night, self.night.session
        await self.say(who, "Rematch!", lambda: night.call.user.match_id != last.id, chorus=chorus)
        night.find_session()
        await until(lambda: night.call.listener._people and night.call.recogniser.engine)
        await night.quiet()
