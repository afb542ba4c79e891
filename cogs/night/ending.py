"""The end of a night: a picture, and the same facts as text."""

import asyncio
from collections.abc import Iterator, Sequence

from bot.layout import COLOUR, Page, picture, screen
from bot.text import plain
from cogs.night.awards import Earned
from cogs.night.ending_picture import AwardTile, NightPicture, Row, draw_night
from cogs.night.screens import PLACES_SHOWN, name_of, standings_lines
from storage import night_standings
from storage.night_standings import champions, counts_on_card, scored_matches, standings
from storage.nights import Night

_AGAIN = "-# Open the next one with `/night start`."


async def render(night: Night, awards: Sequence[Earned], server: str, *, pictures: bool) -> Page:
    if not scored_matches(night.results):
        return Page(screen(f"## Game night is over\nNo match was played to its end.\n{_AGAIN}"))
    text = "\n".join(_lines(night, awards))
    if not pictures:
        return Page(screen(text, colour=COLOUR))
    png = await asyncio.to_thread(draw_night, _picture(night, awards, server))
    about = "The night's champion, standings and awards. The same facts are listed below."
    gallery, file = picture(png, "game-night.png", about)
    return Page(screen(gallery, text, colour=COLOUR), [file])


def _lines(night: Night, awards: Sequence[Earned]) -> Iterator[str]:
    winners = champions(night.results)
    names = plain(_names(night, winners[:PLACES_SHOWN]))
    if winners:
        yield f"## 🏆 Champion: {names}" if len(winners) == 1 else f"## 🏆 Joint champions: {names}"
    else:
        yield f"## {_without_champion(night)}"
    yield f"-# Game night is over. Matches played: {scored_matches(night.results)}"
    yield from standings_lines(night)
    if awards:
        yield "### Awards"
    for award, holders, detail in awards:
        yield f"{award.emoji} **{award.title}:** {plain(_names(night, holders))} · {plain(detail)}"
    if winners and not counts_on_card(night.results):
        yield (
            f"-# A night goes on the champion's card once {night_standings.PEOPLE_TO_COUNT} people "
            f"have played, or two have played {night_standings.MATCHES_TO_COUNT_FOR_TWO} matches."
        )


def _picture(night: Night, awards: Sequence[Earned], server: str) -> NightPicture:
    winners, places = champions(night.results), standings(night.results)
    title = "Champion" if len(winners) == 1 else "Joint champions"
    return NightPicture(
        server=server,
        summary=f"Matches: {scored_matches(night.results)} · Players: {len(places)}",
        title=title if winners else _without_champion(night),
        champions=[name_of(night, it.person_id) for it in places if it.rank == 1],
        rows=[
            Row(it.rank, name_of(night, it.person_id), it.points) for it in places[:PLACES_SHOWN]
        ],
        awards=[
            AwardTile(award.title, [name_of(night, id_) for id_ in holders], detail)
            for award, holders, detail in awards
        ],
    )


def _without_champion(night: Night) -> str:
    return "All square" if len(standings(night.results)) > 1 else "A night with the bots"


def _names(night: Night, people: Sequence[int]) -> str:
    return ", ".join(name_of(night, person_id) for person_id in people)
