"""Lines for a board or an ending: why a match is not ranked, and why a seat is waiting."""

from collections.abc import Iterator, Sequence

from bot.layout import TEXT_LIMIT, Page, Screen, screen, text
from bot.session.roster_text import slot_name
from bot.text import name
from games.scoring import RankingMethod
from games.seats import vacancies
from matches.fair_play import Offence
from matches.match import Match

_OFFENCES = {
    Offence.SAW_KEY: "saw the key without playing on as spymaster",
    Offence.THREW: "joined late and lost it for their side",
}


def board_notes(match: Match) -> Iterator[str]:
    yield from _unranked(match)
    if vacant := sorted({slot_name(seat) for seat in vacancies(match.seating)}):
        yield (
            f"🪑 **Waiting for a person:** {', '.join(vacant)}. "
            "The built-in AI can't play this language. Press **Menu** to sit in."
        )
    if stuck := ", ".join(map(name, match.stuck().values())):
        yield f"🪑 **Waiting:** {stuck} can't move right now. Press **Menu** to take over."


def ending_notes(match: Match) -> Iterator[str]:
    if match.options.casual:
        yield "-# This was a casual match, so it is not on the leaderboard."
    yield from _unranked(match)
    spoilers, losers, _ = match.penalties()
    board = match.leaderboard
    if not (losers and board):
        return
    names = ", ".join(map(name, losers))
    if spoilers or match.is_walkover():
        yield f"It still counts as a loss for {names}."
    elif board.ranking is RankingMethod.SKILL:
        yield f"⚖️ It is a loss for {names}, who gave it up while behind."
    else:
        yield f"⚖️ It goes on record as a lost game for {names}."


def with_note(pages: Sequence[Page], note: str) -> Sequence[Page]:
    """Put a note under the last page, or on a page of its own if that one is full."""
    last = pages[-1].view
    if last.content_length() + len(note) > TEXT_LIMIT:
        return [*pages, Page(screen(note))]
    return [*pages[:-1], pages[-1]._replace(view=Screen([*last.components, text(note)]))]


def _unranked(match: Match) -> Iterator[str]:
    """Why the match is not ranked. Only one offender is named, to keep the board short."""
    spoilers, _, is_void = match.penalties()
    if is_void:
        yield "⚖️ **Not ranked:** a turn ran out while a bot could not move."
    elif match.leaderboard and match.is_walkover() and not spoilers:
        yield "⚖️ **No win on record:** it was conceded early, or by a side that was not behind."
    for who, offence in list(spoilers.items())[:1]:
        yield f"⚖️ **Not ranked:** {name(who)} {_OFFENCES[offence]}."
