"""A stand-in for a model that plays Codenames from its prompts, for the loopback provider."""

import re
from random import Random

from games.codenames.rules import CODENAMES
from games.codenames.setup import OPERATIVE, SPYMASTER, TEAMS, CodenamesOptions, deal
from games.seats import Bot, Seat
from matches.match import Match
from matches.state import MatchState
from players.personas import PERSONAS

MESSAGE = (
    "The clue fits {words} best, each in its everyday sense. Nothing else on the board comes "
    "close, so I would take those in that order and then stop."
)
EXPLANATION = (
    "These agents share a theme that a person would see at once. I tested the idea against the "
    "assassin and each opposing agent, and none of them fits it in any common sense. "
) * 3


class ScriptedCodenames:
    """Its clues are made-up words for three agents, whose meaning its operatives know.

    With chance `dissent`, an operative's opening also backs a wrong word until it is challenged.
    """

    def __init__(self, dissent=0.0, seed=0):
        self._dissent = dissent
        self._rng = Random(seed)
        self._meanings = {}

    def __call__(self, request):
        prompt = request.user
        if "Your agents: " in prompt:
            return self._clues(prompt)
        words = _listed("Words", prompt)
        meant = self._meanings.get(re.search(r"^Clue: (\S+)", prompt, re.M)[1], words[:1])
        meant = [word for word in meant if word in words]
        message = MESSAGE.format(words=", ".join(meant))
        if '"changes"' in prompt:
            rated = (entry.rsplit(" ", 1) for entry in _listed("Your ratings so far", prompt))
            changes = [
                {"word": word, "reason": "the link is only a loose one", "confidence": -4}
                for word, score in rated
                if int(score) > 0 and word not in meant
            ]
            return {"message": message, "changes": changes, "go_on": bool(changes)}
        scores = dict.fromkeys(words, -4) | dict.fromkeys(meant, 8)
        if self._rng.random() < self._dissent:
            scores[self._rng.choice([word for word in words if word not in meant])] = 9
        votes = [{"word": word, "confidence": score} for word, score in scores.items()]
        return {"message": message, "votes": votes}

    def _clues(self, prompt):
        targets = _listed("Your agents", prompt)[:3]
        wanted = re.search(r"Propose (\d+)", prompt)
        clues = []
        for _ in range(int(wanted[1]) if wanted else 1):
            clue = "".join(self._rng.choices("BDFGKLMNPRSTVZ", k=7))
            self._meanings[clue] = targets
            clues.append({"clue": clue, "targets": targets})
        return {"explanation": EXPLANATION, "clues": clues}


def bot_seating(models, operatives=3):
    """Two teams of bots, who take the models in turn."""
    roles = [(SPYMASTER, 0), *((OPERATIVE, number) for number in range(operatives))]
    seats = [Seat(team, *role) for team in TEAMS for role in roles]
    return {
        seat: Bot(name=name, model=models[index % len(models)])
        for index, (seat, name) in enumerate(zip(seats, PERSONAS, strict=False))
    }


async def start_match(make_player, seating, seed=0, watcher=None):
    match = Match(MatchState.replay(CODENAMES), make_player)
    if watcher:
        match.watch(watcher)
    await match.reseat(lambda _: seating)
    await match.start(deal(CodenamesOptions(), Random(seed)))
    return match


def _listed(label, prompt):
    return re.search(rf"^{label}: (.*)", prompt, re.M)[1].split(", ")
