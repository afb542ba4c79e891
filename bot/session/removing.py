"""The host or a moderator removes a person, who stays out until they are let back in."""

from collections.abc import Set

from bot.controls import stored_id
from bot.session import offers
from bot.session.match_session import MatchSession
from bot.session.press import Handler, Press
from bot.text import name
from games.core import Refused
from games.seats import Person, people_in
from matches import agreement
from translations import Text, tr


def removable(press: Press) -> dict[int, Person]:
    """Those in a seat, and those who have had one and could sit down again."""
    match = press.session.match
    people = {**match.people, **{who.id: who for who in people_in(match.seating).values()}}
    exempt = {press.person.id, *(who.id for who in match.barred)}
    return {id_: who for id_, who in people.items() if id_ not in exempt}


def _require_in_charge(press: Press) -> None:
    if not press.session.is_in_charge(press.interaction):
        raise Refused(Text("Only the host or a moderator can remove a person, or let one back in."))


def quorums(press: Press, person: Person) -> list[agreement.Quorum]:
    """Whose agreement a removal needs. A moderator who has not played needs nobody's."""
    match, asker_id = press.session.match, press.person.id
    if press.interaction.permissions.manage_messages and asker_id not in match.people:
        return []
    return agreement.to_remove(match, person.id, asker_id)


async def remove(press: Press, person_id: int) -> None:
    session = press.session
    _require_in_charge(press)
    if person_id == press.person.id:
        raise Refused(Text("To take yourself out, press Leave."))
    if (person := removable(press).get(person_id)) is None:
        raise Refused(Text("They are not in this match."))
    if quorums(press, person):
        await offers.propose(press, _offer(session, person, press.person.id))
        return
    async with press.closing_panel(str(_removed(person))):
        await session.bar(person)


async def _remove_chosen(press: Press) -> None:
    await remove(press, stored_id(press.choice))


async def readmit(press: Press, person_id: int) -> None:
    _require_in_charge(press)
    async with press.closing_panel(tr("They can take a seat again.")):
        await press.session.match.readmit(person_id)


async def _readmit_chosen(press: Press) -> None:
    await readmit(press, stored_id(press.choice))


async def _agree(press: Press) -> None:
    person_id, asker_id = map(stored_id, offers.subject_of(press).split())
    await offers.agree(
        press, _offer(press.session, press.session.match.people[person_id], asker_id)
    )


def _offer(session: MatchSession, person: Person, asker_id: int) -> offers.Offer:
    async def carry_out(_: Set[int]) -> Text:
        await session.bar(person)
        return _removed(person)

    return offers.Offer(
        "agree_to_remove",
        f"{person.id} {asker_id}",
        Text(
            "### Remove {name}?\nThis match is ranked, so other players have to agree.",
            name=name(person),
        ),
        Text("Agree to remove"),
        agreement.to_remove(session.match, person.id, asker_id),
        carry_out,
    )


def _removed(person: Person) -> Text:
    return Text("{name} has been removed from this match.", name=name(person))


HANDLERS: dict[str, Handler] = {
    "remove": _remove_chosen,
    "readmit": _readmit_chosen,
    "agree_to_remove": _agree,
}
