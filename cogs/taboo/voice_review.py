"""The end of a turn by voice: "continue", "appeal", which card, and the jury's decision."""

from functools import partial

from bot.voice.call import Call
from bot.voice.commands import Command, choice_heard
from bot.voice.lines import OR
from bot.voice.listener import Speech
from bot.voice.names import spoken_list, spoken_name, spoken_names
from bot.voice.speech import in_recognition_thread
from bot.voice.voice_match import Answers
from cogs.taboo import voice_lines as lines
from cogs.taboo.voice_appeals import best_appeals, likely_cards
from games.seats import Person, people_in, seat_of
from games.taboo.actions import Accept, Decide
from games.taboo.appeals import grounds, jury
from games.taboo.setup import TabooOptions
from games.taboo.view import TabooView
from matches.match import Match

LAST_CALL_SECONDS = 2.5
ANSWER_SECONDS = 8
MOST_CARDS_OFFERED = 3


class SpokenReview:
    """Takes the commands of one review, for as long as its phase lasts."""

    def __init__(self, match: Match[TabooView, TabooOptions], call: Call) -> None:
        self._match, self._call, self._host = match, call, call.host
        self._phase = match.phase
        self._asked: set[Person] = set()
        """Who has said "appeal", and has been asked which card they mean."""

    def answers(self, view: TabooView, person: Person) -> Answers:
        if view.hearing is None:
            return {Command.CONTINUE: self._continue, Command.APPEAL: self._appeal}
        if seat_of(view.seating, person.id) not in jury(view.seating, view.hearing):
            return {}
        return {
            Command.UPHOLD: partial(self._decide, uphold=True),
            Command.REJECT: partial(self._decide, uphold=False),
        }

    async def takes_card(self, speech: Speech) -> bool:
        """Lodge an appeal if this names its card: "appeal zebra", or "zebra" when asked which."""
        view, person = self._match.view(), speech.person
        appeals = {} if view.hearing else best_appeals(view, person)
        lead_in = None if person in self._asked else Command.APPEAL
        card = await in_recognition_thread(
            lambda: choice_heard(speech.recognition, appeals, lead_in)
        )
        if card:
            self._host.run(partial(self._match.submit, person, appeals[card], self._phase))
        return card is not None

    async def _appeal(self, person: Person) -> None:
        view, host = self._match.view(), self._host
        cards, name = likely_cards(view, person), spoken_name(person)
        if len(cards) == 1:
            await self._match.submit(person, best_appeals(view, person)[cards[0]], self._phase)
        elif not cards:
            host.reply(host.word(lines.NOTHING_TO_APPEAL))
        else:
            question = lines.WHICH_CARD if len(cards) > MOST_CARDS_OFFERED else lines.WHICH_OF_THESE
            self._call.interrupt()
            host.announce([host.word(question, name=name, cards=spoken_list(cards, OR))])
            self._asked.add(person)
            host.then(self._stop_asking, after=ANSWER_SECONDS)

    async def _stop_asking(self) -> None:
        self._asked.clear()

    async def _decide(self, person: Person, *, uphold: bool) -> None:
        await self._match.submit(person, Decide(uphold=uphold), self._phase)

    async def _continue(self, person: Person) -> None:
        """One person's word moves play on for all who are heard, once they have had their say."""
        if self._asked == {person}:
            self._host.drop_plan()
        self._asked.discard(person)
        if self._asked or self._host.has_plan:
            await self._match.submit(person, Accept(), self._phase)
            return
        others = [who for who in self._heard_and_due() if who != person]
        if others and any(grounds(self._match.view())):
            self._host.reply(self._host.word(lines.MOVING_ON))
            self._host.then(self._move_on, after=LAST_CALL_SECONDS)
            await self._match.submit(person, Accept(), self._phase)
        else:
            self._host.then(self._move_on)

    async def _move_on(self) -> None:
        for person in self._heard_and_due():
            await self._match.submit(person, Accept(), self._phase)
        if self._match.phase == self._phase and (unheard := self._due()):
            self._host.reply(self._host.word(lines.WAITING_FOR, names=spoken_names(unheard)))

    def _due(self) -> list[Person]:
        view = self._match.view()
        return [who for seat, who in people_in(view.seating).items() if seat not in view.accepted]

    def _heard_and_due(self) -> tuple[Person, ...]:
        return self._call.heard_among(self._due())
