"""A language model's opinion of a clue."""

import re
from collections.abc import Mapping
from functools import partial

from games.codenames.actions import Say
from games.codenames.setup import OPERATIVE
from games.codenames.view import CodenamesView, TeamRemark
from games.seats import Person, RoleSlot
from players.codenames.discussion import disputed
from players.codenames.listening.tokens import tokens
from players.codenames.listening.wishes import Wishes, wishes_in
from players.codenames.model.replies import (
    Answer,
    BoardWords,
    Heard,
    Opening,
    Reply,
    Revision,
    Votes,
)
from players.codenames.strategy import Occasion
from players.llm.gateway import Model
from players.llm.replies import Unreadable, tidy
from players.personas import PERSONAS
from players.playbook import STANDARD, Playbook
from players.profanity import censor
from prompts.codenames import operative_prompt

MAX_MESSAGE = 300
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+")


class ModelOperative:
    """Asks a language model to rate the board's words against a clue, and to discuss them."""

    def __init__(self, model: Model, playbook: Playbook = STANDARD) -> None:
        self._model = model
        self._playbook = playbook

    async def advise(self, view: CodenamesView, occasion: Occasion) -> Say:
        who = view.seating.get(view.seat) if view.seat else None
        persona = PERSONAS.get(who.name) if who else None
        wishes = wishes_in(view)
        prompt = partial(
            operative_prompt,
            view,
            talk=self._heard(view, occasion),
            ruled_out=wishes.ruled_out,
            name=persona.name if persona else "",
            voice=persona.voice if persona else "",
        )
        ask = partial(self._model.ask, view.seat)
        earlier = view.advice().get(view.seat) if view.seat else None
        if occasion is Occasion.ANSWER:
            return await ask(prompt("answer"), Answer, partial(_answer, view, wishes))
        if earlier and occasion in (Occasion.REPLY, Occasion.LISTENING):
            speaks = occasion is Occasion.REPLY
            asked = prompt("reply" if speaks else "listen", ratings=earlier.confidence)
            read = partial(_reply, view, wishes, earlier.confidence, speaks)
            return await ask(asked, Reply, read)
        alone = sum(map(RoleSlot(view.team, OPERATIVE).holds, view.seating)) <= 1
        if earlier and occasion is Occasion.REVISION:
            differences = disputed(view, view.advice().values())
            asked = prompt("revise", ratings=earlier.confidence, disputed=differences)
            say = await ask(asked, Revision, partial(_revised, view, earlier.confidence))
        elif alone and not self._playbook.written_reasoning:
            say = await ask(prompt("rate"), Votes, partial(_opinion, view))
        else:
            say = await ask(prompt("open"), Opening, partial(_opinion, view))
        return say.model_copy(update={"ruled_out": wishes.ruled_out})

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
    message = _talk(view, reply.message) if isinstance(reply, Opening) else ""
    return Say(message=message, confidence=dict.fromkeys(view.uncovered, 0) | rated)


def _revised(
    view: CodenamesView, ratings: Mapping[str, float], reply: Revision, *, speaks: bool = True
) -> Say:
    """Move only the votes that come with a reason."""
    board = BoardWords(view.uncovered)
    confidence = {word: ratings.get(word, 0) for word in view.uncovered}
    for change in reply.changes:
        if (word := board.find(change.word)) and change.reason.strip():
            confidence[word] = change.confidence
    message = _talk(view, reply.message)
    if speaks and not message:
        raise Unreadable("its message was empty")
    return Say(message=message, confidence=confidence, wants_more=reply.go_on)


def _reply(
    view: CodenamesView, wishes: Wishes, ratings: Mapping[str, float], speaks: bool, reply: Reply
) -> Say:
    say = _revised(view, ratings, reply, speaks=speaks)
    return say.model_copy(update={"ruled_out": _ruled_out(view, wishes, reply)})


def _answer(view: CodenamesView, wishes: Wishes, reply: Answer) -> Say:
    """Drop each sentence that gives away a word which people have not brought up."""
    ruled_out = _ruled_out(view, wishes, reply)
    named = {word for _, reading in wishes.remarks for word in reading.stances}
    unnamed = set(view.uncovered) - named - set(ruled_out)
    message = " ".join(
        sentence
        for sentence in _SENTENCE_END.split(_talk(view, reply.message))
        if unnamed.isdisjoint(token.word for token in tokens(sentence, view.words, view.language))
    )
    # A remark about a word gets an answer about that word, and no more.
    asks = reply.asked_for_picks and not wishes.remarks[-1][1].stances
    if not (message or asks):
        raise Unreadable("its message was empty, or named a word that no person had named")
    return Say(message=message, asks=asks, ruled_out=ruled_out)


def _ruled_out(view: CodenamesView, wishes: Wishes, reply: Heard) -> tuple[str, ...]:
    find = BoardWords(view.uncovered).find
    words = {*wishes.ruled_out, *map(find, reply.ruled_out)} - {*map(find, reply.allowed_again)}
    return tuple(word for word in view.uncovered if word in words and word not in wishes.backed)


def _talk(view: CodenamesView, text: str) -> str:
    return censor(tidy(text, MAX_MESSAGE), view.language, allowed=view.words)
