"""A language model proposes clues; the referee and the veto choose among them."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from games.codenames.actions import MAX_NUMBER, MAX_REASONING, MAX_REMARK, GiveClue
from games.codenames.findings import MAX_CLUE_LENGTH
from games.codenames.referee import Verdict, judge_clue
from games.codenames.setup import CardKind
from games.codenames.view import CodenamesView
from games.wordforms import fold
from players.codenames.model.replies import (
    BoardWords,
    Candidate,
    CandidateClues,
    ReasonedCandidateClues,
)
from players.llm.failures import Fault, ModelFailure
from players.llm.gateway import Model
from players.llm.replies import Unreadable, tidy
from players.playbook import STANDARD, Playbook
from players.profanity import OBJECTION, censor, is_offensive
from prompts.codenames import spymaster_prompt

Veto = Callable[[CodenamesView, GiveClue], str]
"""Why a legal clue is too dangerous, or nothing. It is run off the event loop."""
MAX_LINK = 160
_REJECTED = "The other spymaster rejected it."


class ModelSpymaster:
    """Asks a language model for clues, and gives the first that is legal and safe."""

    def __init__(
        self, model: Model, playbook: Playbook = STANDARD, veto: Veto | None = None
    ) -> None:
        self._model = model
        self._playbook = playbook
        self._veto = veto if playbook.veto else None

    async def act(self, view: CodenamesView) -> GiveClue:
        screening = _Screening(view, self._veto, dict.fromkeys(view.rejected, _REJECTED))
        try:
            return await self._find_clue(screening)
        except ModelFailure as failure:
            failure.tally["illegal_tries"] = screening.illegal
            raise

    async def _find_clue(self, screening: "_Screening") -> GiveClue:
        view, playbook = screening.view, self._playbook
        schema = ReasonedCandidateClues if playbook.written_reasoning else CandidateClues
        for _ in range(playbook.clue_tries):
            prompt = spymaster_prompt(
                view,
                candidates=playbook.candidates,
                reasoning=playbook.written_reasoning,
                objections=screening.objections,
            )
            reply = await self._model.ask(view.seat, prompt, schema, _with_a_clue)
            clue = await asyncio.to_thread(screening.first_fit, reply.clues[: playbook.candidates])
            if clue:
                reasoning = reply.explanation if isinstance(reply, ReasonedCandidateClues) else ""
                reasoning = censor(tidy(reasoning, MAX_REASONING), view.language, view.words)
                return clue.model_copy(update={"reasoning": reasoning})
        raise ModelFailure(Fault.NO_MOVE)


@dataclass
class _Screening:
    """One turn's proposals, and what was wrong with them."""

    view: CodenamesView
    veto: Veto | None
    objections: dict[str, str]
    illegal: int = 0

    def first_fit(self, candidates: list[Candidate]) -> GiveClue | None:
        own = BoardWords(self.view.hidden(CardKind(self.view.team)))
        for candidate in candidates:
            # One character over the limit, so that the referee still sees a long clue as such.
            word = tidy(candidate.clue, MAX_CLUE_LENGTH + 1)
            targets = tuple(dict.fromkeys(filter(None, map(own.find, candidate.targets))))
            number = min(len(targets), MAX_NUMBER)
            clue = GiveClue(word=word, number=number, targets=targets, illegal_tries=self.illegal)
            objection = self._against_rules(clue) or self._too_risky(clue, candidate)
            if not objection:
                return clue.model_copy(update={"why": self._why(clue, candidate)})
            self.objections[word] = objection
        return None

    def _why(self, clue: GiveClue, candidate: Candidate) -> str:
        link = censor(tidy(candidate.link, MAX_LINK), self.view.language, self.view.words)
        return f"{', '.join(clue.targets).upper()} ({link})"[:MAX_REMARK] if link else ""

    def _against_rules(self, clue: GiveClue) -> str:
        ruling = judge_clue(clue.word, self.view.uncovered, self.view.language)
        self.illegal += ruling.verdict is Verdict.ILLEGAL
        if ruling.verdict is not Verdict.LEGAL:
            return ruling.reason
        if fold(clue.word) in map(fold, self.view.rejected):
            return _REJECTED
        if is_offensive(clue.word, self.view.language):
            return OBJECTION
        return "" if clue.targets else "None of its targets is one of your agents."

    def _too_risky(self, clue: GiveClue, candidate: Candidate) -> str:
        if not self.veto:
            return ""
        if any(fold(turn.clue) == fold(clue.word) for turn in self.view.turns):
            return "It has been given before."
        board = BoardWords(self.view.uncovered)
        for target in filter(None, map(board.find, candidate.targets)):
            if target not in clue.targets:
                return f"Its target {target.upper()} is not one of your agents."
        return self.veto(self.view, clue)


def _with_a_clue(reply: CandidateClues) -> CandidateClues:
    if not reply.clues:
        raise Unreadable("it held no clue")
    return reply
