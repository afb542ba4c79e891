"""What a team's people have asked of its bots this turn."""

import re
from dataclasses import dataclass, replace

from games.codenames.view import CodenamesView, TeamRemark
from games.seats import Person, bots_in
from players.codenames.listening.reading import Reading, Stance, read


@dataclass(frozen=True)
class Wishes:
    """The sum of this turn's remarks. Only the operatives in play can make one."""

    remarks: tuple[tuple[TeamRemark, Reading], ...] = ()
    """Each remark by a person, oldest first, and what it means."""
    ruled_out: tuple[str, ...] = ()
    backed: tuple[str, ...] = ()
    stop: bool = False


NO_WISHES = Wishes()


def wishes_in(view: CodenamesView) -> Wishes:
    """A word stays ruled out until whoever ruled it out says otherwise."""
    remarks: list[tuple[TeamRemark, Reading]] = []
    stances: dict[tuple[int, str], Stance] = {}
    topic, stop = "", False
    for remark in view.discussion:
        if not isinstance(remark.by, Person):
            continue
        reading = read(_without_names(view, remark.say.message), view.words, view.language, topic)
        remarks.append((remark, replace(reading, wants_picks=True) if remark.say.asks else reading))
        topic = next(iter(reading.stances)) if len(reading.stances) == 1 else ""
        stop = stop if reading.stop is None else reading.stop
        for word, stance in reading.stances.items():
            if stance is not Stance.OPEN:
                stances[remark.by.id, word] = stance
    liked = dict.fromkeys(word for (_, word), stance in stances.items() if stance is Stance.FOR)
    out = {word for (_, word), stance in stances.items() if stance is Stance.AGAINST}
    out |= _ruled_out_as_bots_heard_it(view) - liked.keys()
    return Wishes(
        tuple(remarks),
        ruled_out=tuple(word for word in view.uncovered if word in out),
        backed=tuple(word for word in liked if word not in out and word not in view.covered),
        stop=stop,
    )


def _without_names(view: CodenamesView, message: str) -> str:
    """A bot's name says who should answer, and must not be read as a cue or a typo."""
    names = {bot.name.lower() for bot in bots_in(view.seating).values()} - set(view.words)
    return re.sub(r"\w+", lambda word: "" if word[0].lower() in names else word[0], message)


def _ruled_out_as_bots_heard_it(view: CodenamesView) -> set[str]:
    """A language model understands more than the cues do, such as "not the fabric"."""
    says = [remark.say for remark in view.discussion]
    most_heard = max((say.heard for say in says), default=0)
    return {word for say in says if say.heard == most_heard for word in say.ruled_out}
