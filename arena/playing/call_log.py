"""What a game's models and programs were asked, and what they answered."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable

from arena.results import Exchange, SentSettings
from players.llm.calls import CallRecord
from players.programs.process import ProgramCall

MAX_KEPT = 200_000
"""Characters of one text. A longer reply is far past what any player would read."""


class CallLog:
    """Hands each of a game's calls on to be stored, and counts the settings that were sent."""

    def __init__(self, keep: Callable[[Exchange], None]) -> None:
        self._keep = keep
        self._sent: defaultdict[str, Counter[SentSettings]] = defaultdict(Counter)

    def note_model(self, team: str, colour: str, player: str, call: CallRecord) -> None:
        sent = json.dumps(call.sent, sort_keys=True)
        if call.stop_reason or call.reply:  # A request that was turned down shaped no move.
            self._sent[colour][SentSettings(call.model, sent, 0, call.effort)] += 1
        failure = "cancelled" if call.cancelled else str(call.failure or "")
        texts = (*call.prompt, call.reply, call.thinking, call.stop_reason, failure)
        self._keep(Exchange(team, player, call.model, sent, call.seconds, *map(_storable, texts)))

    def note_program(self, team: str, player: str, model: str, call: ProgramCall) -> None:
        failure = str(call.failure or ("" if call.answer else "cancelled"))
        texts = ("", call.question, call.answer, call.chatter, "", failure)
        self._keep(Exchange(team, player, model, "", call.seconds, *map(_storable, texts)))

    def sent_by(self, colour: str) -> tuple[SentSettings, ...]:
        return tuple(sent._replace(calls=calls) for sent, calls in self._sent[colour].items())


def _storable(text: str) -> str:
    """JSON can spell half a character, which SQLite cannot store."""
    rest = f"\n[and {len(text) - MAX_KEPT:,} more characters]" if len(text) > MAX_KEPT else ""
    return text[:MAX_KEPT].encode(errors="backslashreplace").decode() + rest
