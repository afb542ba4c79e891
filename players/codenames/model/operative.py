"""A language model's opinion of a clue."""

from collections.abc import Mapping
from functools import partial

from games.codenames.actions import MAX_REMARK, Say
from games.codenames.setup import OPERATIVE
from games.codenames.view import CodenamesView, TeamRemark
from games.seats import Person, RoleSlot
from players.codenames.model.replies import MOST_CHANGES, BoardWords, Opening, Revision, Votes
from players.codenames.strategy import Occasion
from players.llm.gateway import Model
from players.llm.replies import Unreadable, tidy
from players.personas import PERSONAS
from players.playbook import STANDARD, Playbook
from players.profanity import censor
from prompts.codenames import Task, operative_prompt

MAX_MESSAGE = 300
MAX_REASON = 70


class ModelOperative:
    """Asks a language model to rate the board's words against a clue, and to discuss them."""

    def __init__(self, model: Model, playbook: Playbook = STANDARD) -> None:
        self._model = model
        self._playbook = playbook

    async def advise(self, view: CodenamesView, occasion: Occasion) -> Say:
        who = view.seating.get(view.seat) if view.seat else None
        persona = PERSONAS.get(who.name) if who else None
        prompt = partial(
            operative_prompt,
            view,
            talk=self._heard(view, occasion),
            name=persona.name if persona else "",
            voice=persona.voice if persona else "",
        )
        earlier = view.advice().get(view.seat) if view.seat else None
        if occasion is not Occasion.OPENING and earlier:
            task: Task = "reply" if occasion is Occasion.REPLY else "revise"
            ratings = earlier.confidence
            revise = partial(_revised, view, ratings)
            return await self._model.ask(view.seat, prompt(task, ratings=ratings), Revision, revise)
        alone = sum(map(RoleSlot(view.team, OPERATIVE).holds, view.seating)) <= 1
        if alone and not self._playbook.written_reasoning:
            return await self._model.ask(view.seat, prompt("rate"), Votes, partial(_opinion, view))
        return await self._model.ask(view.seat, prompt("open"), Opening, partial(_opinion, view))

    def _heard(self, view: CodenamesView, occasion: Occasion) -> list[TeamRemark]:
        """The remarks that the model may read.

        With `sealed`, it opens without other bots' remarks.
        """
        sealed = occasion is Occasion.OPENING and self._playbook.sealed
        since = len(view.turns[-1].guesses) if self._playbook.discuss_every_guess else 0
        return [
            remark
            for remark in view.discussion
            if isinstance(remark.by, Person) or (not sealed and remark.after_guesses >= since)
        ]


def _opinion(view: CodenamesView, reply: Votes) -> Say:
    board = BoardWords(view.uncovered)
    rated = {word: vote.confidence for vote in reply.votes if (word := board.find(vote.word))}
    if not rated:
        raise Unreadable("it rated none of the listed words")
    message = _talk(view, reply.message, MAX_MESSAGE) if isinstance(reply, Opening) else ""
    return Say(message=message, confidence=dict.fromkeys(view.uncovered, 0) | rated)


def _revised(view: CodenamesView, ratings: Mapping[str, float], reply: Revision) -> Say:
    """Move only the votes that come with a reason, and say each reason aloud."""
    board = BoardWords(view.uncovered)
    confidence = {word: ratings.get(word, 0) for word in view.uncovered}
    reasons: list[str] = []
    for change in reply.changes:
        word, reason = board.find(change.word), tidy(change.reason, MAX_REASON)
        if word and reason and change.confidence != confidence[word]:
            arrow = "↑" if change.confidence > confidence[word] else "↓"
            reasons.append(f"({word.upper()} {arrow} {reason})")
            confidence[word] = change.confidence
    message = " ".join([tidy(reply.message, MAX_MESSAGE), *reasons[:MOST_CHANGES]])
    if not message.strip():
        raise Unreadable("its message was empty")
    message = _talk(view, message, MAX_REMARK)
    return Say(message=message, confidence=confidence, wants_more=reply.go_on)


def _talk(view: CodenamesView, text: str, limit: int) -> str:
    return censor(tidy(text, limit), view.language, allowed=view.words)
