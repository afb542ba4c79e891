"""Codenames and Duet, read aloud from events and the public view. Nobody is listened to."""

from collections.abc import Iterator, Sequence

from bot.session.match_session import MatchSession
from bot.session.registry import SessionRegistry
from bot.voice.call import HOST_VOICE, Call, voice_of
from bot.voice.names import spoken_name
from bot.voice.voice_match import VoiceMatch
from cogs.codenames import voice_lines as lines
from games.codenames.events import (
    ClueAnnounced,
    ClueRejected,
    ClueTakenBack,
    Guessed,
    Passed,
    Said,
    TimeRanOut,
)
from games.codenames.setup import BLUE, RED, SPYMASTER, CardKind, CodenamesOptions
from games.codenames.view import CodenamesView, GridStage
from games.core import Action, Event
from games.seats import Bot, Person, Seat
from translations import ENGLISH, in_language

PATIENCE = 12
"""The seconds for which a sentence may wait to be said, and a bot for the narration to catch up."""
_MISSES = {CardKind.BYSTANDER: lines.BYSTANDER, CardKind.ASSASSIN: lines.ASSASSIN}


class CodenamesVoice(VoiceMatch[CodenamesView, CodenamesOptions]):
    """Narrates one match in one call."""

    def __init__(
        self,
        session: MatchSession[CodenamesView, CodenamesOptions],
        call: Call,
        registry: SessionRegistry,
    ) -> None:
        super().__init__(session, call, registry)
        self._announced: object = None
        """The last turn that was announced."""
        self.match.before_move = self._hold_bots

    def on_joined(self) -> None:
        view = self.match.view()
        self._say(self.host.word(lines.WELCOME, game=self.match.game.title))
        if view.stage is GridStage.GUESS and not view.outcome:
            turn = view.turns[-1]
            self._say_clue(view.seating[Seat(turn.team, SPYMASTER)], turn.clue, turn.number)
        self._announced = None
        super().on_joined()

    def tell(self, events: Sequence[Event]) -> Sequence[str]:
        for event in events:
            self._tell(event)
        return ()

    def prompt(self, view: CodenamesView) -> Iterator[str]:
        turn, word = (len(view.turns), view.stage), self.host.word
        if turn == self._announced or view.stage in (GridStage.GUESS, GridStage.REVIEW):
            return
        self._announced, left = turn, view.agents_left
        if view.stage is GridStage.SUDDEN_DEATH:
            yield word(lines.SUDDEN_DEATH)
            return
        has_teams = view.options.mode == "teams"
        if view.turns and has_teams:
            yield word(lines.AGENTS_LEFT, red=left[RED], blue=left[BLUE])
        elif view.turns:
            yield word(lines.OWN_AGENTS_LEFT, agents=left.get(CardKind.AGENT) or left[RED])
        name = spoken_name(view.seating[Seat(view.team, SPYMASTER)])
        yield word(lines.TURN if has_teams else lines.OWN_TURN, name=name, team=view.team.title())

    def result(self, view: CodenamesView) -> Sequence[str]:
        with in_language(ENGLISH):
            return [view.headline]

    def _tell(self, event: Event) -> None:
        word = self.host.word
        match event:
            case Said(by=Bot() as bot, message=message, in_conversation=in_conversation):
                if in_conversation or self.session.server.settings.chatty:
                    self.call.say(message, voice_of(bot), patience=PATIENCE)
            case ClueAnnounced(by=by, word=clue, number=number):
                self._say_clue(by, clue, number)
            case ClueTakenBack(by=by):
                self._say(word(lines.CLUE_TAKEN_BACK, name=spoken_name(by)))
            case ClueRejected():
                self._say(word(lines.CLUE_REJECTED))
            case Guessed(team=team, by=by, word=guess, card=card):
                miss = _MISSES.get(card, lines.THEIR_AGENT)
                wordings = lines.HIT if card.is_hit_for(team) else miss
                self._say(word(wordings, word=guess, name=spoken_name(by), team=card.title()))
            case Passed(by=by):
                self._say(word(lines.PASSED, name=spoken_name(by)))
            case TimeRanOut(team=team, turn_lost=turn_lost):
                self._say(word(lines.TIME_UP if turn_lost else lines.HURRY, team=team.title()))

    def _say_clue(self, by: Person | Bot, clue: str, number: int | None) -> None:
        fields = {"clue": clue.lower(), "number": lines.UNLIMITED if number is None else number}
        if isinstance(by, Bot):
            self._say(self.host.word(lines.OWN_CLUE, **fields), voice_of(by))
        else:
            self._say(self.host.word(lines.CLUE, name=spoken_name(by), **fields))

    def _say(self, text: str, voice: int = HOST_VOICE) -> None:
        """Queue a sentence that outlasts its phase, so that a quick guess cannot cut it off."""
        self.call.say(text, voice, patience=PATIENCE, outlasts_moment=True)

    async def _hold_bots(self, who: Person | Bot, _: Action) -> None:
        """Bots keep pace with the narration, unless a person's countdown is running."""
        if isinstance(who, Bot) and self.match.deadline is None:
            await self.call.finish_speaking(PATIENCE)
