"""Shortcuts for a `/night` on simcord: a party, its message, and quick matches."""

from games.seats import people_in, seat_of
from simulators.night import buttons, components, text
from simulators.scripted_players import legal_clue

NAMES = ("Finn", "Gus", "Hana", "Ivo", "Jo", "Kit", "Lena", "Mo", "Nia", "Otto", "Pia", "Quin")


class Party:
    """The people of a `Night`, and any more that are needed, at a game night."""

    def __init__(self, night, size=7):
        self.night = night
        first = [night.alice, night.bob, night.cara, night.dan, night.eve][:size]
        more = [night.guild.add_member(night.env.create_user(n)) for n in NAMES[: max(0, size - 5)]]
        self.people = first + more

    @property
    def session(self):
        return self.night.bot.get_cog("NightCog").at(self.night.channel.id)

    @property
    def message(self):
        return self.night._message(self.session.message.id)

    @property
    def says(self):
        return text(self.message)

    @property
    def playing(self):
        return {who.name for who in people_in(self.night.match.seating).values()}

    def in_seats(self, team=None, role=None):
        seats = ((who, seat_of(self.night.match.seating, who.id)) for who in self.people)
        return [
            who
            for who, seat in seats
            if seat and team in (None, seat.team) and role in (None, seat.role)
        ]

    async def gather(self):
        await self.people[0].slash(self.night.channel, "night start")
        for who in self.people[1:]:
            await self.press(who, "Join")

    async def press(self, who, label):
        reply = await who.click(self.message, label=label)
        self.night.find_session()
        return reply

    async def vote(self, who, key):
        (menu,) = (item for item in components(self.message) if "options" in item)
        return await who.select(self.message, [key], custom_id=menu["custom_id"])

    async def start(self, who=None):
        return await self.press(who or self.people[0], next(iter(buttons(self.message))))

    async def end(self, who=None):
        await (who or self.people[0]).slash(self.night.channel, "night end")
        return self.night.channel.history()[-1]

    async def play_codenames(self, found=0, silent=()):
        """The first team finds some agents and then the assassin. Returns the winners."""
        night, team = self.night, self.night.view.team
        (spymaster,) = self.in_seats(team, "spymaster")
        await spymaster.slash(
            night.channel, "codenames clue", word=legal_clue(night.view), number="unlimited"
        )
        guesser, *others = (who for who in self.in_seats(team, "operative") if who not in silent)
        for who in others:
            await night.tap(who, night.hidden("bystander")[0])
        winners = [who for who in self.in_seats() if who not in self.in_seats(team)]
        for word in (*night.hidden(team)[:found], *night.hidden("assassin")):
            await guesser.slash(night.channel, "codenames guess", word=word)
        return winners
