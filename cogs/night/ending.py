"""The end of a night: a picture, and the same facts as text."""

import asyncio
from collections.abc import Iterator, Sequence, Set

from bot.layout import COLOUR, TEXT_LIMIT, Page, picture, screen
from bot.text import labelled, pages, plain
from cogs.night.awards import Earned
from cogs.night.ending_picture import AwardTile, NightPicture, Row, draw_night
from cogs.night.screens import PLACES_SHOWN, name_of, standings_lines
from storage import night_standings
from storage.night_standings import champions, counts_on_card, scored_matches, standings
from storage.nights import Night
from translations import tr


async def render(
    night: Night, hidden: Set[int], awards: Sequence[Earned], server: str, *, pictures: bool
) -> Page:
    if not scored_matches(night.results):
        note = tr("No match was scored. Open another night with `/night start`.")
        return Page(screen(f"## {tr('Game night is over')}\n{note}"))
    text = next(pages(_lines(night, hidden, awards), TEXT_LIMIT))
    if not pictures:
        return Page(screen(text, colour=COLOUR))
    png = await asyncio.to_thread(draw_night, _picture(night, hidden, awards, server))
    about = tr("The night's champion, standings and awards. The same facts are listed below.")
    gallery, file = picture(png, "game-night.png", about)
    return Page(screen(gallery, text, colour=COLOUR), [file])


def _lines(night: Night, hidden: Set[int], awards: Sequence[Earned]) -> Iterator[str]:
    winners = champions(night.results)
    if winners:
        yield "## 🏆 " + tr(
            "{label}: {value}",
            label=_title(night),
            value=_names(night, hidden, winners[:PLACES_SHOWN]),
        )
    else:
        yield f"## {_title(night)}"
    yield f"-# {tr('Game night is over')} · {_summary(night)}"
    yield from standings_lines(night, hidden)
    if awards:
        yield "### " + tr("Awards")
    for award, holders, detail in awards:
        held = labelled(award.title, _names(night, hidden, holders))
        yield f"{award.emoji} {held}\n-# {plain(detail)}"
    if winners and not counts_on_card(night.results):
        yield "-# " + tr(
            "A night goes on the champion's card once {people} people have played, "
            "or two have played {matches} matches.",
            people=night_standings.PEOPLE_TO_COUNT,
            matches=night_standings.MATCHES_TO_COUNT_FOR_TWO,
        )


def _picture(night: Night, hidden: Set[int], awards: Sequence[Earned], server: str) -> NightPicture:
    places = standings(night.results)
    rows = [
        Row(place.rank, name_of(night, hidden, place.person_id), place.points) for place in places
    ]
    return NightPicture(
        heading=tr("Game night"),
        server=server,
        summary=_summary(night),
        title=_title(night),
        champions=[row.name for row in rows if row.rank == 1],
        rows=rows[:PLACES_SHOWN],
        awards=[
            AwardTile(str(award.title), [name_of(night, hidden, id_) for id_ in holders], detail)
            for award, holders, detail in awards
        ],
    )


def _title(night: Night) -> str:
    if winners := champions(night.results):
        return tr("Champion") if len(winners) == 1 else tr("Joint champions")
    return tr("All square") if len(standings(night.results)) > 1 else tr("A night with the bots")


def _summary(night: Night) -> str:
    matches = tr("{count} match", "{count} matches", count=scored_matches(night.results))
    players = tr("{count} player", "{count} players", count=len(standings(night.results)))
    return f"{matches} · {players}"


def _names(night: Night, hidden: Set[int], people: Sequence[int]) -> str:
    return ", ".join(plain(name_of(night, hidden, person_id)) for person_id in people)
