"""Lines for a board or an ending: why a match is not ranked, and why a seat is waiting."""

from collections.abc import Iterator, Sequence

from bot.layout import TEXT_LIMIT, Page, Screen, screen, text
from bot.text import name
from games.scoring import RankingMethod
from games.seat_names import slot_name
from games.seats import vacancies
from matches.fair_play import Offence
from matches.match import Match
from translations import Text, listed, tr

_OFFENCES = {
    Offence.SAW_KEY: Text("**Not ranked:** {name} saw the key without playing on as spymaster."),
    Offence.THREW: Text("**Not ranked:** {name} joined late and lost it for their side."),
}


def board_notes(match: Match) -> Iterator[str]:
    yield from _unranked(match)
    if vacant := sorted({str(slot_name(seat)) for seat in vacancies(match.seating)}):
        yield "🪑 " + tr(
            "**Waiting for a person:** {seats}. "
            "The built-in AI can't play this language. Press **Menu** to sit in.",
            seats=", ".join(vacant),
        )
    if stuck := [*map(name, match.stuck().values())]:
        yield "🪑 " + tr(
            "**Waiting:** {names} can't move right now. Press **Menu** to take over.",
            "**Waiting:** {names} can't move right now. Press **Menu** to take over.",
            names=listed(stuck),
            count=len(stuck),
        )


def ending_notes(match: Match) -> Iterator[str]:
    if match.options.casual:
        yield "-# " + tr("This was a casual match, so it is not on the leaderboard.")
    yield from _unranked(match)
    spoilers, losers, _ = match.penalties()
    board = match.leaderboard
    if not (losers and board):
        return
    names = listed(map(name, losers))
    if spoilers or match.is_walkover():
        yield tr("It still counts as a loss for {names}.", names=names)
    elif board.ranking is RankingMethod.SKILL:
        yield "⚖️ " + tr(
            "It is a loss for {names}, who gave it up while behind.",
            "It is a loss for {names}, who gave it up while behind.",
            names=names,
            count=len(losers),
        )
    else:
        yield "⚖️ " + tr("It goes on record as a lost game for {names}.", names=names)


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
        yield "⚖️ " + tr("**Not ranked:** a turn ran out while a bot could not move.")
    elif match.leaderboard and match.is_walkover() and not spoilers:
        yield "⚖️ " + tr(
            "**No win on record:** it was conceded early, or by a side that was not behind."
        )
    for who, offence in list(spoilers.items())[:1]:
        yield "⚖️ " + _OFFENCES[offence].format(name=name(who))
